/**
 * The engine's state at points along a run, so that any moment is a short replay away.
 *
 * Most are plain copies. Where too few of those would fit, they are packed, which takes longer.
 * About half of a state is zeros, and little of it changes from one point to the next. So a _key_
 * keeps only the words that are not zero, and the next few keep those that differ from the key.
 */
import type { Engine } from './engine';

export interface Checkpoint {
  readonly atNs: number;
  readonly events: number;
  readonly stateBytes: number;
  /** A copy of the state, or if it is `packed` a patch. */
  readonly data: Uint8Array;
  readonly packed: boolean;
  /** What the patch applies to, if not to zeros. */
  readonly key: Checkpoint | undefined;
}

export const BUDGET_BYTES = 64 * 2 ** 20;

/** About 7 ms of replay. */
const SPACING_EVENTS = 20_000;

/** Larger states are kept less often, so that checkpoints add little to a run. */
const BYTES_PER_EVENT = 288;

/** A state that is over an eighth of the budget is too slow to pack, and is kept less often still. */
const HUGE_BYTES_PER_EVENT = 64;

/** The engine must have loaded the program that the checkpoint is from. */
export function restore(engine: Engine, { stateBytes, key, data, packed }: Checkpoint): void {
  const state = engine.resizeState(stateBytes);
  if (!packed) {
    state.set(data);
    return;
  }
  state.fill(0);
  if (key) engine.applyPatch(key.data, key.stateBytes);
  engine.applyPatch(data, stateBytes);
}

export class Checkpoints {
  private readonly kept: Checkpoint[] = [];
  private leastSpacing = 0;
  /** The key that the next checkpoint is to differ from. The engine holds a copy of its state. */
  private key: Checkpoint | undefined;

  constructor(private readonly budgetBytes = BUDGET_BYTES) {}

  get bytes(): number {
    return this.kept.reduce((total, each) => total + each.data.length, this.key?.stateBytes ?? 0);
  }

  /** Takes one if enough has happened since the last. Once the budget is full, it replaces the least useful. */
  offer(engine: Engine): void {
    const { events, stateBytes } = engine;
    const { budgetBytes } = this;
    const huge = stateBytes > budgetBytes / 8;
    const wanted = SPACING_EVENTS + stateBytes / (huge ? HUGE_BYTES_PER_EVENT : BYTES_PER_EVENT);
    const spacing = Math.max(wanted, this.leastSpacing);
    if (events < (this.kept.at(-1)?.events ?? 0) + spacing || stateBytes > budgetBytes) return;
    const packed = !huge && stateBytes > budgetBytes / 64 && this.bytes + stateBytes > budgetBytes / 5;
    const key = packed && engine.hasKey ? this.key : undefined;
    const data = packed ? engine.patch(!key) : engine.state.slice();
    const taken = { atNs: engine.nowNs, events, stateBytes, data, packed, key };
    this.kept.push(taken);
    if (!key) this.key = packed ? taken : undefined;
    else if (data.length > key.data.length / 2) this.key = undefined;
    while (this.bytes > budgetBytes) this.dropOne(events + spacing);
  }

  latestAt(ns: number): Checkpoint | undefined {
    return this.kept.findLast((checkpoint) => checkpoint.atNs <= ns);
  }

  /** The one that leaves the smallest gap, among those that no other needs. Later ones are spaced as widely. */
  private dropOne(nextEvents: number): void {
    const gapsWithout = this.kept.map((each, index, all) =>
      all[index + 1]?.key === each
        ? Infinity
        : (all[index + 1]?.events ?? nextEvents) - (all[index - 1]?.events ?? 0),
    );
    this.leastSpacing = Math.min(...gapsWithout);
    const [dropped] = this.kept.splice(gapsWithout.indexOf(this.leastSpacing), 1);
    if (dropped === this.key) this.key = undefined;
  }
}
