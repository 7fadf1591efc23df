/** One step as a student gets it, inside its author's page. It saves nothing, and new words run nothing again. */
import { useMemo, useState, type ReactNode } from 'react';
import { isCrashing } from '../../analysis/lessons/formulas';
import { recipeOf, runsFrom, scenariosOf, type Lesson, type Step } from '../../analysis/lessons/lesson';
import { LabContext, useOwnLab } from '../../lab/hooks';
import { useMeasured } from '../../lab/use-measured';
import { useSame } from '../../lab/use-same';
import EngineWorker from '../../picture/worker?worker&inline';
import { Player } from './Player';
import { RunsContext } from './Prose';
import type { Preview } from './use-step';

interface Props {
  readonly lesson: Lesson;
  readonly step: Step;
  readonly moment: Preview;
}

export function LessonPreview({ lesson, step, moment }: Props): ReactNode {
  const [link] = useState(() => ({ ...recipeOf(lesson, step), t: 0 }));
  const lab = useOwnLab(EngineWorker, link, { guest: true, veiled: true, revealed: step.marks });
  const wanted = useSame(useMemo(() => scenariosOf(lesson, step), [lesson, step]));
  const measured = useMeasured(
    useMemo(() => wanted.map(([, scenario]) => scenario), [wanted]),
    isCrashing(step),
  );
  const runs = useMemo(
    () =>
      new Map(wanted.map(([name, scenario], index) => [name, measured[index] ?? { scenario, metrics: {} }])),
    [wanted, measured],
  );
  const results = wanted.every((_, index) => measured[index]) ? runs : undefined;
  return (
    lab && (
      <LabContext value={lab}>
        <RunsContext value={runsFrom(runs)}>
          <Player
            key={[lesson.steps.indexOf(step), moment, !step.watch, !step.predict].join()}
            {...{ lesson, step, results }}
            preview={moment}
          />
        </RunsContext>
      </LabContext>
    )
  );
}
