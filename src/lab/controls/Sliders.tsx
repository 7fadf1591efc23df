/** A few chosen settings, each with what its value comes to on this machine. */
import type { ReactNode } from 'react';
import { useLabState, useLive } from '../hooks';
import type { LabState, LiveState } from '../state';
import { currentScene } from '../state';
import { baseOf } from '../../scenario/link';
import { findSlot, valueIn, type Slot } from '../../scenario/names';
import type { Scenario } from '../../scenario/scenario';
import { isNumeric } from '../../scenario/settings';
import { factsOf, type Facts } from './consequence';
import { SettingControl } from './SettingControl';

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
