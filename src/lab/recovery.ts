/** Plays the recovery that follows a power cut on ext4. No simulated time passes in it, so it has a clock of its own. */
import { RECOVERY_STEPS } from '../picture/stage/solo';
import { isCut, type LiveState, type LiveStore, type Store } from './state';
import { prefersStillness } from './transport';

/** Seconds of watching for each step. */
const STEP_S = [1.3, 2, 0.5];

export class Recovery {
  private animation = 0;

  constructor(
    store: Store,
    private readonly live: LiveStore,
  ) {
    // A scenario's own cut is recovered from whenever the playhead comes to it.
    const follow = (before: LiveState): void => {
      const now = live.getState();
      if (!now.frame?.view.view_ext4[0]?.small || !before.frame) return;
      if (!store.getState().scenario.events.some(({ type }) => type === 'power_cut')) return;
      if (!isCut(now) && now.recovery !== 0) this.play(0, 0);
      else if (isCut(now) && !isCut(before)) this.play(0);
    };
    live.subscribe((_, before) => follow(before));
    store.subscribe(() => follow(live.getState()));
  }

  /** From the end of one step to the end of another. */
  play(from: number, to = RECOVERY_STEPS): void {
    cancelAnimationFrame(this.animation);
    let last: number | undefined;
    const show = (recovery: number): void => {
      this.live.setState({ recovery });
      if (recovery >= to) return;
      this.animation = requestAnimationFrame((ms) => {
        const seconds = Math.min(ms - (last ?? ms), 100) / 1000;
        last = ms;
        show(Math.min(recovery + seconds / (STEP_S[Math.floor(recovery)] ?? 1), to));
      });
    };
    show(prefersStillness() ? to : from);
  }
}
