/** Runs every row of a case in a worker of its own, and hands over the results as they come. */
import { wrap } from 'comlink';
import { useEffect, useState } from 'react';
import { withRatios, type Case, type CaseRow } from '../analysis/cases/case';
import { metricsOf, type Metrics } from '../analysis/metrics';
import { compile } from '../engine/orders';
import type { Simulator } from '../engine/simulator';
import EngineWorker from '../engine/worker?worker&inline';
import { scenarioOf } from '../scenario/link';

export interface Results {
  readonly metrics: ReadonlyMap<CaseRow, Metrics>;
  readonly failed: boolean;
}

export function useResults({ tables }: Case): Results {
  const [results, setResults] = useState<Results>({ metrics: new Map(), failed: false });
  useEffect(() => {
    const worker = new EngineWorker();
    const simulator = wrap<Simulator>(worker);
    const fail = (): void => setResults((before) => ({ ...before, failed: true }));
    async function runAll(): Promise<void> {
      for (const { preset, rows } of tables) {
        let first: Metrics | undefined;
        for (const row of rows) {
          const scenario = scenarioOf({ base: preset, changes: row.changes });
          const outcome = await simulator.run(compile(scenario));
          if (!outcome) return;
          const own = metricsOf(scenario, outcome.report, outcome.series);
          const metrics = withRatios(row, own, (first ??= own));
          setResults((before) => ({ ...before, metrics: new Map(before.metrics).set(row, metrics) }));
        }
      }
    }
    worker.addEventListener('error', fail);
    runAll().catch(fail);
    return () => worker.terminate();
  }, [tables]);
  return results;
}
