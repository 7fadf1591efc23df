/** Runs a whole scenario ahead of the playhead, keeping an evenly spaced summary of it. */
import type { Engine, Watch } from './engine';
import type { Program } from './orders';
import { absorb, seriesOf, type Series } from './series';

const ROWS_MAX = 2048;

/** A run that turns out this short, in rows and in events, is made again with finer steps. */
const TOO_FEW_ROWS = 400;
const CHEAP_EVENTS = 2_000_000;

/**
 * The length of a run may not be known in advance. Then sampling starts finely, and whenever there
 * are too many rows every other one is dropped and the step doubles.
 */
export class Survey {
  private rows: Float64Array[] = [];
  private stepNs: number;
  private repeated = false;

  constructor(
    private readonly engine: Engine,
    private readonly program: Program,
    private readonly watch: Watch = {},
  ) {
    this.stepNs = Math.ceil(program.durationNs / ROWS_MAX / (program.mayEndEarly ? 32 : 1));
    engine.load(program);
  }

  /** Does a few milliseconds' work at most. True once the run is over. */
  stride(): boolean {
    const { engine } = this;
    if (!engine.stride(this.rows.length * this.stepNs, this.repeated ? {} : this.watch)) return false;
    this.rows.push(engine.sample());
    if (engine.status === 'running') {
      if (this.rows.length > ROWS_MAX) this.halve();
      return false;
    }
    if (this.repeated || this.rows.length >= TOO_FEW_ROWS || engine.events > CHEAP_EVENTS) return true;
    this.stepNs = Math.max(Math.ceil(engine.nowNs / ROWS_MAX), 1);
    this.repeated = true;
    this.rows = [];
    engine.load(this.program);
    return false;
  }

  get series(): Series {
    return seriesOf(this.program.devices, this.rows);
  }

  private halve(): void {
    this.rows = this.rows.filter((row, index, rows) => {
      const earlier = rows[index - 1];
      if (index % 2 === 0 && earlier) absorb(row, earlier);
      return index % 2 === 0;
    });
    this.stepNs *= 2;
  }
}
