/** An investigation opens just before the thing that it is about. */
import { nsAt, secondsAt } from '../analysis/clock';
import type { PacedRun } from '../analysis/computed-run';
import { findPreset } from '../scenario/presets';
import type { LiveStore, Store } from './state';
import type { Transport } from './transport';

/** Seconds of watching before the highlight, in which the eye finds its way round the stage. */
const LEAD_IN_S = 1.5;

/** The highlight that the preset names, or else the one that is watched for longest. */
function punchlineNs({ recipe, highlights, clock }: PacedRun): number {
  const main =
    highlights.find(({ what }) => what === findPreset(recipe.base)?.punchline) ??
    highlights.toSorted((a, b) => (b.seconds ?? 0) - (a.seconds ?? 0))[0];
  return main ? Math.max(Math.floor(nsAt(clock, secondsAt(clock, main.fromNs) - LEAD_IN_S)), 0) : 0;
}

/** Goes there as soon as the run is computed, unless the user has taken over by then. Returns what calls it off. */
export function seekPunchline(store: Store, live: LiveStore, transport: Transport): (() => void) | undefined {
  const { recipe, scenario, playing } = store.getState();
  if (!findPreset(recipe.base)?.twist) return undefined;
  const check = (): void => {
    const state = store.getState();
    const takenOver =
      state.scenario !== scenario ||
      state.playing !== playing ||
      (!playing && live.getState().playheadNs > 0);
    if (!takenOver && state.paced?.scenario !== scenario) return;
    stop();
    if (takenOver || !state.paced) return;
    transport.open(punchlineNs(state.paced), state.zoomNs);
    if (playing) transport.play();
  };
  const stop = store.subscribe(check);
  check();
  return stop;
}
