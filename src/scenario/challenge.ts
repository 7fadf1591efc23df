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
  /** The mark that `sealed` gave it, if its link has one. */
  readonly seal?: string;
  /** In a link without a seal, the settings that stand after the goals. They may have been added since it was set. */
  readonly afterthoughts?: readonly string[];
}

export const CHALLENGE_KEYS = ['goal', 'open', 'brief', 'seal'];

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

/**
 * How many changes make the start, and a checksum of those, the preset, the goals and the open settings. It is no
 * secret and stops no cheat: it lets a page tell, without the teacher's link, that a link has been edited.
 * Released links carry it, so it must not change.
 */
function sealOf({ start: { base, changes }, goals, open }: Challenge): string {
  const words = [
    typeof base === 'string' ? base : '',
    ...changes.flatMap(({ name, value }) => [name, value]),
    ...goals,
    ...open,
  ];
  const sum = new TextEncoder()
    .encode(words.join('\n'))
    .reduce((before, byte) => (Math.imul(before, 31) + byte) >>> 0, 0);
  return `${changes.length}-${sum.toString(36)}`;
}

export const sealed = (challenge: Challenge): Challenge => ({ ...challenge, seal: sealOf(challenge) });

export const isSealBroken = (challenge: Challenge): boolean =>
  challenge.seal !== undefined && challenge.seal !== sealOf(challenge);

/** Changes that follow those under the seal are the student's, as if they began with `my:`. */
export function challengeFrom(start: Recipe, pairs: readonly Change[]): Challenge | undefined {
  const all = (key: string): string[] => pairs.filter(({ name }) => name === key).map(({ value }) => value);
  if (!CHALLENGE_KEYS.some((key) => all(key).length > 0)) return undefined;
  const open = [...new Set(all('open').flatMap((names) => names.split(/[\s,]+/)))].filter(Boolean);
  const challenge = { start, brief: all('brief').join('\n'), goals: all('goal'), open };
  const [seal] = all('seal');
  if (seal !== undefined) {
    const asSet = {
      ...challenge,
      seal,
      start: { ...start, changes: start.changes.slice(0, parseInt(seal)) },
    };
    return isSealBroken(asSet) ? { ...challenge, seal } : asSet;
  }
  const later = new Set(pairs.slice(pairs.findIndex(({ name }) => CHALLENGE_KEYS.includes(name))));
  const afterthoughts = start.changes.filter((change) => later.has(change)).map(({ name }) => name);
  return afterthoughts.length > 0 ? { ...challenge, afterthoughts } : challenge;
}

export const pairsOfChallenge = ({ brief, goals, open, seal }: Challenge): Change[] => [
  ...(seal === undefined ? [] : [{ name: 'seal', value: seal }]),
  ...(brief ? [{ name: 'brief', value: brief }] : []),
  ...goals.map((value) => ({ name: 'goal', value })),
  { name: 'open', value: open.join(',') },
];
