/** One value of the form, with where it came from. */
import { useId, useState, type ReactNode } from 'react';
import type { Field } from '../../analysis/advice/fields';
import { ORIGIN_WORDS } from '../../analysis/advice/words';

export interface Answering {
  /** What has been typed, by name. It is shown as it was typed, even if it is refused. */
  readonly typed: ReadonlyMap<string, string>;
  readonly problems: ReadonlyMap<string, string>;
  /** Undefined takes the answer back. */
  readonly answer: (name: string, value: string | undefined) => void;
}

export function FieldRow({
  field,
  answering,
  named,
}: {
  readonly field: Field;
  readonly answering: Answering;
  readonly named?: boolean;
}): ReactNode {
  const { name, label, knownAs, help, zero, choices } = field;
  const { typed, problems, answer } = answering;
  const id = useId();
  // Half a value is no mistake yet, so a refusal waits until the field is left.
  const [focused, setFocused] = useState(false);
  const problem = focused ? undefined : problems.get(name);
  const origin = typed.has(name) ? 'typed' : field.origin;
  const isJob = name.endsWith('_job');
  const common = { id, title: help, 'aria-invalid': Boolean(problem), 'aria-describedby': `${id}-about` };
  const text = {
    ...common,
    value: typed.get(name) ?? field.value,
    spellCheck: false,
    autoCapitalize: 'off',
    onChange: ({ target }: { target: { value: string } }) => answer(name, target.value),
    onFocus: () => setFocused(true),
    onBlur() {
      setFocused(false);
      if (typed.get(name)?.trim() === '') answer(name, undefined);
    },
  };
  return (
    <div className="value" data-name={name} data-wide={isJob || undefined}>
      <label htmlFor={id}>
        {label} {(named ?? knownAs) && <code>{named ? name : knownAs}</code>}
      </label>
      {choices ? (
        <select {...common} value={field.value} onChange={({ target }) => answer(name, target.value)}>
          {choices.map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </select>
      ) : isJob || name.endsWith('.commands') ? (
        <textarea {...text} className="code" rows={2} />
      ) : (
        <input {...text} />
      )}
      <span id={`${id}-about`} className="about">
        {(!isJob || typed.has(name)) && <small data-origin={origin}>{ORIGIN_WORDS[origin]}</small>}
        {!choices &&
          !problems.has(name) &&
          text.value.replaceAll(' ', '') !== field.value.replaceAll(' ', '') && (
            <small>= {field.value}</small>
          )}
        {zero && !problem && <small>0 is “{zero}”</small>}
        {typed.has(name) && (
          <button
            type="button"
            className="quiet"
            aria-label={`Reset: ${label}`}
            onClick={() => answer(name, undefined)}
          >
            Reset
          </button>
        )}
        {problem && (
          <span className="refusal" role="alert">
            {problem}
          </span>
        )}
      </span>
    </div>
  );
}
