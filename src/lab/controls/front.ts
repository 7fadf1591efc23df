/** Which three settings stand beside the stage. */
import { findSlot, type Slot } from '../../scenario/names';
import type { Scenario } from '../../scenario/scenario';
import { isNumeric } from '../../scenario/settings';
import { isOff } from './consequence';

const FRONT = 3;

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
