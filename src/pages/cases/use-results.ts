/** Makes every run that a case needs, and hands over the results as they come. */
import { useEffect, useState } from 'react';
import type { Case } from '../../analysis/cases/case';
import { keyOf, runsOf, type Measured } from '../../analysis/cases/findings';
import type { Metrics } from '../../analysis/metrics';
import { measureAll } from '../../lab/pool';
import { scenarioOf } from '../../scenario/link';

export interface Results {
  readonly measured: Measured;
  readonly pending: boolean;
  readonly failed: boolean;
}

const NONE_YET: Results = { measured: () => undefined, pending: true, failed: false };

export function useResults(shown: Case): Results {
  const [results, setResults] = useState(NONE_YET);
  useEffect(() => {
    const runs = runsOf(shown);
    const made = new Map<string, Metrics | undefined>();
    return measureAll(
      runs.length,
      (index) => scenarioOf(runs[index] ?? { base: '', changes: [] }),
      (index, { metrics }) => {
        if (runs[index]) made.set(keyOf(runs[index]), metrics);
        const sofar = new Map(made);
        setResults({
          measured: (recipe) => sofar.get(keyOf(recipe)),
          pending: sofar.size < runs.length,
          failed: [...sofar.values()].includes(undefined),
        });
      },
    );
  }, [shown]);
  return results;
}
