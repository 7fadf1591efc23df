/** Tells when a figure has come to rest, so that a picture of it is the same every time. */
import type { Lab } from '../lab/lab';

/** A new frame may resize the stage, which asks for another. That goes through React, a layout and an observer. */
const CALM_FRAMES = 4;

function hasFrame({ store, live, feed }: Lab, shadow: ShadowRoot): boolean {
  const { run, scenario, fonts } = store.getState();
  return (
    run?.scenario === scenario &&
    live.getState().frame?.run === run &&
    fonts !== undefined &&
    document.fonts.status === 'loaded' &&
    !shadow.querySelector('[aria-busy=true]') &&
    (feed.screen !== undefined || !shadow.querySelector('canvas.stage'))
  );
}

/**
 * `current` gives the figure's lab, whichever that now is, and `isPending` whether more is to come from elsewhere.
 * A figure that is playing never rests, so its having a frame is enough.
 */
export async function untilDrawn(
  shadow: ShadowRoot,
  current: () => Promise<Lab>,
  isPending: () => boolean,
): Promise<Lab> {
  let before: readonly unknown[] = [];
  for (let calm = 0; ;) {
    const lab = await current();
    if (shadow.host.getClientRects().length === 0)
      throw new Error('The figure is hidden, so it is not drawn.');
    const now = [lab.store.getState(), lab.live.getState()];
    const atRest = !lab.feed.fetching && !isPending() && now.every((state, at) => state === before[at]);
    calm = hasFrame(lab, shadow) && (atRest || lab.store.getState().playing) ? calm + 1 : 0;
    if (calm === CALM_FRAMES) return lab;
    before = now;
    await new Promise(requestAnimationFrame);
  }
}
