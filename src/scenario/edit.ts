/** Edits to a recipe that keep it as short as it can be. */
import { applyChanges, kernelFirst, leadTo, meaningful, type Change } from './changes';
import { InputError } from './input-error';
import { LIMITS } from './limits';
import { baseOf, parseLink, recipeFor, scenarioOf, type Link, type Recipe } from './link';
import { findSlot } from './names';
import { DEFAULT_PRESET, findPreset } from './presets';
import { sameScenario, type Scenario, type TimedEvent } from './scenario';
import { decidesOthers, isNumeric, SETTINGS } from './settings';

const DECIDING_KEYS = SETTINGS.filter(decidesOthers).map(({ key }) => key);

export function attempt<T>(action: () => T): T | InputError {
  try {
    return action();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** As many of the changes as the base accepts, taken from the left. */
function acceptable({ base, changes }: Recipe): Recipe {
  const kept: Change[] = [];
  for (const change of kernelFirst(changes).slice(0, 200)) {
    if (!(attempt(() => scenarioOf({ base, changes: [...kept, change] })) instanceof InputError))
      kept.push(change);
  }
  return { base, changes: kept };
}

/** Whether it chooses the kernel or a part's type, and so which settings there are. */
export const changesKind = ({ name }: Pick<Change, 'name'>): boolean =>
  DECIDING_KEYS.includes(name.slice(name.indexOf('.') + 1));

/** Adds a change, and drops earlier ones that it makes pointless. Throws if it is refused. */
export function withChange(recipe: Recipe, change: Change): Recipe {
  const base = baseOf(recipe);
  const timed = change.name.includes('@');
  let changes = [...recipe.changes.filter(({ name }) => !timed || name !== change.name), change];
  // Another kernel, or another type of part, lacks some settings. Changes to those go with them.
  if (changesKind(change)) {
    applyChanges({ ...scenarioOf(recipe), events: base.events }, [change]);
    const others = recipe.changes.filter(({ name }) => name !== change.name);
    changes = meaningful(base, [change, ...others]);
  }
  const target = scenarioOf({ base: recipe.base, changes });
  const setting = findSlot(target, change.name)?.setting;
  const related = [change.name, setting && isNumeric(setting) ? setting.twin?.key : undefined];
  const unrelated = changes.filter(({ name }) => !related.includes(name));
  const shorter = [unrelated, [...unrelated, change]].find((candidate) => leadTo(base, candidate, target));
  return { base: recipe.base, changes: shorter ?? changes };
}

export function withoutEvent(recipe: Recipe, event: TimedEvent): Recipe {
  const scenario = scenarioOf(recipe);
  const index = scenario.events.findIndex((other) => JSON.stringify(other) === JSON.stringify(event));
  const target: Scenario = { ...scenario, events: scenario.events.filter((_, at) => at !== index) };
  const shorter = recipe.changes
    .filter(({ name }) => name === 'power_cut' || name.includes('@'))
    .map((change) => recipe.changes.filter((other) => other !== change))
    .find((changes) => leadTo(baseOf(recipe), changes, target));
  return shorter ? { base: recipe.base, changes: shorter } : recipeFor(target);
}

/** Each try of a change copies every task, so a large scenario gets fewer tries. */
function salvaged({ base, changes }: Recipe): Recipe {
  const { tasks } = baseOf({ base, changes });
  return acceptable({ base, changes: changes.slice(0, Math.ceil((2 * LIMITS.tasks) / (tasks.length + 1))) });
}

/** What can be opened in place of a link that was refused. */
export function salvage(address: string): Link {
  const link = attempt(() => parseLink(address));
  if (!(link instanceof InputError))
    return {
      ...link,
      ...salvaged(link),
      reference: link.reference && salvaged(link.reference),
      challenge: undefined,
    };
  return { base: findPreset(/[?&]preset=([\w-]+)/.exec(address)?.[1])?.name ?? DEFAULT_PRESET, changes: [] };
}

export function sameBase(a: Recipe, b: Recipe): boolean {
  return typeof a.base === 'string' || typeof b.base === 'string'
    ? a.base === b.base
    : sameScenario(a.base, b.base);
}
