/** The results of some scenarios, filled in as the pool delivers them. Equal scenarios are run once. */
import { useEffect, useState } from 'react';
import type { Results } from '../analysis/formula';
import type { Examiner } from '../picture/examiner';
import EngineWorker from '../picture/worker?worker&inline';
import type { Scenario } from '../scenario/scenario';
import { Clerk } from './clerk';
import { measureAll } from './pool';

export type Measured = Results & { readonly problem?: string };

/** `scenarios` must be the same list from one render to the next. `crashing` is as in `measureAll`. */
export function useMeasured(
  scenarios: readonly Scenario[],
  crashing = false,
): readonly (Measured | undefined)[] {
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
      crashing,
    );
  }, [scenarios, crashing]);
  return state?.of === scenarios ? state.results : NONE;
}

const NONE: readonly undefined[] = [];

/**
 * The lab's run as goals take it. With `crashing` every power cut of it is tried, and until that is done the one before
 * it is returned: compare their scenarios to tell.
 */
export function useJudged(run: Results | undefined, crashing: boolean): Results | undefined {
  // One worker serves every run, since starting it takes longer than trying the cuts.
  const [clerk] = useState(() => new Clerk<Examiner>(EngineWorker, () => undefined));
  const [latest, setLatest] = useState<Results>();
  useEffect(() => () => clerk.dismiss(), [clerk]);
  useEffect(() => {
    if (!crashing || !run) return;
    let wanted = true;
    void clerk
      .ask((examiner) => examiner.crash(run.scenario))
      .then((cuts) => wanted && setLatest({ ...run, metrics: { ...cuts, ...run.metrics } }));
    return () => {
      wanted = false;
      clerk.interrupt();
    };
  }, [clerk, run, crashing]);
  return crashing ? latest : run;
}
