/** The links that a "why" chain is made of, and the settings that they lead to. */
import { groupOf } from '../../scenario/groups';
import { findSlot, valueIn } from '../../scenario/names';
import type { Cause } from '../actor';
import type { Glyph } from '../draw/glyphs';
import type { Selection } from '../frame';
import type { DeviceScene, Scene } from '../scene';
import type { Sentence } from './sentence';

export interface Reason {
  readonly glyph: Glyph;
  readonly text: Sentence;
  readonly note?: string;
  /** The dotted name of the setting that governs it. */
  readonly setting?: string;
  /** The engine's rule that it puts into words. */
  readonly rule?: Cause['rule'];
  /** If it is the heart of the matter: the same without figures, to follow "because" in the caption. */
  readonly gist?: Sentence;
  /** What can be inspected in its turn. */
  readonly more?: Selection;
}

export interface Why {
  readonly question: string;
  readonly reasons: readonly Reason[];
}

/**
 * Of some settings' names, the first that is in use in this scenario, or else the first that it has at all.
 * `DEVICE.`, `TASK.` and `GROUP.` stand for those given. The group is the task's, unless another is named.
 */
export function settingAmong(
  { run: { scenario } }: Scene,
  names: readonly string[],
  device?: DeviceScene,
  task = -1,
  group = groupOf(scenario, scenario.tasks[task])?.name,
): string | undefined {
  const owners: Partial<Record<string, string>> = {
    DEVICE: device?.settings.name,
    GROUP: group,
    TASK: scenario.tasks[task]?.name,
  };
  const slots = names.flatMap(
    (name) =>
      findSlot(
        scenario,
        name.replace(/^(DEVICE|GROUP|TASK)/, (owner) => owners[owner] ?? owner),
      ) ?? [],
  );
  return (slots.find((slot) => Boolean(valueIn(slot))) ?? slots[0])?.name;
}
