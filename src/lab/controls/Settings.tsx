/** The three sliders beside the stage, and for the drawer the timed events and every other setting. */
import { useMemo, useState, type ReactNode } from 'react';
import { useLab, useLabState, useLive } from '../hooks';
import { nowIn, type LabState, type LiveState } from '../state';
import { scenarioAt } from '../../scenario/assign';
import { attempt } from '../../scenario/edit';
import { formatSeconds } from '../../scenario/format';
import { InputError } from '../../scenario/input-error';
import { findSlot, slotsOf, type Slot } from '../../scenario/names';
import { writeValue } from '../../scenario/values';
import type { Scenario } from '../../scenario/scenario';
import { isNamedScope } from '../../scenario/settings';
import { FittedDefaults } from '../tables/FittedDefaults';
import { frontSlots, offeredNames } from './front';
import { useControl } from './Sliders';

const PARTS_LISTED = 64;

/** In "change it now" mode the sliders show the values at the playhead: those of the last event due. */
const lastEventDue = (live: LiveState, { scenario, changeNow, run }: LabState): number =>
  changeNow ? (scenario.events.findLast((event) => event.at <= nowIn(run, live) / 1e9)?.at ?? -1) : -1;

function groupOf({ setting, owner }: Slot): string {
  return isNamedScope(setting.scope)
    ? `${String(owner.name)} (${setting.scope})`
    : { run: 'The run', sysctl: 'Sysctls', fs: 'The file system', machine: 'The machine' }[setting.scope];
}

export function Group({
  title,
  children,
}: {
  readonly title: string;
  readonly children: () => ReactNode;
}): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && <div className="setting-grid">{children()}</div>}
    </details>
  );
}

export function TimedEvents(): ReactNode {
  const { editor } = useLab();
  const scenario = useLabState((state) => state.scenario);
  const [refusal, setRefusal] = useState('');
  if (scenario.events.length === 0) return null;
  return (
    <ul className="events" aria-label="Timed events">
      {scenario.events.map((event, index) => {
        const slot = event.type === 'set' ? findSlot(scenario, event.name) : undefined;
        const what =
          slot && event.type === 'set'
            ? `${event.name}=${writeValue(slot.setting, event.value)}`
            : 'power cut';
        const remove = (): void => {
          const result = attempt(() => editor.removeEvent(event));
          setRefusal(result instanceof InputError ? result.message : '');
        };
        return (
          <li key={index}>
            <span>
              At {formatSeconds(event.at)}: <code>{what}</code>
            </span>
            <button className="quiet" aria-label={`Remove ${what}`} onClick={remove}>
              ×
            </button>
          </li>
        );
      })}
      {refusal && <li className="refusal">{refusal}</li>}
    </ul>
  );
}

/** The scenario as the sliders show it, the three settings beside the stage, and the others that suit it. */
function useSettings(): { scenario: Scenario; front: Slot[]; further: Slot[] } {
  const base = useLabState((state) => state.recipe.base);
  const whole = useLabState((state) => state.scenario);
  const pinned = useLabState((state) => state.pinned);
  const due = useLive(lastEventDue, 200);
  return useMemo(() => {
    const scenario = scenarioAt(whole, due);
    const offered = offeredNames(base, scenario);
    const front = frontSlots(scenario, offered, pinned);
    const further = offered
      .filter((name) => name !== 'kernel' && !front.some((slot) => slot.name === name))
      .flatMap((name) => findSlot(scenario, name) ?? []);
    return { scenario, front, further };
  }, [base, whole, pinned, due]);
}

export function FrontSliders(): ReactNode {
  const { scenario, front } = useSettings();
  return front.map(useControl(scenario));
}

export function Settings(): ReactNode {
  const { editor, store } = useLab();
  const changed = useLabState((state) => state.recipe.changes.length > 0);
  const changeNow = useLabState((state) => state.changeNow);
  const { scenario, front, further } = useSettings();
  const control = useControl(scenario);
  const others = useMemo(
    () => slotsOf({ ...scenario, tasks: scenario.tasks.slice(0, PARTS_LISTED) }),
    [scenario],
  ).filter(({ name }) => name !== 'kernel' && ![...front, ...further].some((slot) => slot.name === name));

  return (
    <>
      <div className="buttons">
        <button disabled={!changed} onClick={() => editor.reset()}>
          Reset
        </button>
        <label>
          <input
            type="checkbox"
            checked={changeNow}
            onChange={(event) => store.setState({ changeNow: event.target.checked })}
          />{' '}
          Change it now
        </label>
        <span className="consequence">
          {changeNow
            ? 'A slider changes its value at the playhead, as sysctl -w would.'
            : 'Without this, a slider runs the scenario again from the start.'}
        </span>
      </div>
      <TimedEvents />
      <div className="setting-grid">{further.map(control)}</div>
      <FittedDefaults />
      {[...new Set(others.map(groupOf))].map((title) => (
        <Group key={title} title={title}>
          {() => others.filter((slot) => groupOf(slot) === title).map(control)}
        </Group>
      ))}
      {scenario.tasks.length > PARTS_LISTED && (
        <p className="consequence">Only the first {PARTS_LISTED} tasks are listed.</p>
      )}
    </>
  );
}
