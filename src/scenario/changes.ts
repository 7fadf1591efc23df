/** Changes to a scenario, as `--set` and links give them. */
import { assign, timedWrite } from './assign';
import { requireAtMost, settle } from './check';
import { InputError, quote } from './input-error';
import { LIMITS } from './limits';
import { findSlot, requireSlot, slotsOf, valueIn } from './names';
import { sameScenario, type Scenario } from './scenario';
import { isNumeric } from './settings';
import { writeQuantity } from './units';
import { readMoment, writeValue } from './values';

/** `name` is a setting's, or one followed by `@SECONDS` for a timed write, or `power_cut` or `title`. */
export interface Change {
  readonly name: string;
  readonly value: string;
}

/** How to speak of a script that was made from a crash program: each call's text, and the names behind its aliases. */
export interface Wording {
  readonly calls: readonly string[];
  readonly aliases: Readonly<Record<string, string>>;
}

/** How a scenario is made: a preset's name or a whole scenario, and the changes to it in order. */
export interface Recipe {
  readonly base: string | Scenario;
  readonly changes: readonly Change[];
  readonly wording?: Wording;
}

export function parseChange(text: string): Change {
  const equals = text.indexOf('=');
  if (equals < 1)
    throw new InputError(`${quote(text)} is not a setting. Write NAME=VALUE, as in vm.dirty_ratio=10.`);
  return { name: text.slice(0, equals).trim(), value: text.slice(equals + 1) };
}

export const kernelFirst = (changes: readonly Change[]): Change[] =>
  changes.toSorted((a, b) => Number(b.name === 'kernel') - Number(a.name === 'kernel'));

function applyOne(scenario: Scenario, { name, value }: Change): void {
  const at = name.indexOf('@');
  if (name === 'title') {
    requireAtMost('characters in a title', value.length, LIMITS.titleLength);
    scenario.title = value;
  } else if (name === 'power_cut') {
    // The power can only be cut once, so a later setting moves the cut.
    scenario.events = scenario.events.filter((event) => event.type !== 'power_cut');
    scenario.events.push({ at: readMoment(name, value), type: 'power_cut' });
  } else if (at >= 0) {
    const setting = name.slice(0, at);
    scenario.events.push(
      timedWrite(scenario, readMoment(`The time of ${setting}`, name.slice(at + 1)), setting, value),
    );
    requireAtMost('timed events', scenario.events.length, LIMITS.events);
  } else {
    assign(scenario, name, value);
  }
}

/** A new scenario: `kernel` first, then the rest from left to right. */
export function applyChanges(base: Scenario, changes: readonly Change[]): Scenario {
  const scenario = structuredClone(base);
  const kernel = changes.filter((change) => change.name === 'kernel');
  for (const change of kernel)
    assign(structuredClone({ ...base, devices: [], tasks: [], events: [] }), 'kernel', change.value);
  for (const change of [...kernel.slice(-1), ...changes.filter((change) => change.name !== 'kernel')])
    applyOne(scenario, change);
  return settle(scenario);
}

/** The changes that have a meaning here, `kernel` first. The limits between settings are not checked. */
export function meaningful(base: Scenario, changes: readonly Change[]): Change[] {
  const draft = structuredClone(base);
  return kernelFirst(changes).filter((change) => {
    try {
      applyOne(draft, change);
      return true;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  });
}

/** Whether the changes are accepted and give this scenario. */
export function leadTo(base: Scenario, changes: readonly Change[], target: Scenario): boolean {
  try {
    return sameScenario(applyChanges(base, changes), target);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** The changes that turn one scenario into another, or undefined if their shapes differ. */
export function changesBetween(base: Scenario, target: Scenario): Change[] | undefined {
  const shape = ({ devices, groups = [], tasks }: Scenario): string =>
    JSON.stringify([devices, groups, tasks].map((parts) => parts.map((part) => part.name)));
  if (shape(base) !== shape(target)) return undefined;
  const changes: Change[] = base.title === target.title ? [] : [{ name: 'title', value: target.title }];
  const draft = structuredClone(base);
  for (const slot of slotsOf(target)) {
    const { name, setting } = slot;
    const before = findSlot(draft, name);
    const zeroedByTwin =
      isNumeric(setting) &&
      setting.twin &&
      valueIn(slot) === 0 &&
      (setting.min > 0 || target.sysctls[setting.twin.key] !== 0);
    if (zeroedByTwin || (before && valueIn(before) === valueIn(slot))) continue;
    changes.push({ name, value: writeValue(setting, valueIn(slot)) });
    assign(draft, name, valueIn(slot));
  }
  const had = base.events.map((event) => JSON.stringify(event));
  for (const event of target.events) {
    const place = had.indexOf(JSON.stringify(event));
    if (place >= 0) had.splice(place, 1);
    else
      changes.push(
        event.type === 'power_cut'
          ? { name: 'power_cut', value: writeQuantity('seconds', event.at) }
          : {
              name: `${event.name}@${event.at}`,
              value: writeValue(requireSlot(target, event.name).setting, event.value),
            },
      );
  }
  return leadTo(base, changes, target) ? changes : undefined;
}
