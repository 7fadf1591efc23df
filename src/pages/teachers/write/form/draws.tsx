/** The values that differ from student to student. */
import { useState, type ReactNode } from 'react';
import { DRAW_NAME } from '../../../../analysis/assignments/draws';
import { isRecord, valueAt } from '../../../../analysis/documents/edit';
import type { Path } from '../../../../analysis/documents/finding';
import { scalarOf } from '../../../../analysis/documents/starts';
import { isPlain, listAt, textAt, useForm } from './context';
import { Field, InCode, Line, Problems, Remove, useTyped } from './fields';

const FORMS = {
  list: ['One of a list', ['1MiB', '2MiB', '4MiB']],
  from: ['From a range', { from: 1, to: 10 }],
  with: ['Paired with a list', { with: 'other', items: ['a', 'b'] }],
  letters: ['Some letters', { letters: 3 }],
  repeat: ['Lines of a script', { repeat: 3, line: 'write log 4KiB' }],
} as const;
type FormName = keyof typeof FORMS;

const ROWS_SHOWN = 60;

function Items({ path }: { readonly path: Path }): ReactNode {
  const { data, change } = useForm();
  const items = listAt(data, path);
  const typed = useTyped(items.filter(isPlain).join(', '), (text) =>
    change(
      [{ path, value: text.split(',').flatMap((item) => (item.trim() === '' ? [] : scalarOf(item.trim()))) }],
      true,
    ),
  );
  const fits = items.every((item) => isPlain(item) && !/[,\n]/.test(String(item)));
  return (
    <Field label="Values, with commas between" path={path} takesAny>
      {(id) => (fits ? <input id={id} {...typed} /> : <InCode path={path}>Edit them in the code</InCode>)}
    </Field>
  );
}

function Draw({ name }: { readonly name: string }): ReactNode {
  const { data, change, drawn } = useForm();
  const path = ['draw', name];
  const [example] = textAt(drawn, [name]).split('\n');
  const draw = valueAt(data, path);
  const form = (Object.keys(FORMS) as FormName[]).find((key) => isRecord(draw) && key in draw) ?? 'list';
  const line = (key: string, label: string, usual?: string): ReactNode => (
    <Line label={label} path={[...path, key]} read={scalarOf} usual={usual} optional={usual !== undefined} />
  );
  return (
    <div className="entry-card" role="group" aria-label={`$${name}`} data-path={JSON.stringify(path)}>
      <p className="draw-head">
        <code>${name}</code>
        <select
          aria-label={`How $${name} is drawn`}
          value={form}
          onChange={({ target }) => change([{ path, value: FORMS[target.value as FormName][1] }])}
        >
          {Object.entries(FORMS).map(([key, [words]]) => (
            <option key={key} value={key}>
              {words}
            </option>
          ))}
        </select>
        {example && <span className="hint">such as {example.slice(0, 24)}</span>}
      </p>
      <div className="side-by-side">
        {form === 'list' && <Items path={path} />}
        {form === 'from' && (
          <>
            {line('from', 'From')}
            {line('to', 'To')}
            {line('step', 'In steps of', '1')}
          </>
        )}
        {form === 'with' && (
          <>
            {line('with', 'Name of that list')}
            <Items path={[...path, 'items']} />
          </>
        )}
        {form === 'letters' && line('letters', 'How many')}
        {form === 'repeat' && (
          <>
            {line('repeat', 'How many')}
            {line('line', 'Each line')}
          </>
        )}
      </div>
      {form !== 'list' && <Problems path={path} />}
      <Remove path={path} what={`$${name}`} />
    </div>
  );
}

export function Draws(): ReactNode {
  const { data, change } = useForm();
  const [typed, setTyped] = useState('');
  const draws = valueAt(data, ['draw']);
  const names = Object.keys(isRecord(draws) ? draws : {});
  const name = typed
    .trim()
    .replace(/^\$/, '')
    .toLowerCase()
    .replace(/[\s.-]+/g, '_');
  const isFree = DRAW_NAME.test(name) && !names.includes(name);
  return (
    <div className="rows" data-path='["draw"]'>
      <p className="hint">
        Each is drawn from the student’s id. Write <code>$name</code> in a setting, a program or a text to use
        it.
      </p>
      {names.slice(0, ROWS_SHOWN).map((one) => (
        <Draw key={one} name={one} />
      ))}
      <Problems path={['draw']} />
      <form
        className="comparison add"
        tabIndex={-1}
        onSubmit={(event) => {
          event.preventDefault();
          change([{ path: ['draw', name], value: FORMS.from[1] }]);
          setTyped('');
        }}
      >
        <input
          className="amount"
          aria-label="Name of a new value"
          placeholder="A name, such as size"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <button disabled={!isFree}>Add a value</button>
      </form>
      {name !== '' && !isFree && (
        <p className="refusal">
          A name must be new, start with a letter, and have up to 32 letters, digits and _.
        </p>
      )}
    </div>
  );
}
