/** Measures many scenarios on a pool of workers, and hands over each result as it comes. */
import { wrap } from 'comlink';
import { metricsOf, stoppedBecause } from '../analysis/metrics';
import type { Measurement } from '../analysis/sweep';
import { compile } from '../engine/orders';
import type { Series } from '../engine/series';
import type { Examiner } from '../picture/examiner';
import EngineWorker from '../picture/worker?worker&inline';
import { InputError } from '../scenario/input-error';
import '../scenario/policy';
import type { Scenario } from '../scenario/scenario';
import { poolSize } from './pool-size';

const FAILED: Measurement = { problem: 'The engine could not run this in this browser.' };

/** Returns a function that cancels. With `crashing`, the metrics also say what power cuts leave. */
export function measureAll(
  count: number,
  scenarioAt: (index: number) => Scenario | InputError,
  onResult: (index: number, result: Measurement, series?: Series) => void,
  crashing = false,
): () => void {
  const size = poolSize(count);
  const workers = Array.from({ length: size }, () => new EngineWorker());
  let next = 0;
  async function serve(worker: Worker): Promise<void> {
    const simulator = wrap<Examiner>(worker);
    const broken = new Promise<undefined>((resolve) =>
      worker.addEventListener('error', () => resolve(undefined)),
    );
    for (let index = next++; index < count; index = next++) {
      const scenario = scenarioAt(index);
      if (scenario instanceof InputError) {
        onResult(index, await Promise.resolve({ problem: scenario.message }));
        continue;
      }
      const work = Promise.all([
        simulator.measure(compile(scenario)),
        crashing ? simulator.crash(scenario) : {},
      ]);
      const [outcome, cuts] = (await Promise.race([work.catch(() => undefined), broken])) ?? [];
      onResult(
        index,
        outcome
          ? {
              metrics: { ...cuts, ...metricsOf(scenario, outcome.report, outcome.series) },
              problem: stoppedBecause(scenario, outcome.report),
            }
          : FAILED,
        outcome?.series,
      );
    }
    worker.terminate();
  }
  workers.forEach((worker) => void serve(worker));
  return () => {
    next = count;
    workers.forEach((worker) => worker.terminate());
  };
}
