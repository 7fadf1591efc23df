/** A whole lesson for paper. The questions come first, and what happens follows them. */
import { useMemo, type ReactNode } from 'react';
import { partsOfGoal } from '../../analysis/goals';
import { LabContext, useOwnLab } from '../../lab/hooks';
import { Caption } from '../../lab/caption/CaptionBar';
import { Stage } from '../../lab/stage/Stage';
import { recipeOf, runsFrom, type Lesson, type Step } from './lesson';
import type { StepProps } from './Player';
import { Prose, RunsContext } from './Prose';
import type { StepRuns } from './use-lesson-runs';
import { rightChoice, stretchOf } from './use-step';

function KeyMoment({ lesson, step, results }: StepProps): ReactNode {
  const [, toNs] = stretchOf(step, results);
  const link = useMemo(() => ({ ...recipeOf(lesson, step), t: toNs / 1e9 }), [lesson, step, toNs]);
  const lab = useOwnLab(link, { revealed: step.marks, ...(step.follow && { following: step.follow }) });
  return (
    lab && (
      <LabContext value={lab}>
        <div className="figure">
          <Stage still />
          <Caption />
        </div>
      </LabContext>
    )
  );
}

interface Props {
  readonly lesson: Lesson;
  readonly runs: ReadonlyMap<Step, StepRuns>;
  readonly pictures?: boolean;
}

export function Handout({ lesson, runs, pictures }: Props): ReactNode {
  return lesson.steps.map((step, index) => {
    const results = runs.get(step);
    const { predict, task } = step;
    const right = predict?.choices[rightChoice(step, results) ?? -1];
    return (
      <RunsContext key={step.id} value={results && runsFrom(results)}>
        <section className="handout">
          <h2>
            {index + 1}. {step.title}
          </h2>
          <Prose text={step.text} />
          {predict && (
            <div className="predict">
              <b>Predict.</b> <Prose inline text={predict.question} />
              <ol type="a">
                {predict.choices.map(({ answer }) => (
                  <li key={answer}>
                    <Prose inline text={answer} />
                  </li>
                ))}
              </ol>
            </div>
          )}
          {pictures && step.watch && results && <KeyMoment lesson={lesson} step={step} results={results} />}
          {right && (
            <p>
              <b>
                <Prose inline text={right.answer} />.
              </b>{' '}
              <Prose inline text={right.why} />
            </p>
          )}
          {step.explain && <Prose text={step.explain} />}
          {task && (
            <div className="task">
              <b>Try it.</b> <Prose inline text={task.text} />
              <ul>
                {task.goals.map((goal) => (
                  <li key={goal}>{partsOfGoal(goal)[0]}</li>
                ))}
              </ul>
            </div>
          )}
        </section>
      </RunsContext>
    );
  });
}
