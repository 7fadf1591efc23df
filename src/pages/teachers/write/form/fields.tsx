/** The plain fields. Each reads its value from the file, writes it back, and shows what the checks say of it. */
import { useId, useRef, useState, type ChangeEvent, type ReactNode } from 'react';
import { isRecord, valueAt } from '../../../../analysis/documents/edit';
import { isError, type Path } from '../../../../analysis/documents/finding';
import { unwrapped } from '../../../../analysis/documents/prose';
import { CodeBox } from '../../../../lab/code/CodeBox';
import { CRASH_LANGUAGE } from '../../../../lab/code/crash-language';
import type { Language } from '../../../../lab/code/language';
import type { Preview } from '../../../lessons/use-step';
import { isPlain, listAt, startsWith, textAt, useForm } from './context';

export interface FieldProps {
  readonly label: string;
  readonly path: Path;
  readonly hint?: string;
  /** An empty one is left out of the file. */
  readonly optional?: boolean;
}

interface Typed {
  readonly value: string;
  readonly onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => void;
  readonly onBlur: () => void;
}

/** While a box is being typed in, it shows what was typed, whatever the file makes of that. */
export function useTyped(shown: string, onType: (typed: string) => void): Typed {
  const [typed, setTyped] = useState<string>();
  return {
    value: typed ?? shown,
    onChange({ target: { value } }) {
      setTyped(value);
      onType(value);
    },
    onBlur: () => setTyped(undefined),
  };
}

/** Without `within`, only those about this very value, since its fields show their own. */
export function Problems({ path, within }: { readonly path: Path; readonly within?: boolean }): ReactNode {
  return useForm()
    .findings.filter(
      (finding) => startsWith(finding.path, path) && (within === true || finding.path.length === path.length),
    )
    .slice(0, 3)
    .map((finding, key) => (
      <p key={key} className={isError(finding) ? 'refusal' : 'refusal advice'}>
        {finding.problem}
      </p>
    ));
}

export function InCode({ path, children }: { readonly path: Path; readonly children: string }): ReactNode {
  const { showCode } = useForm();
  return (
    <button className="in-code" onClick={() => showCode(path)}>
      {children}
    </button>
  );
}

interface FrameProps extends FieldProps {
  /** It is given the id that the label points to. */
  readonly children: (id: string) => ReactNode;
  /** It can show a list or a map, and not only a plain value. */
  readonly takesAny?: boolean;
}

export function Field({ label, path, hint, takesAny, children }: FrameProps): ReactNode {
  const [id, value] = [useId(), valueAt(useForm().data, path)];
  const fits = takesAny === true || value === undefined || value === null || isPlain(value);
  return (
    <div className="field" data-path={JSON.stringify(path)}>
      <label htmlFor={id}>{label}</label>
      {fits ? children(id) : <InCode path={path}>Edit it in the code</InCode>}
      {hint && <p className="hint">{hint}</p>}
      <Problems path={path} within />
    </div>
  );
}

function useWriter({ path, optional }: FieldProps): (value: unknown) => void {
  const { change } = useForm();
  return (value) => change([{ path, value: optional && value === '' ? undefined : value }], true);
}

/** `read` turns what is typed into the file's value. */
export function Line({
  read,
  usual,
  ...field
}: FieldProps & { readonly read?: (typed: string) => unknown; readonly usual?: string }): ReactNode {
  const write = useWriter(field);
  const typed = useTyped(textAt(useForm().data, field.path), (text) => write(read ? read(text) : text));
  return (
    <Field {...field}>{(id) => <input id={id} placeholder={usual} autoComplete="off" {...typed} />}</Field>
  );
}

export const asNumber = (typed: string): unknown =>
  typed.trim() !== '' && Number.isFinite(Number(typed)) ? Number(typed) : typed.trim();

/** Markdown, into which figures and terms are put by their plain names. */
export function Words(field: FieldProps): ReactNode {
  const { data, options } = useForm();
  const box = useRef<HTMLTextAreaElement>(null);
  const [visited, setVisited] = useState(false);
  const write = useWriter(field);
  const typed = useTyped(unwrapped(textAt(data, field.path)), write);
  const insert = (piece: string): void => {
    const { current } = box;
    if (!current) return;
    current.setRangeText(piece, current.selectionStart, current.selectionEnd, 'end');
    write(current.value);
    current.focus();
  };
  return (
    <Field {...field}>
      {(id) => (
        <>
          <textarea id={id} ref={box} rows={2} onFocus={() => setVisited(true)} {...typed} />
          {visited && (
            <select
              className="insert"
              aria-label={`Insert into: ${field.label}`}
              value=""
              onChange={({ target }) => insert(target.value)}
            >
              <option value="">Insert…</option>
              {options.inserts}
            </select>
          )}
        </>
      )}
    </Field>
  );
}

interface PickProps extends FieldProps {
  /** The first is what a file without the key means. */
  readonly choices: readonly (readonly [value: string | boolean | undefined, words: string])[];
}

export function Pick({ choices, ...field }: PickProps): ReactNode {
  const { data, change } = useForm();
  const [{ path }, value] = [field, valueAt(data, field.path)];
  const chosen = value === undefined ? 0 : choices.findIndex(([one]) => one === value);
  return (
    <Field {...field}>
      {(id) => (
        <select
          id={id}
          value={chosen}
          onChange={({ target }) => change([{ path, value: choices[Number(target.value)]?.[0] }])}
        >
          {chosen < 0 && <option value={-1}>{textAt(data, path)}</option>}
          {choices.map(([, words], index) => (
            <option key={index} value={index}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Program({
  language = CRASH_LANGUAGE,
  ...field
}: FieldProps & { readonly language?: Language }): ReactNode {
  const [write, text] = [useWriter(field), textAt(useForm().data, field.path)];
  return (
    <Field {...field}>
      {() => <CodeBox label={field.label} language={language} text={text} onType={write} />}
    </Field>
  );
}

export function Remove({ path, what }: { readonly path: Path; readonly what: string }): ReactNode {
  const { change } = useForm();
  return (
    <button
      className="quiet remove"
      aria-label={`Remove ${what}`}
      title="Remove"
      onClick={({ currentTarget }) => {
        // The focus would be lost with the row.
        currentTarget.closest('.rows')?.querySelector<HTMLElement>(':scope > .add')?.focus();
        change([{ path }]);
      }}
    >
      ✕
    </button>
  );
}

interface ListProps {
  readonly path: Path;
  readonly noun: string;
  readonly fresh: unknown;
  readonly children: (path: Path, name: string) => ReactNode;
}

const ROWS_SHOWN = 30;

export function List({ path, noun, fresh, children }: ListProps): ReactNode {
  const { data, change } = useForm();
  const items = listAt(data, path);
  return (
    <div className="rows" data-path={JSON.stringify(path)}>
      {items.slice(0, ROWS_SHOWN).map((_, index) => (
        <div
          key={`${index}/${items.length}`}
          className="entry-card"
          role="group"
          aria-label={`${noun} ${index + 1}`}
        >
          {children([...path, index], `${noun} ${index + 1}`)}
          <Remove path={[...path, index]} what={`${noun.toLowerCase()} ${index + 1}`} />
        </div>
      ))}
      <Problems path={path} />
      <button className="add" onClick={() => change([{ path: [...path, items.length], value: fresh }])}>
        Add a {noun.toLowerCase()}
      </button>
    </div>
  );
}

interface SectionProps {
  readonly title: string;
  /** What it holds, in a few words. */
  readonly gist?: string;
  readonly path: Path;
  /** The keys under `path` that it edits. */
  readonly keys: readonly string[];
  readonly open?: boolean;
  /** Where a lesson's preview shows what it is about. */
  readonly moment?: Preview;
  readonly children: ReactNode;
}

export function Section({ title, gist, path, keys, open, moment, children }: SectionProps): ReactNode {
  const { findings, showMoment } = useForm();
  const faulty = findings.some(
    (finding) => isError(finding) && keys.some((key) => startsWith(finding.path, [...path, key])),
  );
  return (
    <details open={open} onFocus={() => moment && showMoment(moment)}>
      <summary>
        <b>{title}</b> <span data-faulty={faulty}>{faulty ? '✕ has a problem' : gist}</span>
      </summary>
      <div>{children}</div>
    </details>
  );
}

/** Something that a step may have or lack. */
export function Optional({
  path,
  noun,
  fresh,
  children,
}: Omit<ListProps, 'children'> & { readonly children: ReactNode }): ReactNode {
  const { data, change } = useForm();
  const has = valueAt(data, path) !== undefined;
  return (
    <>
      {has && children}
      <Problems path={path} />
      <button className="add" onClick={() => change([{ path, value: has ? undefined : fresh }])}>
        {has ? 'Remove the' : 'Add a'} {noun}
      </button>
    </>
  );
}

/** Names those of these keys that the file has, since the form has no field for them. */
export function OnlyInCode({
  path,
  keys,
}: {
  readonly path: Path;
  readonly keys: readonly string[];
}): ReactNode {
  const owner = valueAt(useForm().data, path);
  const present = keys.filter((key) => isRecord(owner) && key in owner);
  return (
    present.length > 0 && (
      <p className="hint">
        Set in the code:{' '}
        {present.map((key) => (
          <InCode key={key} path={[...path, key]}>
            {key}
          </InCode>
        ))}
      </p>
    )
  );
}
