/** A whole lesson for paper, in three parts that each begin a page: the questions, what happens, and the answers. */
import { useEffect, useMemo, type ReactNode } from 'react';
import { partsOfGoal } from '../../analysis/goals';
import { LabContext, useLive, useOwnLab } from '../../lab/hooks';
import { nowIn, type LabState, type LiveState } from '../../lab/state';
import { Caption } from '../../lab/caption/CaptionBar';
import { Stage } from '../../lab/stage/Stage';
import EngineWorker from '../../picture/worker?worker&inline';
import { recipeOf, runsFrom, type Lesson, type Step } from '../../analysis/lessons/lesson';
import type { StepProps } from './Player';
import { POLICY_SETTING } from '../../scenario/policy/language';
import { Prose, RunsContext } from './Prose';
import type { StepRuns } from './use-lesson-runs';
import { rightChoice, stretchOf } from './use-step';

type OnDrawn = (step: Step) => void;

/** The key moment can be drawn long before the rest of a heavy run has been computed. */
const hasFrame = (live: LiveState, { run }: LabState): boolean =>
  live.frame?.view.machine.now_ns === nowIn(run, live);

function Picture({ step, onDrawn }: { readonly step: Step; readonly onDrawn: OnDrawn }): ReactNode {
  const drawn = useLive(hasFrame, 0);
  useEffect(() => {
    if (drawn) onDrawn(step);
  }, [drawn, step, onDrawn]);
  return (
    <div className="figure">
      <Stage still />
      <Caption />
    </div>
  );
}

function KeyMoment({ lesson, step, results, onDrawn }: StepProps & { readonly onDrawn: OnDrawn }): ReactNode {
  const [, toNs] = stretchOf(step, results);
  const link = useMemo(() => ({ ...recipeOf(lesson, step), t: toNs / 1e9 }), [lesson, step, toNs]);
  const lab = useOwnLab(EngineWorker, link, {
    revealed: step.marks,
    ...(step.follow && { following: step.follow }),
  });
  return (
    lab && (
      <LabContext value={lab}>
        <Picture step={step} onDrawn={onDrawn} />
      </LabContext>
    )
  );
}

function Question({ step: { text, set, predict } }: StepProps): ReactNode {
  return (
    <>
      <Prose text={text} />
      {set.policy && <pre>{set.policy}</pre>}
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
    </>
  );
}

function Outcome({ onDrawn, ...props }: StepProps & { readonly onDrawn?: OnDrawn }): ReactNode {
  const { watch, explain, task } = props.step;
  return (
    <>
      {onDrawn && watch && props.results && <KeyMoment {...props} onDrawn={onDrawn} />}
      {explain && <Prose text={explain} />}
      {task && (
        <div className="task">
          <p>
            <b>Try it.</b> <Prose inline text={task.text} />
          </p>
          <ul>
            {task.goals.map((goal) => (
              <li key={goal}>{partsOfGoal(goal)[0]}</li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}

function Answer({ step, results }: StepProps): ReactNode {
  const index = rightChoice(step, results) ?? -1;
  const right = step.predict?.choices[index];
  return (
    <>
      {right && (
        <p>
          <b>
            ({String.fromCharCode('a'.charCodeAt(0) + index)}) <Prose inline text={right.answer} />.
          </b>{' '}
          <Prose inline text={right.why} />
        </p>
      )}
      {step.task && (
        <div>
          <b>The task.</b> One solution:{' '}
          {Object.entries(step.task.solution).map(([name, value]) =>
            name === POLICY_SETTING ? (
              <pre key={name}>{value}</pre>
            ) : (
              <code key={name}>
                {name}={String(value).trim().replaceAll('\n', ', ')}{' '}
              </code>
            ),
          )}
        </div>
      )}
    </>
  );
}

interface Props {
  readonly lesson: Lesson;
  readonly runs: ReadonlyMap<Step, StepRuns>;
  /** With it there are pictures, and it is told of each once that can be printed. */
  readonly onDrawn?: OnDrawn;
}

export function Handout({ lesson, runs, onDrawn }: Props): ReactNode {
  const part = (
    title: string,
    has: (step: Step) => unknown,
    show: (props: StepProps) => ReactNode,
  ): ReactNode => (
    <section className="handout-part" aria-label={title}>
      <h2>{title}</h2>
      {lesson.steps.filter(has).map((step) => {
        const results = runs.get(step);
        return (
          <RunsContext key={step.id} value={results && runsFrom(results)}>
            <div className="handout">
              <h3>
                {lesson.steps.indexOf(step) + 1}. {step.title}
              </h3>
              {show({ lesson, step, results })}
            </div>
          </RunsContext>
        );
      })}
    </section>
  );
  return (
    <>
      {part(
        'Questions',
        () => true,
        (props) => (
          <Question {...props} />
        ),
      )}
      {part(
        'What happens',
        ({ watch, explain, task }) => watch ?? explain ?? task,
        (props) => (
          <Outcome {...props} onDrawn={onDrawn} />
        ),
      )}
      {part(
        'Answers',
        ({ predict, task }) => predict ?? task,
        (props) => (
          <Answer {...props} />
        ),
      )}
    </>
  );
}
