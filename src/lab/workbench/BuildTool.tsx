/** Builds a machine: in forms, or as JSON. A refused edit leaves the last good run, and what was typed. */
import { useState, type ReactNode } from 'react';
import { SettingControl } from '../controls/SettingControl';
import { Group, TimedEvents } from '../controls/Settings';
import { Tabs } from '../widgets/Tabs';
import { useLab, useLabState } from '../hooks';
import { TEMPLATES, emptyMachine, renamed, withPart, withoutPart, type PartList } from '../../scenario/build';
import { attempt, withChange } from '../../scenario/edit';
import { plural } from '../../scenario/format';
import { InputError } from '../../scenario/input-error';
import { slotsOf, type Slot } from '../../scenario/names';
import { kernelOf } from '../../scenario/parts';
import type { Group as Named, Scenario } from '../../scenario/scenario';
import { isNamedScope, ROOT_GROUP } from '../../scenario/settings';
import { useDrafts } from './drafts';
import { scenarioIn } from './files';
import { JsonEditor } from './JsonEditor';

const PARTS_LISTED = 64;
const HEADINGS: Record<PartList, string> = { devices: 'Devices', groups: 'Groups (cgroups)', tasks: 'Tasks' };

/** Tries an edit, and gives the reason to show if it was refused. */
function useEdit(): [refusal: ReactNode, edit: (action: () => void) => boolean] {
  const { store } = useLab();
  const recipe = useLabState((state) => state.recipe);
  const [refusal, setRefusal] = useState<{ message: string; during: object }>();
  const message = refusal?.during === recipe && refusal.message;
  const edit = (action: () => void): boolean => {
    const result = attempt(action);
    setRefusal(
      result instanceof InputError ? { message: result.message, during: store.getState().recipe } : undefined,
    );
    return !(result instanceof InputError);
  };
  return [
    message && (
      <p className="refusal" role="alert">
        {message}
      </p>
    ),
    edit,
  ];
}

function TextField({
  label,
  value,
  apply,
}: {
  readonly label: string;
  readonly value: string;
  readonly apply: (text: string) => void;
}): ReactNode {
  // What was typed stays until it is accepted, or until the value changes by other means.
  const [draft, setDraft] = useState<{ text: string; over: string }>();
  const typed = draft?.over === value ? draft.text : undefined;
  const [refusal, edit] = useEdit();
  const commit = (): void => {
    if (typed !== undefined && edit(() => apply(typed))) setDraft(undefined);
  };
  return (
    <div className="fields">
      <label>
        {label}
        <input
          value={typed ?? value}
          onChange={({ target }) => setDraft({ text: target.value, over: value })}
          onBlur={commit}
          onKeyDown={({ key }) => key === 'Enter' && commit()}
        />
      </label>
      {refusal}
    </div>
  );
}

const controls = (scenario: Scenario, wanted: (slot: Slot) => boolean): ReactNode =>
  slotsOf(scenario)
    .filter(wanted)
    .map((slot) => <SettingControl key={slot.name} slot={slot} scenario={scenario} />);

/** A box to tick for each task. */
function Members({ group }: { readonly group: string }): ReactNode {
  const { editor } = useLab();
  const tasks = useLabState((state) => state.scenario.tasks);
  const [refusal, edit] = useEdit();
  return (
    <div className="buttons" role="group" aria-label={`Tasks in ${group}`}>
      {tasks.slice(0, PARTS_LISTED).map((task) => (
        <label key={task.name}>
          <input
            type="checkbox"
            checked={task.group === group}
            onChange={({ target }) =>
              edit(() => editor.set(`${task.name}.group`, target.checked ? group : ROOT_GROUP))
            }
          />{' '}
          {task.name} is in it
        </label>
      ))}
      {refusal}
    </div>
  );
}

function Parts({ list, noun }: { readonly list: PartList; readonly noun: string }): ReactNode {
  const { editor } = useLab();
  const scenario = useLabState((state) => state.scenario);
  const [refusal, edit] = useEdit();
  const [kind, setKind] = useState(Object.keys(TEMPLATES[list])[0] ?? '');
  const parts: readonly Named[] = scenario[list] ?? [];
  const summaryOf = ({ name, type, group = ROOT_GROUP }: Named): string => {
    if (type !== undefined) return `${String(type)}${group === ROOT_GROUP ? '' : `, in ${String(group)}`}`;
    const members = scenario.tasks.filter((task) => task.group === name).map((task) => task.name);
    return members.length > 3 ? plural(members.length, 'task') : members.join(', ') || 'no task is in it yet';
  };
  return (
    <section aria-label={`The ${list}`}>
      <h3>{HEADINGS[list]}</h3>
      {parts.slice(0, PARTS_LISTED).map((part, index) => (
        <div key={index} className="built-part">
          <Group title={`${part.name} (${summaryOf(part)})`}>
            {() => (
              <>
                <TextField
                  label="Name"
                  value={part.name}
                  apply={(name) => editor.rebuild(renamed(scenario, part.name, name.trim()))}
                />
                {list === 'groups' && <Members group={part.name} />}
                {controls(scenario, ({ owner }) => owner === part)}
              </>
            )}
          </Group>
          <button
            className="quiet"
            aria-label={`Remove ${part.name}`}
            onClick={() => edit(() => editor.rebuild(withoutPart(scenario, list, part.name)))}
          >
            ×
          </button>
        </div>
      ))}
      {parts.length > PARTS_LISTED && <p className="consequence">The rest are in the JSON.</p>}
      <div className="buttons">
        <select
          aria-label={`Kind of ${noun} to add`}
          value={kind}
          onChange={({ target }) => setKind(target.value)}
        >
          {Object.keys(TEMPLATES[list]).map((label) => (
            <option key={label}>{label}</option>
          ))}
        </select>
        <button
          onClick={() =>
            edit(() => editor.rebuild(withPart(scenario, list, TEMPLATES[list][kind] ?? { name: noun })))
          }
        >
          Add {noun}
        </button>
      </div>
      {refusal}
    </section>
  );
}

function NewEvent(): ReactNode {
  const { editor, store } = useLab();
  const scenario = useLabState((state) => state.scenario);
  const [refusal, edit] = useEdit();
  const [{ at, name: wanted, value }, setEvent] = useState({ at: '10s', name: 'power_cut', value: '' });
  const live = slotsOf({ ...scenario, tasks: scenario.tasks.slice(0, PARTS_LISTED) }).filter(
    ({ setting }) => setting.live,
  );
  const name = live.some((slot) => slot.name === wanted) ? wanted : 'power_cut';
  const change = name === 'power_cut' ? { name, value: at } : { name: `${name}@${at}`, value };
  return (
    <form
      className="fields event"
      onSubmit={(event) => {
        event.preventDefault();
        edit(() => editor.replace(withChange(store.getState().recipe, change)));
      }}
    >
      <label>
        At
        <input value={at} onChange={({ target }) => setEvent({ at: target.value, name, value })} />
      </label>
      <label>
        What
        <select
          value={name}
          onChange={({ target }) =>
            setEvent({ at, name: target.value, value: target.value.endsWith('.signal') ? 'kill' : '' })
          }
        >
          <option value="power_cut">Cut the power</option>
          {live.map((slot) => (
            <option key={slot.name}>{slot.name}</option>
          ))}
        </select>
      </label>
      {name !== 'power_cut' && (
        <label>
          Becomes
          <input value={value} onChange={({ target }) => setEvent({ at, name, value: target.value })} />
        </label>
      )}
      <button>Add event</button>
      {refusal}
    </form>
  );
}

function Forms(): ReactNode {
  const { editor } = useLab();
  const scenario = useLabState((state) => state.scenario);
  return (
    <>
      <TextField label="Title" value={scenario.title} apply={(title) => editor.set('title', title)} />
      {controls(scenario, ({ name }) => name === 'kernel' || name === 'duration')}
      <Group title="Memory, CPUs and sysctls">
        {() =>
          controls(
            scenario,
            ({ setting, name }) => !isNamedScope(setting.scope) && name !== 'kernel' && name !== 'duration',
          )
        }
      </Group>
      <Parts list="devices" noun="device" />
      <Parts list="tasks" noun="task" />
      {kernelOf(scenario).has('cgroups') && <Parts list="groups" noun="group" />}
      <h3>Timed events</h3>
      <TimedEvents />
      <NewEvent />
    </>
  );
}

export function BuildTool(): ReactNode {
  const { editor } = useLab();
  const [asJson, setAsJson] = useState(() => {
    const { json } = useDrafts.getState();
    return json !== undefined && scenarioIn(json.text) instanceof InputError;
  });
  return (
    <Tabs
      label="Edit as"
      tabs={[
        ['forms', 'Forms'],
        ['json', 'JSON and files'],
      ]}
      value={asJson ? 'json' : 'forms'}
      onChange={(way) => setAsJson(way === 'json')}
      beside={
        <button title="Back undoes this" onClick={() => editor.load(emptyMachine())}>
          Start empty
        </button>
      }
    >
      {asJson ? <JsonEditor /> : <Forms />}
    </Tabs>
  );
}
