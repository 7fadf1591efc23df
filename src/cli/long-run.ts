/** A run in a terminal: it shows its progress if it takes a while, and Ctrl-C ends it where it stands. */
import { shareDone } from '../analysis/headway';
import { Run, type RunResult } from '../analysis/run';
import type { Engine } from '../engine/engine';
import { formatNs } from '../scenario/format';
import type { Scenario } from '../scenario/scenario';
import { SLICE_MS, catchInterrupt } from './interrupt';
import { withProgress } from './progress';

/** A run that is over sooner shows no bar. */
const QUIET_MS = 300;

export async function runInTerminal(engine: Engine, scenario: Scenario): Promise<RunResult> {
  const goOn = catchInterrupt();
  const run = new Run(engine, scenario);
  const whole =
    run.work(QUIET_MS) ||
    (await withProgress('%', 100, async (advance) => {
      while (await goOn()) {
        advance(Math.floor(100 * shareDone(scenario, engine.report())));
        if (run.work(4 * SLICE_MS)) return true;
      }
      return false;
    }));
  const result = run.result();
  return whole
    ? result
    : { ...result, stopped: `The run stopped at ${formatNs(engine.nowNs)}: it was interrupted.` };
}
