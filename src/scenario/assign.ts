/** Writes one setting, with the side effects that the kernel gives the write. */
import { InputError } from './input-error';
import { namesFor, requireSlot, valueIn, type Slot } from './names';
import { conform, conformed, type Part, type Scenario, type TimedEvent } from './scenario';
import { decidesOthers, isNumeric, type Value } from './settings';
import { readValue } from './values';

function readFor(scenario: Scenario, slot: Slot, given: unknown): Value {
  return readValue(slot.setting, slot.name, given, namesFor(slot.setting, scenario));
}

/** Changes the scenario in place. */
export function assign(scenario: Scenario, name: string, given: unknown): void {
  const slot = requireSlot(scenario, name);
  const { setting, owner } = slot;
  const value = readFor(scenario, slot, given);
  const changed = value !== valueIn(slot);
  owner[setting.key] = value;
  if (isNumeric(setting) && setting.twin && (changed || setting.twin.zeroed === 'always'))
    owner[setting.twin.key] = 0;
  if (!changed || !decidesOthers(setting)) return;
  if (setting.scope === 'device' || setting.scope === 'task') {
    const parts = setting.scope === 'device' ? scenario.devices : scenario.tasks;
    parts[slot.index] = conformed(scenario, setting.scope, owner as Part);
  } else conform(scenario);
}

/** A write to a setting at a moment of the run. */
export function timedWrite(scenario: Scenario, at: number, name: string, given: unknown): TimedEvent {
  const slot = requireSlot(scenario, name);
  if (!slot.setting.live) {
    throw new InputError(
      `${name} cannot change while the machine runs. Sysctls can, a device’s rate, iops, ratios and strictlimit, a group’s limits, and a task’s signal.`,
    );
  }
  return { at, type: 'set', name, value: readFor(scenario, slot, given) };
}

/** The settings as they stand at a moment of the run, after the timed writes up to then. */
export function scenarioAt(scenario: Scenario, seconds: number): Scenario {
  const due = scenario.events.filter((event) => event.type === 'set').filter((event) => event.at <= seconds);
  if (due.length === 0) return scenario;
  const later = structuredClone(scenario);
  for (const event of due) assign(later, event.name, event.value);
  return later;
}
