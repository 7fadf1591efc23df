/** One setting: its plain label, its real name, a way to change it, and what the value comes to. */
import { useEffect, useId, useMemo, useRef, useState, type ReactNode } from 'react';
import { useLab, useLabState } from '../hooks';
import { attempt, changesKind } from '../../scenario/edit';
import { formatSeconds } from '../../scenario/format';
import { InputError } from '../../scenario/input-error';
import { findSlot, namesFor, valueIn, type Slot } from '../../scenario/names';
import type { Scenario } from '../../scenario/scenario';
import { isNamedScope, isNumeric, type NumberSetting, type Value } from '../../scenario/settings';
import { writeQuantity } from '../../scenario/units';
import { consequenceOf, isOff, type Facts } from './consequence';
import { changesNow } from '../state';
import { useRaised } from './bring-up';
import { Range } from './Range';
import { spoken, unspoken } from './spoken';
import { ScriptEntry } from './ScriptEntry';
import { SetAside } from './SetAside';
import { nearestStop, stopsFor } from './stops';

interface Props {
  readonly slot: Slot;
  readonly scenario: Scenario;
  readonly facts?: Facts;
  /** The kernel's default for a sysctl, and otherwise what the scenario began with. */
  readonly usual?: Value;
}

/** Makes a change, and shows why if it is refused. Returns whether it was accepted. */
type Submit = (how: 'drag' | 'set', text: string) => boolean;

/** A limit in bytes whose twin is in charge stands at the amount that the twin comes to. */
function standingAt(slot: Slot, facts: Facts | undefined): number {
  if (!isOff(slot) || slot.setting.unit !== 'bytes' || !facts) return Number(valueIn(slot));
  return slot.setting.key.includes('background') ? facts.background : facts.limit;
}

function Entry({
  slot,
  setting,
  submit,
  noteId,
  value,
}: {
  value: number;
  slot: Slot;
  setting: NumberSetting;
  submit: Submit;
  noteId: string;
}): ReactNode {
  // What was typed stays until it is accepted, or until the value changes by other means.
  const [draft, setDraft] = useState<{ text: string; over: number; refused?: boolean }>();
  const typed = draft?.over === value ? draft : undefined;
  const commit = (): void => {
    if (typed) setDraft(submit('set', unspoken(typed.text)) ? undefined : { ...typed, refused: true });
  };
  return (
    <input
      className="entry"
      aria-label={`${slot.name}, typed`}
      aria-describedby={noteId}
      aria-invalid={typed?.refused}
      spellCheck={false}
      autoComplete="off"
      value={typed?.text ?? spoken(setting, value)}
      onChange={(event) => setDraft({ text: event.target.value, over: value })}
      onFocus={(event) => event.target.select()}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === 'Enter') commit();
        if (event.key === 'Escape') setDraft(undefined);
      }}
    />
  );
}

function Slider({
  slot,
  setting,
  facts,
  usual,
  submit,
  id,
}: Props & { setting: NumberSetting; submit: Submit; id: string }): ReactNode {
  const { editor } = useLab();
  const input = useRef<HTMLInputElement>(null);
  const marked = setting.twin && usual === 0 && setting.unit === 'bytes' ? undefined : usual;
  const stops = useMemo(
    () => stopsFor(setting, marked === undefined ? [] : [Number(marked)]),
    [setting, marked],
  );
  const value = standingAt(slot, facts);
  useEffect(() => {
    const element = input.current;
    const release = (): void => editor.release();
    // React's onChange fires at every move. The native event fires when the thumb is let go.
    element?.addEventListener('change', release);
    return () => element?.removeEventListener('change', release);
  }, [editor]);
  return (
    <Range
      ref={input}
      id={id}
      stops={stops.length}
      position={nearestStop(stops, value)}
      usual={
        marked === undefined
          ? undefined
          : { position: nearestStop(stops, Number(marked)), title: `Default: ${spoken(setting, marked)}` }
      }
      aria-valuetext={spoken(setting, value)}
      onMove={(position) => submit('drag', writeQuantity(setting.unit, stops[position] ?? setting.default))}
      onPointerUp={() => editor.release()}
    />
  );
}

export function SettingControl(props: Props): ReactNode {
  const { slot, scenario, facts } = props;
  const { name, setting } = slot;
  const { editor, store } = useLab();
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  useRaised(name, box);
  const edits = useLabState((state) => state.recipe);
  const now = useLabState(changesNow);
  const changedAt = useLabState((state) =>
    state.changeNow
      ? undefined
      : state.scenario.events.find((event) => event.type === 'set' && event.name === name)?.at,
  );
  const [refusal, setRefusal] = useState<{ message: string; during: object }>();
  const submit: Submit = (how, text) => {
    const result = attempt(() => editor[how](name, text));
    setRefusal(
      result instanceof InputError ? { message: result.message, during: store.getState().recipe } : undefined,
    );
    return !(result instanceof InputError);
  };
  const touch = (): void => store.setState({ touched: name });
  const leave = (): void =>
    store.setState((state) => (state.touched === name ? { touched: undefined } : state));
  const refused = refusal?.during === edits ? refusal.message : undefined;
  const twin = isNumeric(setting) && isOff(slot) ? findSlot(scenario, setting.twin?.key ?? '') : undefined;
  const choices = setting.unit === 'choice' ? setting.choices : namesFor(setting, scenario);
  return (
    <div
      ref={box}
      className="setting"
      data-setting={name}
      onPointerEnter={touch}
      onPointerLeave={leave}
      onFocus={touch}
      onBlur={leave}
    >
      <label htmlFor={id} title={setting.help.replaceAll('`', '')}>
        <span>
          {isNamedScope(setting.scope)
            ? `${String(slot.owner.name)}: ${setting.label.replace(/^[A-Z](?![A-Z/])/, (letter) => letter.toLowerCase())}`
            : setting.label}
        </span>{' '}
        <code title={setting.knownAs && `Known as ${setting.knownAs}`}>{name}</code>
      </label>
      {isNumeric(setting) ? (
        <>
          <Entry
            slot={slot}
            setting={setting}
            submit={submit}
            noteId={`${id}-note`}
            value={standingAt(slot, facts)}
          />
          <Slider {...props} setting={setting} submit={submit} id={id} />
        </>
      ) : setting.unit === 'script' ? (
        <ScriptEntry
          id={id}
          text={String(valueIn(slot))}
          noteId={`${id}-note`}
          submit={(text) => submit('set', text)}
        />
      ) : setting.unit === 'switch' ? (
        <input
          id={id}
          type="checkbox"
          checked={valueIn(slot) === true}
          onChange={(event) => submit('set', String(Number(event.target.checked)))}
        />
      ) : (
        <select id={id} value={String(valueIn(slot))} onChange={(event) => submit('set', event.target.value)}>
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {spoken(setting, choice)}
            </option>
          ))}
        </select>
      )}
      <p
        id={`${id}-note`}
        className={refused ? 'refusal' : 'consequence'}
        role={refused ? 'alert' : undefined}
      >
        {refused ??
          (twin
            ? `Now set by ${twin.name}: ${spoken(twin.setting, valueIn(twin))}`
            : consequenceOf(slot, scenario, facts))}
        {!refused && setting.fittedTo && <em> · its default is fitted to {setting.fittedTo}</em>}
        {!refused && now && <em> · applies {setting.live ? 'at the playhead' : 'from the start'}</em>}
        {!refused && changedAt !== undefined && <em> · changed at {formatSeconds(changedAt)}</em>}
      </p>
      {changesKind(slot) && <SetAside name={name} />}
    </div>
  );
}
