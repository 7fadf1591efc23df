/** An engine that can be put at any moment of a run that has been computed. */
import type { TraceKind } from './abi';
import { restore, type Checkpoints } from './checkpoints';
import type { Engine, Watch } from './engine';
import type { Program } from './orders';

/** Long work is a generator that yields every few milliseconds, so that it can be paused or dropped. */
export type Work<T> = Generator<void, T>;

export function finish<T>(work: Work<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

export class Replay {
  private loaded = false;

  constructor(
    readonly engine: Engine,
    readonly program: Program,
    private readonly checkpoints: Checkpoints,
  ) {}

  *advance(untilNs: number, watch?: Watch): Work<void> {
    while (!this.engine.stride(untilNs, watch)) yield;
  }

  /** Afterwards everything up to and including this time has happened. At -1 nothing has. */
  *seek(ns: number): Work<void> {
    // Not before it is needed, since filling a large SSD takes a while.
    if (!this.loaded) this.engine.load(this.program);
    this.loaded = true;
    const checkpoint = this.checkpoints.latestAt(ns);
    const past = this.engine.nowNs > ns;
    if (checkpoint && (past || checkpoint.events > this.engine.events)) restore(this.engine, checkpoint);
    else if (past) this.engine.load(this.program);
    yield* this.advance(ns);
  }

  /** The last time at which one of these happened, or else 0. */
  *previousEvent(beforeNs: number, kinds: readonly TraceKind[], actor?: number): Work<number> {
    for (let toNs = beforeNs - 1; toNs > 0;) {
      const fromNs = this.checkpoints.latestAt(toNs - 1)?.atNs ?? 0;
      const found: number[] = [];
      yield* this.seek(fromNs);
      yield* this.advance(toNs, {
        keep: kinds,
        onRecord: (record) => {
          if ((actor ?? record.actor) === record.actor) found[0] = record.at_ns;
        },
      });
      if (found[0] !== undefined) return found[0];
      toNs = fromNs;
    }
    return 0;
  }
}
