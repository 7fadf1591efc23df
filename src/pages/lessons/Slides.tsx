/** A lesson in a lecture hall. Words and machine take turns at the whole screen, one click at a time. */
import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { clickerTurn, handleKey } from '../../lab/controls/keys';
import { usePageKeys } from '../../lab/controls/use-keys';
import { Goals } from '../../lab/challenges/Goals';
import { useLab, useLabState } from '../../lab/hooks';
import { addressOf } from './outlines';
import type { StepProps } from './Player';
import { Prose } from './Prose';
import { StepMachine } from './StepMachine';
import { Explanation, Prediction } from './StepText';
import { useStep } from './use-step';

type Beat = 'read' | 'watch' | 'explain' | 'task' | 'try' | 'solution' | 'after';

const [LARGEST_PX, SMALLEST_PX] = [32, 16];

/** Its type shrinks until all of it fits. */
function Slide({ children }: { readonly children: ReactNode }): ReactNode {
  const slide = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { current } = slide;
    for (let size = (LARGEST_PX * innerHeight) / 720; current && size >= SMALLEST_PX; size--) {
      current.style.fontSize = `${size}px`;
      if (current.scrollHeight <= current.clientHeight) break;
    }
  });
  return (
    <div ref={slide} className="slide" aria-live="polite">
      {children}
    </div>
  );
}

export function Slides({ lesson, step, results }: StepProps): ReactNode {
  const lab = useLab();
  const playing = useStep(lesson, step, results, true);
  const running = useLabState((state) => state.playing);
  const beats: Beat[] = [
    'read',
    ...(step.watch ? (['watch'] as const) : []),
    ...((step.explain ?? step.predict) ? (['explain'] as const) : []),
    ...(step.task ? (['task', 'try', 'solution', 'after'] as const) : []),
  ];
  const [place, setPlace] = useState(0);
  const beat = beats[place];
  const turn = (by: number): void => {
    if (!playing.ready) return;
    if (beat === 'watch' && by > 0 && running) {
      playing.skip();
      return;
    }
    const [next, neighbour] = [beats[place + by], lesson.steps[lesson.steps.indexOf(step) + by]];
    lab.transport.pause();
    if (next) setPlace(place + by);
    else if (neighbour) location.hash = addressOf(lesson, neighbour, 'projector');
    if (next === 'watch' || next === 'try') playing.reset();
    if (next === 'watch') playing.watch();
    if (next === 'explain' && step.watch) playing.skip();
    if (next === 'solution') playing.showMe();
  };
  usePageKeys((event) => {
    const by = clickerTurn(event);
    if (by) {
      event.preventDefault();
      turn(by);
    } else handleKey(lab, event);
  });
  const trying = beat === 'try' || beat === 'solution';
  return (
    <main className="projector" data-beat={beat} data-ready={playing.ready}>
      <header>
        <h1>
          {step.title}{' '}
          <small>
            {lesson.title}, {lesson.steps.indexOf(step) + 1} of {lesson.steps.length}
          </small>
        </h1>
        <button aria-label="Back" onClick={() => turn(-1)}>
          ‹
        </button>
        <button aria-label="Forward" onClick={() => turn(1)}>
          ›
        </button>
        <a className="button" href={addressOf(lesson, step)}>
          Leave
        </a>
      </header>
      <div className="contents" inert={beat !== 'watch' && !trying}>
        <StepMachine step={step} open={trying} projector />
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
            <b>Try it.</b> <Prose inline text={step.task.text} />
          </p>
          <Goals goals={playing.goals} />
          {beat === 'after' && step.task.after && <Prose text={step.task.after} />}
        </Slide>
      )}
    </main>
  );
}
