/** The results of some scenarios, filled in as the pool delivers them. Equal scenarios are run once. */
import { useEffect, useState } from 'react';
import type { Results } from '../analysis/formula';
import type { Scenario } from '../scenario/scenario';
import { measureAll } from './pool';

export type Measured = Results & { readonly problem?: string };

/** `scenarios` must be the same list from one render to the next. */
export function useMeasured(scenarios: readonly Scenario[]): readonly (Measured | undefined)[] {
  const [state, setState] = useState<{ of: typeof scenarios; results: (Measured | undefined)[] }>();
  useEffect(() => {
    const texts = scenarios.map((scenario) => JSON.stringify(scenario));
    const distinct = scenarios.filter((_, index) => texts.indexOf(texts[index] ?? '') === index);
    let results: (Measured | undefined)[] = scenarios.map(() => undefined);
    return measureAll(
      distinct.length,
      (index) => distinct[index] as Scenario,
      (index, { metrics = {}, problem }, series) => {
        const text = JSON.stringify(distinct[index]);
        results = scenarios.map((scenario, at) =>
          texts[at] === text ? { scenario, metrics, series, problem } : results[at],
        );
        setState({ of: scenarios, results });
      },
    );
  }, [scenarios]);
  return state?.of === scenarios ? state.results : NONE;
}

const NONE: readonly undefined[] = [];
