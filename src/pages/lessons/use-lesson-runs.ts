import { useMemo } from 'react';
import { useMeasured, type Measured } from '../../lab/use-measured';
import { isCrashing } from '../../analysis/lessons/formulas';
import { scenariosOf, type Lesson, type Step } from '../../analysis/lessons/lesson';

export type StepRuns = ReadonlyMap<string, Measured>;

/** The runs behind each step's numbers, once all of that step's are in. Those of `first` are computed first. */
export function useLessonRuns(lesson: Lesson, first?: Step): Map<Step, StepRuns> {
  const wanted = useMemo(
    () =>
      [...new Set([...(first ? [first] : []), ...lesson.steps])].flatMap((step) =>
        scenariosOf(lesson, step).map(([name, scenario]) => ({ step, name, scenario })),
      ),
    [lesson, first],
  );
  const measured = useMeasured(
    useMemo(() => wanted.map(({ scenario }) => scenario), [wanted]),
    lesson.steps.some(isCrashing),
  );
  return useMemo(() => {
    const ready = lesson.steps.flatMap((step) => {
      const own = wanted.flatMap((run, index) =>
        run.step === step ? [[run.name, measured[index]] as const] : [],
      );
      return own.every(([, results]) => results) ? [[step, new Map(own) as StepRuns] as const] : [];
    });
    return new Map(ready);
  }, [lesson, wanted, measured]);
}
