/** A lesson on a desk: the words on one side, the machine on the other. */
import { useCallback, useEffect, useLayoutEffect, useRef, type ReactNode } from 'react';
import { writePolicyLink } from '../../analysis/race/link';
import { handleKey } from '../../lab/controls/keys';
import { usePageKeys } from '../../lab/controls/use-keys';
import { useLab, useLabState } from '../../lab/hooks';
import { writeLink } from '../../scenario/link';
import { linkOf } from '../../lab/lab';
import { lessonAfter } from './catalogue';
import type { Lesson, Step } from '../../analysis/lessons/lesson';
import { addressOf } from './outlines';
import { forget, isDone, useProgress } from './progress';
import { Prose } from './Prose';
import { StepMachine } from './StepMachine';
import { Explanation, Prediction, Task } from './StepText';
import type { StepRuns } from './use-lesson-runs';
import { useStep, type Preview } from './use-step';

export interface StepProps {
  readonly lesson: Lesson;
  readonly step: Step;
  readonly results?: StepRuns;
}

function Steps({ lesson, step }: StepProps): ReactNode {
  const progress = useProgress(lesson, (all) => all);
  return (
    <nav className="steps" aria-label="Steps">
      <span>
        Step {lesson.steps.indexOf(step) + 1} of {lesson.steps.length}
      </span>
      {lesson.steps.map((other, index) => (
        <a
          key={other.id}
          href={addressOf(lesson, other)}
          title={other.title}
          aria-label={`Step ${index + 1}: ${other.title}${isDone(progress, lesson, other) ? ', done' : ''}`}
          aria-current={other === step ? 'step' : undefined}
          data-done={isDone(progress, lesson, other) || undefined}
        >
          {isDone(progress, lesson, other) ? '✓' : index + 1}
        </a>
      ))}
    </nav>
  );
}

function Onward({ lesson, step, strong }: StepProps & { readonly strong: boolean }): ReactNode {
  const index = lesson.steps.indexOf(step);
  const [before, next] = [lesson.steps[index - 1], lesson.steps[index + 1]];
  const following = lessonAfter(lesson);
  const onward = next ?? following;
  return (
    <nav className="onward" aria-label="Onward">
      {before && (
        <a className="button" href={addressOf(lesson, before)}>
          Back
        </a>
      )}
      {(onward ?? !lesson.source) && (
        <a
          className={strong ? 'button filled' : 'button'}
          href={next ? addressOf(lesson, next) : following ? addressOf(following) : '#/'}
        >
          {onward ? `${next ? 'Next' : 'Next lesson'}: ${onward.title}` : 'Back to the home page'}
        </a>
      )}
    </nav>
  );
}

/** Words and machine stand side by side, and not one above the other. It agrees with lessons.css. */
const isWide = (): boolean => matchMedia('(width >= 1100px)').matches;

/** As a `preview` it is a guest in the author's page, and leaves the keys, the focus and the scrolling alone. */
export function Player({
  lesson,
  step,
  results,
  preview,
}: StepProps & { readonly preview?: Preview }): ReactNode {
  const lab = useLab();
  const playing = useStep(lesson, step, results, preview);
  const { phase, ready, asking, held, showing, solved } = playing;
  const policy = useLabState((state) => state.scenario.policy);
  const heading = useRef<HTMLHeadingElement>(null);
  const outcome = useRef<HTMLDivElement>(null);
  const machine = useRef<HTMLDivElement>(null);
  const watched = useRef(false);
  const finished = useProgress(lesson, (progress) =>
    lesson.steps.every((other) => isDone(progress, lesson, other)),
  );
  usePageKeys((event) => {
    if (!preview) handleKey(lab, event);
  });
  useEffect(() => {
    if (preview) return;
    scrollTo(0, 0);
    // In a frame, it takes the focus only once the reader has come to it.
    if (window.parent === window || document.hasFocus()) heading.current?.focus({ preventScroll: true });
  }, [preview]);
  const bringMachine = useCallback(() => {
    if (!isWide()) machine.current?.scrollIntoView();
  }, []);
  // The words above the machine change their height with the phase.
  useLayoutEffect(() => {
    if (!watched.current) return;
    bringMachine();
    if (isWide() && phase === 'after') outcome.current?.scrollIntoView({ block: 'nearest' });
  }, [phase, bringMachine]);
  useEffect(() => {
    if (showing) bringMachine();
  }, [showing, bringMachine]);
  const run = (): void => {
    if (held || !ready) return;
    watched.current = true;
    if (phase === 'watching') playing.skip();
    else playing.watch();
    bringMachine();
  };
  const Main = preview ? 'div' : 'main';
  return (
    <Main className={preview ? 'lesson previewed' : 'lesson'} data-phase={phase} data-ready={ready}>
      <div className="words">
        <div className="opening">
          {!preview && <Steps lesson={lesson} step={step} />}
          <h2 ref={heading} tabIndex={-1}>
            {step.title}
          </h2>
          <Prose text={step.text} />
          <Prediction step={step} playing={playing} />
          {step.watch && (
            <button
              className={phase === 'before' ? 'filled' : ''}
              aria-disabled={held || !ready}
              onClick={run}
            >
              {
                {
                  before: step.predict ? 'Run it and see' : 'Watch',
                  watching: 'Skip to the moment',
                  after: 'Watch again',
                }[phase]
              }
            </button>
          )}
        </div>
        <div className="outcome" ref={outcome}>
          <div aria-live="polite">{phase === 'after' && <Explanation step={step} playing={playing} />}</div>
          {phase === 'after' && step.invite && <Prose text={step.invite} />}
          {phase === 'after' && <Task step={step} playing={playing} />}
          {finished && step === lesson.steps.at(-1) && (
            <p className="verdict" role="status">
              <b>You have finished this lesson.</b>{' '}
              {lesson.case && <a href={`#/case/${lesson.case}`}>See the published figures beside ours.</a>}
            </p>
          )}
          {!preview && (
            <Onward lesson={lesson} step={step} strong={phase === 'after' && (!step.task || solved)} />
          )}
          <p className="asides">
            {!asking && policy !== undefined && (
              <a href={writePolicyLink({ text: policy })}>Race this policy</a>
            )}
            {!asking && (
              <a href="#/lab" onClick={({ currentTarget }) => (currentTarget.href = writeLink(linkOf(lab)))}>
                Open this machine in the lab
              </a>
            )}
            {!preview && (
              <a
                href={addressOf(lesson, lesson.steps[0])}
                onClick={() => {
                  forget(lesson);
                  if (step === lesson.steps[0]) location.reload();
                }}
              >
                Clear my answers
              </a>
            )}
          </p>
        </div>
      </div>
      <StepMachine
        ref={machine}
        step={step}
        label={step.label ?? lesson.label}
        open={phase === 'after'}
        asking={asking}
        held={held}
      />
    </Main>
  );
}
