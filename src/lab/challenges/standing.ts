/** What a challenge's page says of a student's run. It foretells the mark that `grade` will give the link. */
import type { Results } from '../../analysis/formula';
import { judgeGoal, lockedChanges, type Goal } from '../../analysis/goals';
import { requireKnownNames } from '../../analysis/grading';
import { isSealBroken, type Challenge } from '../../scenario/challenge';

export interface Standing {
  /** None are judged where `grade` would not run the link. */
  readonly goals: readonly Goal[];
  readonly words: string;
}

/** Throws if a goal cannot be read. */
export function standingOf(
  challenge: Challenge,
  start: Required<Results>,
  own: Results,
  finished: boolean,
): Standing {
  const goals = challenge.goals.map((goal) =>
    judgeGoal(goal, (name) => (name === '' ? own : name === 'start' ? start : undefined)),
  );
  for (const goal of challenge.goals) requireKnownNames(goal, start);
  if (isSealBroken(challenge))
    return {
      goals: [],
      words:
        'This link has been edited or damaged since the challenge was set, so it cannot be judged here. Start again from the link that you were given.',
    };
  const locked = lockedChanges(challenge, own.scenario);
  if (locked.length > 0)
    return { goals: [], words: `This will not pass: ${locked.join(', ')} may not be changed.` };
  if (!finished) return { goals: [], words: 'This will not pass: the run stopped before its end.' };
  const met = goals.filter((goal) => goal.met).length;
  const doubted = challenge.afterthoughts?.join(', ');
  if (met < goals.length) return { goals, words: `${met} of ${goals.length} goals met.` };
  return {
    goals,
    words: doubted
      ? `This passes only if the link that you were given also sets ${doubted}.`
      : 'All goals are met.',
  };
}
