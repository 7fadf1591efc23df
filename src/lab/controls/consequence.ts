/** What a setting's value comes to on this machine. Thresholds are the engine's own, at the playhead. */
import { hasStrictDevice, type Scene } from '../../picture/scene';
import { valueIn, type Slot } from '../../scenario/names';
import { lastingRateOf, partsOf } from '../../scenario/parts';
import type { Facts, Slider } from '../../scenario/parts/declaration';
import type { Scenario } from '../../scenario/scenario';
import { genericName, isNumeric } from '../../scenario/settings';

export type { Facts };

export function factsOf(scene: Scene): Facts | undefined {
  const { marks, devices } = scene;
  const { limit, freerun, background } = marks;
  return limit === undefined || freerun === undefined || background === undefined
    ? undefined
    : { limit, freerun, background, device: devices[0]?.settings.name ?? '', strict: hasStrictDevice(scene) };
}

/** Whether a ratio or its twin in bytes is the one not in use. */
export function isOff({ setting, owner }: Slot): boolean {
  if (!isNumeric(setting) || !setting.twin || owner[setting.key] !== 0) return false;
  return setting.unit === 'bytes' || owner[setting.twin.key] !== 0;
}

/** Of a choice's help, only the sentence about the value chosen, if there is one. Else the first. */
function helpFor(slot: Slot): string {
  const { help, unit } = slot.setting;
  const sentences = help.split(/(?<=\.) /);
  const about =
    unit === 'choice' ? sentences.filter((text) => text.includes(`\`${String(valueIn(slot))}\``)) : [];
  return (about[0] ?? sentences[0] ?? help).replaceAll('`', '');
}

/** What the most particular part says of it. A device's setting is no business of other devices. */
function declaredFor(slot: Slot, setup: Scenario, facts: Facts | undefined): string | undefined {
  const { setting, owner, index } = slot;
  const devices = setting.scope === 'device' ? setup.devices.slice(index, index + 1) : setup.devices;
  const declared = partsOf({ ...setup, devices })
    .all('consequences')
    .map((own) => own[genericName(setting)])
    .find(Boolean);
  const lastingRate: Slider['lastingRate'] = (wanted) =>
    lastingRateOf(setup.devices.find(({ name }) => name === wanted) ?? {});
  return typeof declared === 'function'
    ? declared({ value: Number(valueIn(slot)), owner, setup, facts, lastingRate })
    : declared?.[String(valueIn(slot))];
}

export function consequenceOf(slot: Slot, scenario: Scenario, facts: Facts | undefined): string {
  const { zero, twin } = isNumeric(slot.setting) ? slot.setting : {};
  if (twin && isOff(slot)) return `Off: ${twin.key} is in charge`;
  return (
    declaredFor(slot, scenario, facts) ?? (zero && valueIn(slot) === 0 ? `0 means “${zero}”` : helpFor(slot))
  );
}
