import type { ReactNode } from 'react';
import { Masthead } from '../Masthead';
import { OUTLINES, addressOf, type Outline } from '../lessons/outlines';
import { isDone, useProgress } from '../lessons/progress';
import { Hero } from './Hero';
import { Thumbnail } from './Thumbnail';

function Card({ lesson, number }: { readonly lesson: Outline; readonly number?: number }): ReactNode {
  const done = useProgress(
    lesson,
    (progress) => lesson.steps.filter((step) => isDone(progress, lesson, step)).length,
  );
  return (
    <li>
      <a className="card" href={addressOf(lesson)}>
        <Thumbnail lesson={lesson.name} />
        {lesson.era && <small>{lesson.era}</small>}
        <b>
          {number && <span>{number}</span>} {lesson.title}
        </b>
        <span>{lesson.question}</span>
        {done > 0 && <em>{done === lesson.steps.length ? '✓ done' : `${done} of ${lesson.steps.length}`}</em>}
      </a>
    </li>
  );
}

const LESSONS = OUTLINES.filter((lesson) => !lesson.case);
const WALKS = OUTLINES.filter((lesson) => lesson.case);

const OPEN = [
  [
    '#/lab',
    'The open lab',
    'Every setting, a dozen kernels, and machines of your own. Compare, sweep, share.',
  ],
  [
    '#/crash',
    'Crash your program',
    'Why is the file empty after a power cut? Type a few calls, and find out.',
  ],
  ['#/stall', 'My writes stall', 'Paste the output of one command. See the cause, and the cures that work.'],
  ['#/teachers', 'For teachers', 'Write lessons, set homework that differs for each student, and mark it.'],
] as const;

export function Home(): ReactNode {
  return (
    <div className="home">
      <Masthead />
      <main>
        <Hero firstLesson={LESSONS[0] ? addressOf(LESSONS[0]) : '#/lab'} />
        <h2>
          Lessons <small>One mechanism at a time: predict, watch, try</small>
        </h2>
        <ol className="cards">
          {LESSONS.map((lesson, index) => (
            <Card key={lesson.name} lesson={lesson} number={index + 1} />
          ))}
        </ol>
        <h2>
          Case studies{' '}
          <small>Real reports from kernel mailing lists, replayed beside their published figures</small>
        </h2>
        <ul className="cards six">
          {WALKS.map((lesson) => (
            <Card key={lesson.name} lesson={lesson} />
          ))}
          <li>
            <a className="card" href="#/policy">
              <code className="thumbnail" aria-hidden="true">
                {'when dirty > 25%:\n  write by place\nwhile age > 5s:\n  …'}
              </code>
              <small>Your turn</small>
              <b>Write your own flusher</b>
              <span>Can a few lines of yours beat five classics?</span>
            </a>
          </li>
        </ul>
        <h2>On your own</h2>
        <ul className="cards open">
          {OPEN.map(([href, title, text]) => (
            <li key={href}>
              <a className="card" href={href}>
                <b>{title}</b>
                <span>{text}</span>
              </a>
            </li>
          ))}
        </ul>
      </main>
    </div>
  );
}
