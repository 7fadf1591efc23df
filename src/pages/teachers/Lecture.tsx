/** content/teachers.md, and every lesson for a hall or on paper. */
import type { ReactNode } from 'react';
import text from '../../../content/teachers.md?raw';
import { addressOf, OUTLINES } from '../lessons/outlines';
import { Prose } from '../lessons/Prose';

export function Lecture(): ReactNode {
  return (
    <>
      <Prose text={text} />
      <h2>Every lesson, three ways</h2>
      <ul>
        {OUTLINES.toSorted((a, b) => Number(Boolean(a.case)) - Number(Boolean(b.case))).map((lesson) => (
          <li key={lesson.name}>
            <a href={addressOf(lesson)}>{lesson.title}</a>:{' '}
            <a
              href={addressOf(lesson, undefined, 'projector')}
              aria-label={`${lesson.title}, for a projector`}
            >
              for a projector
            </a>
            ,{' '}
            <a href={addressOf(lesson, undefined, 'print')} aria-label={`${lesson.title}, as a handout`}>
              as a handout
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}
