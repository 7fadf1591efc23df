/** content/teachers.md, with the challenges and the lessons that there are. */
import type { ReactNode } from 'react';
import text from '../../../content/teachers.md?raw';
import { partsOfGoal } from '../../analysis/goals';
import { CHALLENGES } from './challenges';
import { writeLink } from '../../scenario/link';
import { LESSONS, WALKS } from '../lessons/catalogue';
import { addressOf } from '../lessons/outlines';
import { Prose } from '../lessons/Prose';

export function Ready(): ReactNode {
  return (
    <>
      <Prose text={text} />
      <h2>Challenges that are ready to set</h2>
      <ul>
        {CHALLENGES.map((challenge) => (
          <li key={challenge.name}>
            <a href={writeLink({ ...challenge.start, challenge })}>{challenge.title}</a> (
            <code>{challenge.name}</code>). {challenge.goals.map((goal) => partsOfGoal(goal)[0]).join('. ')}.
          </li>
        ))}
      </ul>
      <h2>Every lesson, three ways</h2>
      <ul>
        {[...LESSONS, ...WALKS].map((lesson) => (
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
