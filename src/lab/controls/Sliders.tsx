/** A few chosen settings, each with what its value comes to on this machine. */
import type { ReactNode } from 'react';
import { useLabState, useLive } from '../hooks';
import type { LabState, LiveState } from '../state';
import { currentScene } from '../state';
import { baseOf } from '../../scenario/link';
import { findSlot, valueIn, type Slot } from '../../scenario/names';
import { findPreset } from '../../scenario/presets';
import type { Scenario } from '../../scenario/scenario';
import { isNumeric } from '../../scenario/settings';
import { factsOf, type Facts } from './consequence';
import { SettingControl } from './SettingControl';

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

/** As text, so that React sees no change while the facts stay the same. */
const factsAsText = (live: LiveState, state: LabState): string => {
  const scene = currentScene(live, state);
  return JSON.stringify((scene && factsOf(scene)) ?? null);
};

export function useControl(scenario: Scenario): (slot: Slot) => ReactNode {
  const base = useLabState(({ recipe }) => baseOf(recipe));
  const facts = (JSON.parse(useLive(factsAsText, 500)) as Facts | null) ?? undefined;
  return (slot) => {
    const original = findSlot(base, slot.name);
    const usual =
      slot.setting.scope === 'sysctl' && isNumeric(slot.setting) && (!original || slot.name.startsWith('vm.'))
        ? slot.setting.default
        : original && valueIn(original);
    return <SettingControl key={slot.name} slot={slot} scenario={scenario} facts={facts} usual={usual} />;
  };
}

/** Those that the scenario lacks at present are left out. */
export function Sliders({ names }: { readonly names: readonly string[] }): ReactNode {
  const scenario = useLabState((state) => state.scenario);
  const control = useControl(scenario);
  const slots = names.flatMap((name) => findSlot(scenario, name) ?? []);
  return slots.length > 0 && <div className="sliders">{slots.map(control)}</div>;
}
