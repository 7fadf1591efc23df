import type { ReactNode } from 'react';
import { progressOf, type Goal } from '../../analysis/goals';

/** Goals that tick themselves off. */
export function Goals({ goals }: { readonly goals: readonly Goal[] }): ReactNode {
  return (
    <ul className="goals" aria-label="Goals">
      {goals.map((goal, index) => (
        <li key={index} data-met={goal.met}>
          <i role="img" aria-label={goal.met ? 'Met' : 'Not met'} />
          <p>
            {goal.label}
            <small>{progressOf(goal)}</small>
          </p>
        </li>
      ))}
    </ul>
  );
}
