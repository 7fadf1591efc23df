/** Fields for a result, a condition, a goal and a moment. What their menus cannot say is typed as a formula. */
import { useState, type ReactNode } from 'react';
import { valueAt } from '../../../../analysis/documents/edit';
import type { Path } from '../../../../analysis/documents/finding';
import { quantityOf } from '../../../../analysis/metric-format';
import { plainName } from '../../../../analysis/plain-names';
import { textAt, useForm } from './context';
import { Field, useTyped, type FieldProps } from './fields';
import { FIRST_MOMENT } from './options';

const ONE_NAME = /^([A-Za-z][\w.#-]*)(?:(@)(\S*))?$/;
const TYPED = ' ';
const RELATIONS = {
  '<=': 'is at most',
  '<': 'is less than',
  '=': 'is exactly',
  '~': 'is about',
  '>': 'is more than',
  '>=': 'is at least',
};
/** In an assignment, a choice may be right or wrong whatever the run does. */
const FIXED = { true: 'Always', false: 'Never' };

interface PickerProps {
  readonly id?: string;
  readonly label: string;
  readonly formula: string;
  /** `picked` is the result that was chosen from the menu, if it was. */
  readonly onChange: (formula: string, picked?: string) => void;
  readonly fixed?: boolean;
}

function ResultPicker({ id, label, formula, onChange, fixed }: PickerProps): ReactNode {
  const { vocabulary, options } = useForm();
  const [typing, setTyping] = useState(false);
  const [, name = '', at = '', moment = ''] = ONE_NAME.exec(formula) ?? [];
  const chosen = typing || name === '' ? TYPED : name + at;
  const isListed =
    (at ? vocabulary.sampled : [...vocabulary.results, ...vocabulary.settings]).some(
      (one) => one.name === name,
    ) ||
    (fixed === true && Object.hasOwn(FIXED, name));
  const typed = useTyped(formula, (text) => onChange(text));
  const typedMoment = useTyped(moment, (text) => onChange(`${name}@${text.replace(/\s/g, '')}`));
  const pick = (value: string): void => {
    setTyping(value === TYPED);
    if (value !== TYPED)
      onChange(value.replace(/@$/, moment ? `@${moment}` : FIRST_MOMENT), value.replace(/@$/, ''));
  };
  return (
    <>
      <select
        id={id}
        className="result"
        aria-label={id ? undefined : label}
        value={chosen}
        onChange={({ target }) => pick(target.value)}
      >
        {chosen !== TYPED && !isListed && (
          <option value={chosen}>{plainName(name, at ? 'sampled' : 'result').label}</option>
        )}
        <option value={TYPED}>A formula…</option>
        {fixed &&
          Object.entries(FIXED).map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        {options.results}
      </select>
      {chosen === TYPED && (
        <input
          className="formula"
          aria-label={`${label}: formula`}
          spellCheck={false}
          onFocus={() => setTyping(true)}
          {...typed}
        />
      )}
      {chosen !== TYPED && at && (
        <label>
          at <input className="amount" aria-label={`${label}: at`} {...typedMoment} />
        </label>
      )}
    </>
  );
}

function Comparison({ id, label, formula, onChange, fixed }: PickerProps): ReactNode {
  const { vocabulary } = useForm();
  const [, left = formula.trim(), relation = '=', right = ''] =
    /^([^<>=~]*)([<>]=?|[=~])(.*)$/s.exec(formula)?.map((piece) => piece.trim()) ?? [];
  const typed = useTyped(right, (text) => onChange(`${left} ${relation} ${text}`));
  function changeLeft(text: string, picked?: string): void {
    if (picked === undefined) onChange(`${text.replace(/[<>=~]/g, '')} ${relation} ${right}`);
    else if (Object.hasOwn(FIXED, picked)) onChange(picked, picked);
    else {
      // An amount of another kind would only be refused.
      const keeps = right !== '' && quantityOf(picked).unit === quantityOf(left.split('@')[0] ?? '').unit;
      const now = [...vocabulary.results, ...vocabulary.settings].find(({ name }) => name === picked)?.now;
      onChange(`${text} ${relation} ${keeps ? right : (now?.replace(/[ ,]/g, '') ?? '0')}`, picked);
    }
  }
  return (
    <div className="comparison">
      <ResultPicker {...{ id, label, fixed }} formula={left} onChange={changeLeft} />
      {!(fixed && Object.hasOwn(FIXED, formula)) && (
        <>
          <select
            aria-label={`${label}: comparison`}
            value={relation}
            onChange={({ target }) => onChange(`${left} ${target.value} ${right}`, left)}
          >
            {Object.entries(RELATIONS).map(([sign, words]) => (
              <option key={sign} value={sign}>
                {words}
              </option>
            ))}
          </select>
          <input className="amount" aria-label={`${label}: amount`} spellCheck={false} {...typed} />
        </>
      )}
    </div>
  );
}

export function Condition({ fixed, ...field }: FieldProps & { readonly fixed?: boolean }): ReactNode {
  const { data, change } = useForm();
  const { path, label } = field;
  const formula = fixed && valueAt(data, path) === undefined ? 'false' : textAt(data, path);
  const write = (text: string, picked?: string): void =>
    change(
      [{ path, value: fixed && Object.hasOwn(FIXED, text) ? text === 'true' : text }],
      picked === undefined,
    );
  return (
    <Field {...field}>{(id) => <Comparison {...{ id, label, formula, fixed }} onChange={write} />}</Field>
  );
}

export function Goal(field: FieldProps): ReactNode {
  const { data, change } = useForm();
  const { path, label } = field;
  const goal = textAt(data, path);
  const bar = goal.lastIndexOf('|');
  const [words, formula] = [goal.slice(0, Math.max(bar, 0)).trim(), goal.slice(bar + 1).trim()];
  const write = (name: string, condition: string): void =>
    change(
      [{ path, value: name.trim() === '' ? condition : `${name.trim()} | ${condition.replaceAll('|', '')}` }],
      true,
    );
  const typed = useTyped(words, (text) => write(text, formula));
  return (
    <Field {...field}>
      {(id) => (
        <>
          <input id={id} placeholder="What students read" {...typed} />
          <Comparison label={`${label}: result`} formula={formula} onChange={(text) => write(words, text)} />
        </>
      )}
    </Field>
  );
}

const USUAL_UNITS = { bytes: 'MiB', rate: 'MiB/s', seconds: 's', percent: '%', plain: undefined };

/** To pick a result of another kind also changes the unit at `unitPath`. */
export function Result({ unitPath, ...field }: FieldProps & { readonly unitPath: Path }): ReactNode {
  const { data, change } = useForm();
  const { path, label } = field;
  const formula = textAt(data, path);
  const write = (value: string, picked?: string): void => {
    const { unit } = quantityOf(picked ?? '');
    const keeps =
      picked === undefined ||
      (ONE_NAME.test(formula) && unit === quantityOf(formula.split('@')[0] ?? '').unit);
    change(
      [{ path, value }, ...(keeps ? [] : [{ path: unitPath, value: USUAL_UNITS[unit] }])],
      picked === undefined,
    );
  };
  return (
    <Field {...field}>
      {(id) => (
        <div className="comparison">
          <ResultPicker {...{ id, label, formula }} onChange={write} />
        </div>
      )}
    </Field>
  );
}

/** A time, or a moment of the run by its name. */
export function Moment({ usual, ...field }: FieldProps & { readonly usual?: string }): ReactNode {
  const { data, change, options, vocabulary } = useForm();
  const { path, label, optional } = field;
  const formula = textAt(data, path);
  const write = (value: string): void =>
    change([{ path, value: optional && value === '' ? undefined : value }], true);
  const typed = useTyped(formula, write);
  const [typing, setTyping] = useState(false);
  const named = !typing && vocabulary.moments.some(({ name }) => name === formula);
  return (
    <Field {...field}>
      {(id) => (
        <div className="comparison">
          <select
            id={id}
            className={named ? 'result' : undefined}
            value={named ? formula : TYPED}
            onChange={({ target: { value } }) => {
              setTyping(value === TYPED);
              if (value !== TYPED) write(value);
            }}
          >
            <option value={TYPED}>A time…</option>
            {options.moments}
          </select>
          {!named && (
            <input
              className="amount"
              aria-label={`${label}: time`}
              placeholder={usual}
              spellCheck={false}
              onFocus={() => setTyping(true)}
              {...typed}
            />
          )}
        </div>
      )}
    </Field>
  );
}
