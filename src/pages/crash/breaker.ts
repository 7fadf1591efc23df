/** Cuts the power in the picture. The stage and the account of the cut always move together. */
import type { Lab } from '../../lab/lab';
import { RECOVERY_STEPS } from '../../picture/stage/solo';
import type { Clerk } from '../../lab/clerk';
import type { Judge } from './judge';
import { busyIn, type CrashStore } from './state';

export class Breaker {
  /** Where the bolt is. The playhead follows once the judge has answered. */
  wantedNs = 0;
  private asking = false;
  private askAgain = false;

  constructor(
    private readonly store: CrashStore,
    private readonly lab: Lab,
    private readonly clerk: Clerk<Judge>,
  ) {
    lab.store.subscribe(({ playing }, before) => playing && !before.playing && this.restore());
  }

  /** The outcome is shown at once, as it must be while the bolt is dragged. */
  cutAt(ns: number, worst?: number): void {
    this.lab.transport.pause();
    this.wantedNs = Math.round(ns);
    if (worst === undefined) this.leaveWorst();
    this.store.setState({ cut: true, worst });
    this.lab.recovery.play(RECOVERY_STEPS);
    this.refresh();
  }

  /** At the playhead, with the recovery played. */
  cutNow(): void {
    this.lab.transport.pause();
    this.cutAt(this.lab.transport.nowNs);
    this.lab.recovery.play(0);
  }

  /** `worst` counts the verdict's breaches from 1. */
  showWorst(worst: number): void {
    this.store.setState({ busy: undefined });
    this.cutAt(0, worst);
    this.lab.recovery.play(0);
  }

  restore(): void {
    const { cut } = this.store.getState();
    if (!cut) return;
    this.leaveWorst();
    this.store.setState({ cut: false, aftermath: undefined });
    this.lab.live.setState({ outage: undefined });
  }

  scrubTo(ns: number): void {
    this.restore();
    this.lab.transport.seek(ns);
  }

  /** Asks what the cut leaves, as it or the program now is. Only the latest question is waited for. */
  refresh(): void {
    this.askAgain = true;
    if (!this.asking) void this.catchUp();
  }

  /** The run that is shown stays, though it was chosen by the breach. */
  private leaveWorst(): void {
    const state = this.store.getState();
    if (state.worst)
      this.store.setState({ worst: undefined, busy: state.worst > 1 ? busyIn(state) : state.busy });
  }

  private async catchUp(): Promise<void> {
    this.asking = true;
    while (this.askAgain) {
      this.askAgain = false;
      const state = this.store.getState();
      if (!state.cut || !state.judged) break;
      const witness = state.worst ? state.judged.breaches[state.worst - 1]?.witness : undefined;
      const ns = witness ? (this.wantedNs = Math.round(witness.at_s * 1e9)) : this.wantedNs;
      const aftermath = await this.clerk.ask((judge) => judge.aftermath(busyIn(state), witness ?? ns / 1e9));
      if (!aftermath || !this.store.getState().cut || this.store.getState().judged !== state.judged) continue;
      this.store.setState({ aftermath });
      // The picture is asked for at each change, so the moment and the cut change as one.
      const outage = { witness: aftermath.witness, faulty: aftermath.faulty };
      this.lab.live.setState({ outage, playheadNs: ns });
    }
    this.asking = false;
  }
}
