/** Which settings suit a scenario, and which three of them stand beside the stage. */
import { findSlot, type Slot } from '../../scenario/names';
import { findPreset } from '../../scenario/presets';
import type { Scenario } from '../../scenario/scenario';
import { isNumeric } from '../../scenario/settings';
import { isOff } from './consequence';

const FRONT = 3;
const MAIN_MAX = 6;

/** The preset's own sliders, after those of the kernel if that is not the preset's. */
export function mainNames(base: unknown, scenario: Scenario): readonly string[] {
  const [device, task] = [scenario.devices[0]?.name ?? '', scenario.tasks[0]?.name ?? ''];
  const preset = findPreset(base);
  if (
    preset &&
    (preset.scenario.kernel === scenario.kernel || (preset.group && preset.controls.includes('kernel')))
  )
    return preset.controls;
  const kernels = [
    'policy',
    'vm.dirty_ratio',
    'vm.dirty_bytes',
    'vfs.dirtybufthresh',
    'vfs.hidirtybuffers',
    'fs.iosize_max',
    'vm.bdflush.nfract',
    'vm.bdflush.nfract_sync',
  ];
  const own = preset?.controls ?? [
    'vm.dirty_background_ratio',
    `${device}.rate`,
    `${task}.count`,
    'machine.dirtyable',
  ];
  return [...new Set([...(preset ? ['kernel'] : []), ...kernels, ...own])]
    .filter((name) => findSlot(scenario, name))
    .slice(0, MAIN_MAX);
}

/** All the settings that suit a scenario, the best first. */
export function offeredNames(base: unknown, scenario: Scenario): string[] {
  const preset = findPreset(base);
  const own = preset?.front ?? preset?.controls ?? [];
  // Under a kernel that has them all, the sliders stay where they are.
  const front = own.every((name) => findSlot(scenario, name)) ? own : [];
  return [...new Set([...front, ...mainNames(base, scenario), ...(preset?.furtherControls ?? [])])];
}

const twinOf = ({ setting }: Slot): string | undefined =>
  isNumeric(setting) ? setting.twin?.key : undefined;
const alike = (a: Slot, b: Slot): boolean => a.name === b.name || twinOf(a) === b.name;

/**
 * The first three of those `offered`, where twins count as one and the kernel has its own picker. A setting that has
 * been brought up takes the place of its twin, or else of one from the end.
 */
export function frontSlots(
  scenario: Scenario,
  offered: readonly string[],
  pinned: readonly string[] = [],
): Slot[] {
  const firstThree = (names: readonly string[]): Slot[] =>
    names
      .flatMap((name) => (name === 'kernel' ? [] : (findSlot(scenario, name) ?? [])))
      // A limit in bytes can show what its twin comes to, but a ratio that is off would only show 0.
      .map(
        (slot) =>
          (slot.setting.unit === 'percent' && isOff(slot) && findSlot(scenario, twinOf(slot) ?? '')) || slot,
      )
      .filter((slot, at, all) => all.findIndex((other) => alike(other, slot)) === at)
      .slice(0, FRONT);
  const [usual, raised] = [firstThree(offered), firstThree(pinned)];
  const added = raised.filter((slot) => !usual.some((other) => alike(other, slot))).reverse();
  const spare = usual.filter((slot) => !raised.some((other) => alike(other, slot)));
  const leaving = spare.slice(FRONT - raised.length);
  return [
    ...usual
      .filter((slot) => !leaving.includes(slot))
      .map((slot) => raised.find((other) => alike(other, slot)) ?? slot),
    ...added,
  ];
}
