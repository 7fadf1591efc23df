/** Goals, which a lesson's tasks and a teacher's challenges share, and the marking of a challenge. */
import type { Challenge } from '../scenario/challenge';
import { changesBetween } from '../scenario/changes';
import { scenarioOf } from '../scenario/link';
import type { Scenario } from '../scenario/scenario';
import { isNumeric, settingsIn } from '../scenario/settings';
import { differences } from './comparison';
import { RELATIONS, judge, type Runs, type Verdict } from './formula';
import { formatPair, formatQuantity } from './metric-format';

export interface Goal extends Verdict {
  readonly label: string;
}

/** A goal is a condition, or "Words for it | condition". */
export function partsOfGoal(goal: string): [label: string, condition: string] {
  const bar = goal.lastIndexOf('|');
  return [goal.slice(0, bar < 0 ? undefined : bar).trim(), goal.slice(bar + 1).trim()];
}

export function judgeGoal(goal: string, runs: Runs): Goal {
  const [label, condition] = partsOfGoal(goal);
  return { label, ...judge(condition, runs) };
}

const RELATION_WORDS: Record<string, string> = {
  '<': 'less than ',
  '<=': 'at most ',
  '>': 'more than ',
  '>=': 'at least ',
  '~': 'about ',
};

/** "12 s; needs at most 5 s". It has as many digits as it takes for the figures to bear out the verdict. */
export function progressOf(
  { met, left, relation, right }: Verdict,
  lacking = 'not measured in this run',
): string {
  const [reached, needed] = [left, right].every(({ value }) => Number.isFinite(value))
    ? formatPair(left, right, (a, b) => RELATIONS[relation]?.(a, b) === met)
    : [Number.isNaN(left.value) ? lacking : formatQuantity(left), formatQuantity(right)];
  return `${reached}; needs ${RELATION_WORDS[relation] ?? ''}${needed}`;
}

/** What a student reads under a goal. "0; needs 0" would only puzzle. */
export const detailOf = (verdict: Verdict): string =>
  verdict.met && verdict.relation === '='
    ? 'met'
    : `${Number.isFinite(verdict.left.value) ? 'now ' : ''}${progressOf(verdict, 'nothing to measure yet')}`;

/** The names of what has been changed although the challenge does not leave it open. */
export function lockedChanges({ start, open }: Challenge, handedIn: Scenario): string[] {
  const scenario = scenarioOf(start);
  const lockedAmong = (
    changed: readonly { name: string }[],
    free: readonly (string | undefined)[],
  ): string[] => changed.map(({ name }) => name).filter((name) => name !== 'title' && !free.includes(name));
  const changes = changesBetween(scenario, handedIn);
  if (changes) return lockedAmong(changes, open);
  // Parts or events differ. A sysctl that an open one zeroes is not to blame.
  const twins = settingsIn('sysctl')
    .filter(isNumeric)
    .map(({ key, twin }) => (open.includes(key) ? twin?.key : undefined));
  const locked = lockedAmong(differences(scenario, handedIn), [...open, ...twins]);
  return locked.length > 0 ? locked : ['the devices, tasks or events'];
}
