/** Copies of the engine's state along a run, so that any moment is a short replay away. */
import type { Engine } from './engine';

export interface Checkpoint {
  readonly atNs: number;
  readonly events: number;
  readonly state: Uint8Array;
}

export const BUDGET_BYTES = 64 * 2 ** 20;

/** Copying this much takes less time than an event does, so checkpoints never cost more than the run. */
const BYTES_PER_EVENT = 256;

export class Checkpoints {
  private kept: Checkpoint[] = [];
  private spacingEvents = 10_000;

  constructor(private readonly budgetBytes = BUDGET_BYTES) {}

  get bytes(): number {
    return this.kept.reduce((total, checkpoint) => total + checkpoint.state.length, 0);
  }

  /** Takes one if enough has happened since the last. When they outgrow the budget, half are dropped. */
  offer(engine: Engine): void {
    const { events, stateBytes } = engine;
    const spacing = Math.max(this.spacingEvents, stateBytes / BYTES_PER_EVENT);
    if (events < (this.kept.at(-1)?.events ?? 0) + spacing || stateBytes > this.budgetBytes) return;
    if (this.bytes + stateBytes <= this.budgetBytes) {
      this.kept.push({ atNs: engine.nowNs, events, state: engine.checkpoint() });
    } else {
      this.kept = this.kept.filter((_, index) => index % 2 === 1);
      this.spacingEvents = 2 * spacing;
    }
  }

  latestAt(ns: number): Checkpoint | undefined {
    return this.kept.findLast((checkpoint) => checkpoint.atNs <= ns);
  }
}
