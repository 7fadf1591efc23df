/** The form below the paste: the symptom, the device, and folded away every other value that the run uses. */
import { useState, type ReactNode } from 'react';
import { fieldsIn, type Field, type Form } from '../../analysis/advice/fields';
import { ORIGIN_WORDS } from '../../analysis/advice/words';
import { FieldRow, type Answering } from './FieldRow';

/** A scenario of thousands of tasks is better edited in the lab. */
const REST_MAX = 400;

function tally(fields: readonly Field[]): string {
  return Object.entries(ORIGIN_WORDS)
    .map(
      ([origin, words]) =>
        [fields.filter((field) => field.origin === origin && field.value !== '').length, words] as const,
    )
    .flatMap(([count, words]) => (count > 0 ? [`${count} ${words}`] : []))
    .join(', ');
}

interface Props {
  readonly form: Form;
  readonly answering: Answering;
}

function Rows({
  fields,
  answering,
  named,
}: {
  readonly fields: readonly Field[];
  readonly answering: Answering;
  readonly named?: boolean;
}): ReactNode {
  return (
    <div className="values">
      {fields.map((field) => (
        <FieldRow key={field.name} field={field} answering={answering} named={named} />
      ))}
    </div>
  );
}

/** It opens by itself for a value that is refused. */
function Fold({
  title,
  fields,
  answering,
  named,
}: { readonly title: string } & Parameters<typeof Rows>[0]): ReactNode {
  const [open, setOpen] = useState(false);
  if (!open && fields.some(({ name }) => answering.problems.has(name))) setOpen(true);
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {title} <small>{tally(fields)}</small>
      </summary>
      {open && <Rows fields={fields.slice(0, REST_MAX)} answering={answering} named={named} />}
      {open && fields.length > REST_MAX && (
        <p className="consequence">The lab has the other {fields.length - REST_MAX}.</p>
      )}
    </details>
  );
}

export function SymptomChoice({ form: { symptom }, answering }: Props): ReactNode {
  return symptom?.choices?.map(([value, words]) => (
    <label key={value}>
      <input
        type="radio"
        name="symptom"
        checked={symptom.value === value}
        onChange={() => answering.answer(symptom.name, value)}
      />
      {words}
    </label>
  ));
}

export function Values({ form, answering }: Props): ReactNode {
  const shown = new Set([
    'paste',
    ...fieldsIn(form).flatMap((field) => (field === form.symptom ? [] : field.name)),
  ]);
  return (
    <>
      <Rows fields={form.front} answering={answering} />
      <div className="folds">
        {form.sections.map(({ title, fields }) => (
          <Fold key={title} title={title} fields={fields} answering={answering} />
        ))}
        <Fold title="Everything else" fields={form.rest} answering={answering} named />
      </div>
      {[...answering.problems]
        .filter(([name]) => !shown.has(name))
        .map(([name, problem]) => (
          <p key={name} className="refusal" role="alert">
            {problem}{' '}
            <button type="button" className="link" onClick={() => answering.answer(name, undefined)}>
              Leave it out
            </button>
          </p>
        ))}
    </>
  );
}
