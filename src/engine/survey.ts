/** Runs a whole scenario ahead of the playhead, keeping an evenly spaced summary of it. */
import type { Engine, Watch } from './engine';
import type { Program } from './orders';
import { absorb, seriesOf, type Series } from './series';

const ROWS_MAX = 2048;

/**
 * Nobody knows in advance how long a run will be. So sampling starts finely, and whenever there are
 * too many rows every other one is dropped and the step doubles.
 */
export class Survey {
  private rows: Float64Array[] = [];
  private stepNs = 1000;

  constructor(
    private readonly engine: Engine,
    private readonly program: Program,
    private readonly watch: Watch = {},
  ) {
    engine.load(program);
  }

  /** Does a few milliseconds' work at most. True once the run is over. */
  stride(): boolean {
    if (!this.engine.stride(this.rows.length * this.stepNs, this.watch)) return false;
    this.rows.push(this.engine.sample());
    if (this.engine.status !== 'running') return true;
    if (this.rows.length > ROWS_MAX) this.halve();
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
