/** A lesson in a lecture hall. Words and machine take turns at the whole screen, one click at a time. */
import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { judgeGoal } from '../../analysis/goals';
import { clickerTurn, handleKey } from '../../lab/controls/keys';
import { usePageKeys } from '../../lab/controls/use-keys';
import { Goals } from '../../lab/challenges/Goals';
import { useLab, useLabState } from '../../lab/hooks';
import { lessonAfter } from './catalogue';
import { runsFrom, type Lesson, type Step } from '../../analysis/lessons/lesson';
import { addressOf } from './outlines';
import type { StepProps } from './Player';
import { Prose } from './Prose';
import { StepMachine } from './StepMachine';
import { Explanation, Prediction } from './StepText';
import { useStep } from './use-step';

type Beat = 'read' | 'watch' | 'explain' | 'task' | 'try' | 'solution' | 'after' | 'end';

/** The key of the address that asks for a step's last beat. */
export const FROM_END = 'last';

const [LARGEST_PX, SMALLEST_PX] = [32, 16];

/** Its type shrinks until all of it fits, and again when the window is moved to a projector. */
function Slide({ children }: { readonly children: ReactNode }): ReactNode {
  const slide = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const fit = (): void => {
      const { current } = slide;
      const largest = Math.max(LARGEST_PX * Math.min(innerHeight / 720, innerWidth / 640), SMALLEST_PX);
      for (let size = largest; current && size >= SMALLEST_PX; size--) {
        current.style.fontSize = `${size}px`;
        if (current.scrollHeight <= current.clientHeight) break;
      }
    };
    fit();
    addEventListener('resize', fit);
    return () => removeEventListener('resize', fit);
  });
  return (
    <div ref={slide} className="slide" aria-live="polite">
      {children}
    </div>
  );
}

function beatsOf(lesson: Lesson, step: Step): Beat[] {
  const { watch, explain, predict, invite, task } = step;
  const beats: [Beat, wanted: unknown][] = [
    ['read', true],
    ['watch', watch],
    ['explain', explain ?? predict],
    ['task', task],
    ['try', task ?? invite],
    ['solution', task],
    ['after', task],
    ['end', step === lesson.steps.at(-1)],
  ];
  return beats.filter(([, wanted]) => wanted).map(([beat]) => beat);
}

function End({ lesson }: { readonly lesson: Lesson }): ReactNode {
  const following = lessonAfter(lesson);
  return (
    <Slide>
      <h2>End of the lesson “{lesson.title}”</h2>
      {following && (
        <p>
          Next: <a href={addressOf(following, undefined, 'projector')}>{following.title}</a>.{' '}
          {following.question}
        </p>
      )}
    </Slide>
  );
}

/** `fromEnd` opens the step at its last beat, as when it is reached by going back. */
export function Slides({
  lesson,
  step,
  results,
  fromEnd,
}: StepProps & { readonly fromEnd: boolean }): ReactNode {
  const lab = useLab();
  const playing = useStep(lesson, step, results, 'lecture');
  const running = useLabState((state) => state.playing);
  const beats = beatsOf(lesson, step);
  const [place, setPlace] = useState(fromEnd ? beats.length - 1 : 0);
  const beat = beats[place];
  const index = lesson.steps.indexOf(step);
  const trying = beat === 'try' || beat === 'solution';
  const machineShown = beat === 'watch' || trying;

  /** Going forward plays the machine. Going back finds it as it was left. */
  const turn = (by: number): void => {
    if (!playing.ready) return;
    if (by > 0 && beat === 'watch' && running) playing.skip();
    else if (by > 0 && beat === 'solution' && running) playing.showMe(true);
    else {
      const [next, neighbour] = [beats[place + by], lesson.steps[index + by]];
      lab.transport.pause();
      if (next) setPlace(place + by);
      else if (neighbour)
        location.hash = addressOf(lesson, neighbour, 'projector') + (by < 0 ? `&${FROM_END}=1` : '');
      if (next === 'watch' || next === 'task' || next === 'try') playing.reset();
      if (next === 'watch' && by > 0) playing.watch();
      if (next === 'solution') playing.showMe(by < 0);
    }
  };
  usePageKeys((event) => {
    const by = clickerTurn(event);
    if (by) {
      event.preventDefault();
      turn(by);
    } else if (machineShown) handleKey(lab, event);
  });
  const solved =
    results && step.task?.goals.map((goal) => judgeGoal(goal, runsFrom(results, results.get('solution'))));
  return (
    <main className="projector" data-beat={beat} data-ready={playing.ready}>
      <header>
        <h1>
          {step.title}{' '}
          <small>
            {lesson.title}, {index + 1} of {lesson.steps.length}
          </small>
        </h1>
        <button aria-label="Back" aria-disabled={index === 0 && place === 0} onClick={() => turn(-1)}>
          ‹
        </button>
        <button aria-label="Forward" aria-disabled={beat === 'end'} onClick={() => turn(1)}>
          ›
        </button>
        <a className="button" href={addressOf(lesson, step)}>
          Leave
        </a>
      </header>
      <div className="contents" inert={!machineShown}>
        <StepMachine step={step} open={trying} projector>
          {trying && (
            <p className="cue">
              {beat === 'solution' ? (
                <b>{playing.showing ? 'A solution, playing…' : 'A solution.'}</b>
              ) : (
                <>
                  <b>Try it.</b> <Prose inline text={step.task?.text ?? step.invite ?? ''} />
                </>
              )}
            </p>
          )}
        </StepMachine>
      </div>
      {beat === 'read' && (
        <Slide>
          <Prose text={step.text} />
          <Prediction step={step} playing={{ ...playing, phase: 'before' }} />
        </Slide>
      )}
      {beat === 'explain' && (
        <Slide>
          <Explanation step={step} playing={playing} />
        </Slide>
      )}
      {(beat === 'task' || beat === 'after') && step.task && (
        <Slide>
          <p>
            <b>{beat === 'task' ? 'Try it.' : 'Solved.'}</b> <Prose inline text={step.task.text} />
          </p>
          <Goals goals={beat === 'task' ? playing.goals : (solved ?? [])} />
          {beat === 'after' && step.task.after && <Prose text={step.task.after} />}
        </Slide>
      )}
      {beat === 'end' && <End lesson={lesson} />}
    </main>
  );
}
