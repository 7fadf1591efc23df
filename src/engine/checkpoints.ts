/** Copies of the engine's state along a run, so that any moment is a short replay away. */
import type { Engine } from './engine';

export interface Checkpoint {
  readonly atNs: number;
  readonly events: number;
  readonly state: Uint8Array;
}

export const BUDGET_BYTES = 64 * 2 ** 20;

/** Copying this much to fresh memory takes a tenth as long as an event, so checkpoints add little to a run. */
const BYTES_PER_EVENT = 64;

/** About 6 ms of replay. */
const SPACING_EVENTS = 20_000;

/** A little more than is needed, so that a later and larger state fits in the same buffer. */
function roomFor(bytes: number): number {
  const grain = 2 ** Math.floor(Math.log2(bytes) - 3);
  return Math.ceil(bytes / grain) * grain;
}

export class Checkpoints {
  private readonly kept: Checkpoint[] = [];
  private dueEvents = 0;

  constructor(private readonly budgetBytes = BUDGET_BYTES) {}

  get bytes(): number {
    return this.kept.reduce((total, { state }) => total + state.buffer.byteLength, 0);
  }

  /** Takes one if enough has happened since the last. Once the budget is full, it replaces the least useful. */
  offer(engine: Engine): void {
    const { events, stateBytes } = engine;
    const lastEvents = this.kept.at(-1)?.events ?? 0;
    const spacing = Math.max(SPACING_EVENTS, stateBytes / BYTES_PER_EVENT);
    if (events < Math.max(this.dueEvents, lastEvents + spacing)) return;
    const room = roomFor(stateBytes);
    if (room > this.budgetBytes) return;
    let spare: ArrayBufferLike | undefined;
    while (this.bytes + room > this.budgetBytes) {
      const gapsWithout = this.kept.map(
        (_, index, all) => (all[index + 1]?.events ?? events) - (all[index - 1]?.events ?? 0),
      );
      const least = Math.min(...gapsWithout);
      this.dueEvents = lastEvents + least;
      if (events < this.dueEvents && !spare) return;
      spare = this.kept.splice(gapsWithout.indexOf(least), 1)[0]?.state.buffer;
    }
    const state = new Uint8Array(spare?.byteLength === room ? spare : new ArrayBuffer(room), 0, stateBytes);
    state.set(engine.state);
    this.kept.push({ atNs: engine.nowNs, events, state });
  }

  latestAt(ns: number): Checkpoint | undefined {
    return this.kept.findLast((checkpoint) => checkpoint.atNs <= ns);
  }
}
