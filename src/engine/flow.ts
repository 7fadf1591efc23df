/** The engine's counts of written data on its way to the medium, gathered over a run. */
import { MEMBERS, ROWS, type Decoded } from './abi';
import { decoderFor } from './decode';

export type FlowStep = Decoded<typeof ROWS.flow_step>;

const STEP = decoderFor(ROWS.flow_step);
const FIELDS = Object.keys(ROWS.flow_step);
const offsetOf = (field: keyof FlowStep): number => FIELDS.indexOf(field);
const [TASK, DEVICE, STAGE] = [offsetOf('task'), offsetOf('device'), offsetOf('stage')];
const [TOTAL, PEAK, DIRECT] = [offsetOf('total_bytes'), offsetOf('peak_bytes'), offsetOf('direct')];
const WRITTEN = MEMBERS.page_stage.indexOf('written');

/** What one task writes to one device. A device's metadata is the stream of task -1, and its journal that of task -2. */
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
    this.peakBytes = words[at + PEAK] ?? 0;
    if (words[at + STAGE] !== WRITTEN) return;
    this.totalBytes = Math.max(this.totalBytes, words[at + TOTAL] ?? 0);
    this.direct ||= words[at + DIRECT] === 1;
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

  step(index: number): FlowStep {
    return STEP.read(this.pages[index] ?? [], this.offsets[index] ?? 0);
  }

  /** The steps at which a count reached a multiple of this many bytes, or fell. */
  *stepsEvery(bytes: number): Generator<FlowStep> {
    const multiples: number[] = [];
    for (let index = 0; index < this.length; index++) {
      const [words = [], at = 0] = [this.pages[index], this.offsets[index]];
      const stage = words[at + STAGE] ?? 0;
      const multiple = Math.floor((words[at + TOTAL] ?? 0) / bytes);
      const deleted = MEMBERS.page_stage[stage] === 'deleted';
      if (deleted || multiple !== multiples[stage]) yield this.step(index);
      multiples[deleted ? WRITTEN : stage] = multiple;
    }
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
    for (let at = 0; at < words.length; at += STEP.width) {
      const [task = 0, device = 0] = [words[at + TASK], words[at + DEVICE]];
      const key = task * 1000 + device;
      const stream = this.known.get(key) ?? new Stream(task, device);
      this.known.set(key, stream);
      stream.add(words, at);
    }
  };

  get streams(): Stream[] {
    return [...this.known.values()];
  }
}
