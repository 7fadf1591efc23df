/** The menu of ready-made scenarios. */
import type { ReactNode } from 'react';
import { CASES, caseOfPreset } from '../../analysis/cases';
import { useLab, useLabState } from '../../lab/hooks';
import { PRESETS, type Preset } from '../../scenario/presets';

export function PresetMenu(): ReactNode {
  const { editor } = useLab();
  const base = useLabState((state) => (typeof state.recipe.base === 'string' ? state.recipe.base : ''));
  const options = (test: (preset: Preset) => unknown): ReactNode =>
    PRESETS.filter(test).map(({ name, label }) => (
      <option key={name} value={name}>
        {label}
      </option>
    ));
  return (
    <select
      className="presets"
      aria-label="Scenario"
      value={base}
      onChange={(event) => editor.choosePreset(event.target.value)}
    >
      {base === '' && <option value="">Your own machine</option>}
      {options((preset) => !preset.recorded && !preset.group && !caseOfPreset(preset.name))}
      {[...new Set(PRESETS.flatMap(({ group }) => group ?? []))].map((group) => (
        <optgroup key={group} label={group}>
          {options((preset) => preset.group === group)}
        </optgroup>
      ))}
      {CASES.map((item) => (
        <optgroup key={item.name} label={`The case of ${item.label}`}>
          {options((preset) => caseOfPreset(preset.name) === item)}
        </optgroup>
      ))}
      {[...new Set(PRESETS.flatMap(({ recorded }) => recorded ?? []))].map((version) => (
        <optgroup key={version} label={`Beside a real Linux ${version} kernel`}>
          {options((preset) => preset.recorded === version)}
        </optgroup>
      ))}
    </select>
  );
}
