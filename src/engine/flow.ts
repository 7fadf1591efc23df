/** The engine's counts of written data on its way to the medium, gathered over a run. */
import { MEMBERS, ROWS, type Decoded, type Member } from './abi';

type Row = Decoded<typeof ROWS.flow_step>;
export type FlowStep = Omit<Row, 'task' | 'device' | 'peak_bytes' | 'direct'>;

const FIELDS = Object.keys(ROWS.flow_step);
const AT = Object.fromEntries(FIELDS.map((field, offset) => [field, offset])) as Record<keyof Row, number>;
const NO_WORDS = new Float64Array();
const WRITTEN = MEMBERS.page_stage.indexOf('written');

/** What one task writes to one device. A device's metadata is the stream of task -1. */
export class Stream {
  /** The most that was ever in memory, and all that was written. Both are known to within a grain. */
  peakBytes = 0;
  totalBytes = 0;
  /** Its data bypasses the cache. */
  direct = false;
  /** Where each step's words are. Most steps are never looked at, so they are not decoded beforehand. */
  private readonly pages: Float64Array[] = [];
  private readonly offsets: number[] = [];

  constructor(
    readonly task: number,
    readonly device: number,
  ) {}

  add(words: Float64Array, at: number): void {
    this.pages.push(words);
    this.offsets.push(at);
    this.peakBytes = words[at + AT.peak_bytes] ?? 0;
    if (words[at + AT.stage] !== WRITTEN) return;
    this.totalBytes = Math.max(this.totalBytes, words[at + AT.total_bytes] ?? 0);
    this.direct ||= words[at + AT.direct] === 1;
  }

  /** As it is now. It does not grow with the run. */
  snapshot(): Stream {
    return Object.assign(new Stream(this.task, this.device), this, {
      pages: [...this.pages],
      offsets: [...this.offsets],
    });
  }

  get length(): number {
    return this.offsets.length;
  }

  /** A long run has 100,000 steps, which a literal decodes several times faster than a loop over the layout. */
  step(index: number): FlowStep {
    const words = this.pages[index] ?? NO_WORDS;
    const at = this.offsets[index] ?? 0;
    const word = (offset: number): number => words[at + offset] ?? 0;
    return {
      at_ns: word(AT.at_ns),
      stage: MEMBERS.page_stage[word(AT.stage)] ?? 'written',
      total_bytes: word(AT.total_bytes),
      grain_bytes: word(AT.grain_bytes),
      block_bytes: word(AT.block_bytes),
      kind: MEMBERS.buffer_kind[word(AT.kind)] ?? 'data',
      file: word(AT.file),
      first_block: word(AT.first_block),
      blocks: word(AT.blocks),
      sector: word(AT.sector),
      place: word(AT.place),
      version: word(AT.version),
    };
  }

  /** The steps at which a count reached a multiple of this many bytes, or fell. */
  *stepsEvery(bytes: number): Generator<FlowStep> {
    const multiples: number[] = [];
    for (let index = 0; index < this.length; index++) {
      const words = this.pages[index] ?? NO_WORDS;
      const at = this.offsets[index] ?? 0;
      const stage = words[at + AT.stage] ?? 0;
      const multiple = Math.floor((words[at + AT.total_bytes] ?? 0) / bytes);
      const deleted = MEMBERS.page_stage[stage] === 'deleted';
      if (deleted || multiple !== multiples[stage]) yield this.step(index);
      multiples[deleted ? WRITTEN : stage] = multiple;
    }
  }

  /** When something first passed this stage after the start. Infinity if nothing did. */
  firstNs(stage: Member<'page_stage'>): number {
    for (let index = 0; index < this.length; index++) {
      const step = this.step(index);
      if (step.stage === stage && step.at_ns > 0) return step.at_ns;
    }
    return Infinity;
  }

  get blockBytes(): number {
    return this.step(0).block_bytes;
  }

  /** The smallest square that its counts can time. If that is one block, each block is known by name. */
  get finestBytes(): number {
    const { grain_bytes, block_bytes } = this.step(this.length - 1);
    return grain_bytes === block_bytes ? block_bytes : 2 * grain_bytes;
  }
}

export class Flow {
  private readonly known = new Map<number, Stream>();

  readonly add = (words: Float64Array): void => {
    for (let at = 0; at < words.length; at += FIELDS.length) {
      const task = words[at + AT.task] ?? 0;
      const device = words[at + AT.device] ?? 0;
      const key = task * 1000 + device;
      let stream = this.known.get(key);
      if (!stream) this.known.set(key, (stream = new Stream(task, device)));
      stream.add(words, at);
    }
  };

  get streams(): Stream[] {
    return [...this.known.values()];
  }
}
