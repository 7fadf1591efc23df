/** A challenge: a scenario to start from, goals to meet, and the settings that may change. */
import { requireAtMost } from './check';
import type { Change, Recipe } from './changes';
import { InputError } from './input-error';
import { requireSlot } from './names';
import type { Scenario } from './scenario';

export interface Challenge {
  readonly start: Recipe;
  readonly brief: string;
  /** As analysis/goals.ts reads them. */
  readonly goals: readonly string[];
  readonly open: readonly string[];
}

export const CHALLENGE_KEYS = ['goal', 'open', 'brief'];

const GOALS_MAX = 12;
const OPEN_MAX = 24;
const TEXT_MAX = 2000;

export function checkChallenge({ brief, goals, open }: Challenge, start: Scenario): void {
  requireAtMost('goals in a challenge', goals.length, GOALS_MAX);
  requireAtMost('open settings in a challenge', open.length, OPEN_MAX);
  for (const text of [brief, ...goals])
    requireAtMost('characters in a brief or a goal', text.length, TEXT_MAX);
  if (goals.length === 0) throw new InputError('A challenge needs a goal.');
  if (open.length === 0) throw new InputError('A challenge needs a setting that may change.');
  for (const name of open) requireSlot(start, name);
}

export function challengeFrom(start: Recipe, pairs: readonly Change[]): Challenge | undefined {
  const all = (key: string): string[] => pairs.filter(({ name }) => name === key).map(({ value }) => value);
  if (!CHALLENGE_KEYS.some((key) => all(key).length > 0)) return undefined;
  const open = [...new Set(all('open').flatMap((names) => names.split(/[\s,]+/)))].filter(Boolean);
  return { start, brief: all('brief').join('\n'), goals: all('goal'), open };
}

export const pairsOfChallenge = ({ brief, goals, open }: Challenge): Change[] => [
  ...(brief ? [{ name: 'brief', value: brief }] : []),
  ...goals.map((value) => ({ name: 'goal', value })),
  { name: 'open', value: open.join(',') },
];
