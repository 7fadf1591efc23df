import type { ReactNode } from 'react';
import { slotsOf } from '../../scenario/names';
import type { Scenario } from '../../scenario/scenario';

const TASKS_LISTED = 16;

interface Props {
  readonly legend: string;
  readonly scenario: Scenario;
  /** These have a box to tick, and the rest are in a menu. */
  readonly offered: readonly string[];
  readonly chosen: readonly string[];
  readonly onChange: (chosen: string[]) => void;
}

export const toggled = <T,>(list: readonly T[], item: T): T[] =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];

export function SettingPicker({ legend, scenario, offered, chosen, onChange }: Props): ReactNode {
  const listed = [...new Set([...offered, ...chosen])];
  return (
    <fieldset>
      <legend>{legend}</legend>
      {listed.map((name) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={chosen.includes(name)}
            onChange={() => onChange(toggled(chosen, name))}
          />
          <code>{name}</code>
        </label>
      ))}
      <select
        aria-label={`${legend}: add another`}
        value=""
        onChange={({ target }) => onChange([...chosen, target.value])}
      >
        <option value="">Add another…</option>
        {slotsOf({ ...scenario, tasks: scenario.tasks.slice(0, TASKS_LISTED) })
          .filter(({ name }) => !listed.includes(name))
          .map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
      </select>
    </fieldset>
  );
}
