/** Runs a whole scenario ahead of the playhead, keeping an evenly spaced summary of it. */
import type { Engine, Watch } from './engine';
import type { Program } from './orders';
import { absorb, type Series } from './series';

const ROWS_MAX = 2048;

/** A run that turns out this short, in rows and in events, is made again with finer steps. */
const TOO_FEW_ROWS = 400;
const CHEAP_EVENTS = 2_000_000;

/**
 * The length of a run may not be known in advance. Then sampling starts finely, and whenever there
 * are too many rows every other one is dropped and the step doubles.
 */
export class Survey {
  private words = new Float64Array();
  private width = 0;
  private rows = 0;
  private stepNs: number;
  private repeated = false;

  constructor(
    private readonly engine: Engine,
    private readonly program: Program,
    private readonly watch: Watch = {},
  ) {
    this.stepNs = Math.ceil(program.durationNs / ROWS_MAX / (program.mayEndEarly ? 32 : 1));
    engine.load(program);
    if (watch.onFlow) engine.watchFlow(watch.onFlow);
  }

  /** Does a few milliseconds' work at most. True once the run is over. */
  stride(): boolean {
    const { engine } = this;
    const { rows, stepNs } = this;
    engine.survey(rows * stepNs, stepNs, ROWS_MAX + 1 - rows, this.repeated ? {} : this.watch, this.addRows);
    if (engine.status === 'running') {
      if (this.rows > ROWS_MAX) this.halve();
      return false;
    }
    if (this.repeated || this.rows >= TOO_FEW_ROWS || engine.events > CHEAP_EVENTS) return true;
    this.stepNs = Math.max(Math.ceil(engine.nowNs / ROWS_MAX), 1);
    this.repeated = true;
    this.rows = 0;
    engine.load(this.program);
    return false;
  }

  /** Ends the summary of a run that is given up where the engine stands. */
  close(): void {
    if (this.engine.nowNs > (this.rows - 1) * this.stepNs) {
      const row = this.engine.sample();
      this.addRows(1, row.length).set(row);
    }
  }

  get series(): Series {
    const { words, width, rows } = this;
    // Once the run is over the table will not change again.
    const used =
      this.engine.status === 'running' ? words.slice(0, rows * width) : words.subarray(0, rows * width);
    return { devices: this.program.devices, width, length: rows, words: used };
  }

  private readonly addRows = (rows: number, width: number): Float64Array => {
    if (this.width === 0) this.words = new Float64Array((ROWS_MAX + 1) * width);
    this.width = width;
    return this.words.subarray(this.rows * width, (this.rows += rows) * width);
  };

  private halve(): void {
    const { words, width } = this;
    for (let index = 2; index < this.rows; index += 2) {
      absorb(words, index * width, (index - 1) * width);
      words.copyWithin((index / 2) * width, index * width, (index + 1) * width);
    }
    this.rows = Math.ceil(this.rows / 2);
    this.stepNs *= 2;
  }
}
