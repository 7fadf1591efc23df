/** The sliders that a scenario opens with, its timed events, and every other setting on request. */
import { useMemo, useState, type ReactNode } from 'react';
import { useLab, useLabState, useLive } from '../hooks';
import { nowIn, type LabState, type LiveState } from '../state';
import { scenarioAt } from '../../scenario/assign';
import { attempt } from '../../scenario/edit';
import { formatSeconds } from '../../scenario/format';
import { InputError } from '../../scenario/input-error';
import { findSlot, slotsOf, type Slot } from '../../scenario/names';
import { findPreset } from '../../scenario/presets';
import { writeValue } from '../../scenario/values';
import { mainNames, useControl } from './Sliders';

const PARTS_LISTED = 64;

/** In "change it now" mode the sliders show the values at the playhead: those of the last event due. */
const lastEventDue = (live: LiveState, { scenario, changeNow, run }: LabState): number =>
  changeNow ? (scenario.events.findLast((event) => event.at <= nowIn(run, live) / 1e9)?.at ?? -1) : -1;

function groupOf({ setting, owner }: Slot): string {
  return setting.scope === 'device' || setting.scope === 'task'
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
      {open && children()}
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

export function Settings({ children }: { readonly children: ReactNode }): ReactNode {
  const { editor, store } = useLab();
  const recipe = useLabState((state) => state.recipe);
  const whole = useLabState((state) => state.scenario);
  const changeNow = useLabState((state) => state.changeNow);
  const due = useLive(lastEventDue, 200);
  const scenario = useMemo(() => scenarioAt(whole, due), [whole, due]);
  const control = useControl(scenario);
  const pinned = useLabState((state) => state.pinned);
  const main = [...new Set([...pinned, ...mainNames(recipe.base, scenario)])].flatMap(
    (name) => findSlot(scenario, name) ?? [],
  );
  const further = (findPreset(recipe.base)?.furtherControls ?? [])
    .flatMap((name) => findSlot(scenario, name) ?? [])
    .filter(({ name }) => !main.some((slot) => slot.name === name));
  const others = useMemo(
    () => slotsOf({ ...scenario, tasks: scenario.tasks.slice(0, PARTS_LISTED) }),
    [scenario],
  ).filter(({ name }) => ![...main, ...further].some((slot) => slot.name === name));

  return (
    <aside className="settings" aria-label="Settings">
      <header>
        <h2>Settings</h2>
        <label title="Off, a slider re-runs the scenario from the start. On, it changes the value at the playhead, as sysctl -w would.">
          <input
            type="checkbox"
            checked={changeNow}
            onChange={(event) => store.setState({ changeNow: event.target.checked })}
          />{' '}
          Change it now
        </label>
        <button className="quiet" disabled={recipe.changes.length === 0} onClick={() => editor.reset()}>
          Reset
        </button>
      </header>
      <div className="main-settings">{main.map(control)}</div>
      <TimedEvents />
      {children}
      <section className="more-settings">
        <h2>More settings</h2>
        {further.map(control)}
        {[...new Set(others.map(groupOf))].map((title) => (
          <Group key={title} title={title}>
            {() => others.filter((slot) => groupOf(slot) === title).map(control)}
          </Group>
        ))}
        {scenario.tasks.length > PARTS_LISTED && (
          <p className="consequence">Only the first {PARTS_LISTED} tasks are listed.</p>
        )}
      </section>
    </aside>
  );
}
