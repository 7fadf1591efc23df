/** Fields for a machine, for changes to it, and for the settings that students may change. */
import { useState, type ReactNode } from 'react';
import { isRecord, valueAt } from '../../../../analysis/documents/edit';
import type { Path } from '../../../../analysis/documents/finding';
import { freeName, machineOf, scalarOf, valuesAround } from '../../../../analysis/documents/starts';
import { useLastOpen } from '../../../../lab/last-open';
import { attempt } from '../../../../scenario/edit';
import { plural } from '../../../../scenario/format';
import { InputError } from '../../../../scenario/input-error';
import { checkLink, parseLink } from '../../../../scenario/link';
import { PRESETS } from '../../../../scenario/presets';
import { isPlain, listAt, textAt, useForm } from './context';
import { Field, InCode, Problems, Remove, Section, useTyped, type FieldProps } from './fields';

/** No preset has a space in its name. */
const [OWN, IN_THE_LAB, FROM_A_LINK] = ['its own', 'in the lab', 'from a link'];
const ROWS_SHOWN = 100;

function nameOfMachine(machine: unknown): string {
  return isRecord(machine)
    ? 'written in the code'
    : (PRESETS.find(({ name }) => name === machine)?.label ?? '');
}

/** An `optional` one falls back on the machine of the whole file. */
export function Machine(field: FieldProps): ReactNode {
  const { kind, data, change } = useForm();
  const { link } = useLastOpen();
  const [pasting, setPasting] = useState<{ readonly problem?: string }>();
  const { path, optional } = field;
  const isOwn = isRecord(valueAt(data, path));
  const name = isOwn ? OWN : textAt(data, path);
  const choose = (choice: string): void => {
    setPasting(choice === FROM_A_LINK ? {} : undefined);
    if (choice === IN_THE_LAB && link) change([{ path, value: machineOf(kind, link) }]);
    else if (!choice.includes(' ')) change([{ path, value: choice || undefined }]);
  };
  const paste = (address: string): void => {
    const machine = address.includes('#')
      ? attempt(() => machineOf(kind, checkLink(parseLink(address))))
      : new InputError('A link to the lab has “#/lab?” in it.');
    setPasting(machine instanceof InputError ? { problem: machine.message } : undefined);
    if (!(machine instanceof InputError)) change([{ path, value: machine }]);
  };
  return (
    <Field {...field} takesAny>
      {(id) => (
        <>
          <select
            id={id}
            value={pasting ? FROM_A_LINK : name}
            onChange={({ target }) => choose(target.value)}
          >
            {optional && <option value="">That of the whole {kind}</option>}
            {isOwn && <option value={OWN}>A machine that is written in the code</option>}
            {!isOwn && !nameOfMachine(name) && !(optional && name === '') && (
              <option value={name}>{name || 'None'}</option>
            )}
            {link && <option value={IN_THE_LAB}>The scenario in the lab</option>}
            <option value={FROM_A_LINK}>From a link to the lab…</option>
            <optgroup label="Ready-made">
              {PRESETS.map((preset) => (
                <option key={preset.name} value={preset.name}>
                  {preset.label}
                </option>
              ))}
            </optgroup>
          </select>
          {pasting && (
            <input
              aria-label="A link to the lab"
              placeholder="Paste the link"
              onChange={({ target }) => paste(target.value)}
            />
          )}
          {pasting?.problem && <p className="refusal">{pasting.problem}</p>}
          {isOwn && !pasting && <InCode path={path}>See it in the code</InCode>}
        </>
      )}
    </Field>
  );
}

function AddSetting({
  words,
  onPick,
}: {
  readonly words: string;
  readonly onPick: (name: string) => void;
}): ReactNode {
  return (
    <select className="add" aria-label={words} value="" onChange={({ target }) => onPick(target.value)}>
      <option value="">{words}…</option>
      {useForm().options.settings}
    </select>
  );
}

function Setting({ path, varies }: { readonly path: Path; readonly varies?: boolean }): ReactNode {
  const { data, change, vocabulary } = useForm();
  const [name, value] = [String(path.at(-1)), textAt(data, path)];
  const { label = name, setting } = vocabulary.settings.find((one) => one.name === name) ?? {};
  const typed = useTyped(value, (text) => change([{ path, value: scalarOf(text) }], true));
  const choices = setting?.unit === 'choice' && setting.choices.includes(value) ? setting.choices : undefined;
  const around = varies ? valuesAround(setting, value) : [];
  const vary = (): void => {
    const draws = valueAt(data, ['draw']);
    const draw = freeName(
      name
        .toLowerCase()
        .replace(/^vm\./, '')
        .replace(/[^a-z\d]+/g, '_')
        .slice(0, 28),
      Object.keys(isRecord(draws) ? draws : {}),
      '_',
    );
    change([
      { path, value: `$${draw}` },
      { path: ['draw', draw], value: around },
    ]);
  };
  const drawn = valueAt(data, ['draw', value.slice(1)]);
  const hint =
    value.startsWith('$') && Array.isArray(drawn) && drawn.length < 10
      ? `Each student gets one of ${drawn.filter(isPlain).join(', ')}.`
      : undefined;
  return (
    <div className="setting-row" title={setting?.help} data-tall={setting?.unit === 'script'}>
      <Field label={label} path={path} hint={hint}>
        {(id) => (
          <>
            {label !== name && <code>{name}</code>}
            <div>
              {choices ? (
                <select
                  id={id}
                  value={value}
                  onChange={({ target }) => change([{ path, value: target.value }])}
                >
                  {choices.map((choice) => (
                    <option key={choice}>{choice}</option>
                  ))}
                </select>
              ) : setting?.unit === 'script' || value.includes('\n') ? (
                <textarea id={id} className="formula" spellCheck={false} {...typed} />
              ) : (
                <input id={id} className="amount" spellCheck={false} autoComplete="off" {...typed} />
              )}
              {around.length > 1 && (
                <button
                  aria-label={`Vary ${name} from student to student`}
                  title="Give each student a value of their own"
                  onClick={vary}
                >
                  Vary
                </button>
              )}
            </div>
          </>
        )}
      </Field>
      <Remove path={path} what={name} />
    </div>
  );
}

interface SettingsProps extends FieldProps {
  /** A value can be turned into a draw. */
  readonly varies?: boolean;
  /** A solution may change only what students can, so its settings are added to the list that is there. */
  readonly offeredAt?: Path;
}

export function Settings({ label, path, hint, varies, offeredAt }: SettingsProps): ReactNode {
  const { data, change, vocabulary } = useForm();
  const settings = valueAt(data, path);
  const names = Object.keys(isRecord(settings) ? settings : {});
  const add = (name: string): void => {
    const now = vocabulary.settings.find((one) => one.name === name)?.now ?? '10s';
    const offered = offeredAt ? listAt(data, offeredAt) : [];
    const offer =
      offeredAt && !offered.includes(name) ? [{ path: [...offeredAt, offered.length], value: name }] : [];
    if (!names.includes(name)) change([{ path: [...path, name], value: scalarOf(now) }, ...offer]);
  };
  return (
    <fieldset className="rows" data-path={JSON.stringify(path)}>
      <legend>{label}</legend>
      {hint && <p className="hint">{hint}</p>}
      {names.slice(0, ROWS_SHOWN).map((name) => (
        <Setting key={name} path={[...path, name]} varies={varies} />
      ))}
      <Problems path={path} within={Array.isArray(settings)} />
      {Array.isArray(settings) ? (
        <InCode path={path}>There are several: edit them in the code</InCode>
      ) : (
        <AddSetting words="Change a setting" onPick={add} />
      )}
    </fieldset>
  );
}

export function SettingNames({ label, path }: FieldProps): ReactNode {
  const { data, change, vocabulary } = useForm();
  const names = listAt(data, path);
  const add = (value: string): void => {
    if (!names.includes(value)) change([{ path: [...path, names.length], value }]);
  };
  return (
    <fieldset className="rows" data-path={JSON.stringify(path)}>
      <legend>{label}</legend>
      {names.slice(0, ROWS_SHOWN).map((_, index) => {
        const name = textAt(names, [index]);
        return (
          <div key={index} className="setting-row">
            <p>
              {vocabulary.settings.find((one) => one.name === name)?.label} <code>{name}</code>
            </p>
            <Remove path={[...path, index]} what={`the control ${name}`} />
          </div>
        );
      })}
      <Problems path={path} within />
      <AddSetting words="Offer a setting" onPick={add} />
    </fieldset>
  );
}

/** The machine of a step or a part, and its changes. */
export function MachineSection({ path }: { readonly path: Path }): ReactNode {
  const { kind, data } = useForm();
  const set = valueAt(data, [...path, 'set']);
  const changes = Object.keys(isRecord(set) ? set : {}).length;
  const name = nameOfMachine(valueAt(data, [...path, 'machine']) ?? valueAt(data, ['machine']));
  return (
    <Section
      title="Machine"
      gist={name + (changes > 0 ? `, ${plural(changes, 'change')}` : '')}
      path={path}
      keys={['machine', 'set']}
      open={path.length === 0}
    >
      <Machine label="Start from" path={[...path, 'machine']} optional={path.length > 0} />
      <Settings label="Changes to it" path={[...path, 'set']} varies={kind === 'assignment'} />
    </Section>
  );
}
