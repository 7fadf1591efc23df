/** The devices that a run really has: those that the scenario names, and one more for each copy that has its own. */
import { InputError } from './input-error';
import type { Part, Setup } from './setup';

const known = new WeakMap<Setup, readonly MachineDevice[]>();

export interface MachineDevice {
  /** `disk`, and `disk#2` for the second copy's. */
  readonly name: string;
  /** The same, but `disk#1` for the first of several. */
  readonly label: string;
  readonly settings: Part;
  /** Its place among the scenario's devices, or that of the one which it is like. */
  readonly original: number;
}

/** How many devices a task adds. */
export function extraDevices(task: Part): number {
  return task.own_device === true && (task.shared_file !== true || Number(task.files) > 1)
    ? Math.max(Number(task.count) - 1, 0)
    : 0;
}

export function requireOrdered(part: Part, lower: string, upper: string, when = ''): void {
  if (Number(part[lower]) > Number(part[upper]))
    throw new InputError(
      `${part.name}.${lower} (${String(part[lower])}) cannot be above ${part.name}.${upper} (${String(part[upper])})${when}.`,
    );
}

/** In the engine's order. The scenario must have been checked, and not be changed afterwards. */
export function devicesOf(scenario: Setup): readonly MachineDevice[] {
  const cached = known.get(scenario);
  if (cached) return cached;
  const named = scenario.devices.map((settings, original) => ({
    name: settings.name,
    label: settings.name,
    settings,
    original,
  }));
  const all = [...named];
  for (const task of scenario.tasks) {
    const model = named.find(({ name }) => name === task.device);
    for (let copy = 0; model && copy < extraDevices(task); copy++) {
      const number = all.filter(({ original }) => original === model.original).length + 1;
      model.label = `${model.name}#1`;
      all.push({ ...model, name: `${model.name}#${number}`, label: `${model.name}#${number}` });
    }
  }
  known.set(scenario, all);
  return all;
}
