import type { ReactNode } from 'react';
import { detailOf, type Goal } from '../../analysis/goals';

interface Props {
  readonly goals: readonly Goal[];
  /** The run that decides them is still being played. */
  readonly pending?: boolean;
}

/** Goals that tick themselves off. */
export function Goals({ goals, pending }: Props): ReactNode {
  return (
    <ul className="goals" aria-label="Goals">
      {goals.map((goal, index) => (
        <li key={index} data-met={!pending && goal.met}>
          <i role="img" aria-label={pending ? 'Not yet known' : goal.met ? 'Met' : 'Not met'} />
          <p>
            {goal.label}
            <small>{pending ? 'known at the end of the run' : detailOf(goal)}</small>
          </p>
        </li>
      ))}
    </ul>
  );
}
