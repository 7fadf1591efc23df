/** Another kernel, or another type of part, lacks some settings. They are set aside, and return with one that has them. */
import { applyChanges, changesBetween, meaningful, type Change } from './changes';
import { attempt, changesKind, withChange } from './edit';
import { InputError } from './input-error';
import { scenarioOf, type Recipe } from './link';
import { requireSlot, valueIn } from './names';
import type { Scenario } from './scenario';

const has = (scenario: Scenario, change: Change): boolean => meaningful(scenario, [change]).length > 0;

/** Those that the scenario still has no place for. */
export const stillAside = (scenario: Scenario, aside: readonly Change[]): Change[] =>
  aside.filter((change) => !has(scenario, change));

/** What a change and its undoing would lose between them. */
function lostBy(name: string, before: Scenario, after: Scenario): Change[] {
  const value = String(valueIn(requireSlot(before, name)));
  const undone = attempt(() => applyChanges(after, [{ name, value }]));
  return (undone instanceof InputError ? undefined : changesBetween(undone, before)) ?? [];
}

/** Like withChange(), but it also keeps the list of what is set aside. */
export function withChangeKeeping(
  recipe: Recipe,
  change: Change,
  aside: readonly Change[],
): { recipe: Recipe; aside: readonly Change[] } {
  const changed = withChange(recipe, change);
  if (!changesKind(change)) return { recipe: changed, aside };
  const [before, after] = [scenarioOf(recipe), scenarioOf(changed)];
  const waiting = stillAside(before, aside);
  const returning = waiting.filter((other) => has(after, other));
  // Settings that limit each other may be acceptable only together, so all are tried at once first.
  const target = attempt(() => applyChanges(after, returning));
  const needed = target instanceof InputError ? undefined : changesBetween(after, target);
  const restored = needed
    ? { base: changed.base, changes: [...changed.changes, ...needed] }
    : returning.reduce((sofar, other) => {
        const tried = attempt(() => withChange(sofar, other));
        return tried instanceof InputError ? sofar : tried;
      }, changed);
  // Those that have returned stay on the list, since the browser's Back may take them away again.
  return { recipe: restored, aside: [...waiting, ...lostBy(change.name, before, after)] };
}
