/** Saves the marks, in full or for a gradebook. */
import { useState, type ReactNode } from 'react';
import {
  FORM_NAMES,
  itemOf,
  readOutOf,
  writeGradebook,
  type FormName,
} from '../../../analysis/marking/gradebooks';
import type { Review } from '../../../analysis/marking/review';
import { saveCsv } from '../../../lab/workbench/files';
import { attempt } from '../../../scenario/edit';
import { InputError } from '../../../scenario/input-error';
import { asSentence } from './words';

const FORMS: Record<FormName, { readonly label: string; readonly how: string }> = {
  marks: {
    label: 'A spreadsheet, with every answer',
    how: 'It has your columns, the points for each part, and the flags.',
  },
  moodle: {
    label: 'Moodle: gradebook',
    how: 'In Moodle, choose Grades and then Import, and map the students by ID number, address or user name.',
  },
  'moodle-worksheet': {
    label: 'Moodle: grading worksheet',
    how: 'Among the assignment’s submissions, choose “Upload grading worksheet”. Give the same maximum as there.',
  },
  canvas: {
    label: 'Canvas: gradebook',
    how: 'In Canvas, choose Grades and then Import. Name the column as the assignment is named there.',
  },
};

function likeliest({ entries }: Review): FormName {
  if (entries.some(({ student }) => student.person.participant)) return 'moodle-worksheet';
  return entries.some(({ student }) => student.person.canvasId) ? 'canvas' : 'marks';
}

export function Export({ review }: { readonly review: Review }): ReactNode {
  const [form, setForm] = useState(() => likeliest(review));
  const [item, setItem] = useState(review.scheme.title);
  const [typed, setTyped] = useState<string>();
  const [said, setSaid] = useState<{ readonly text: string; readonly refused?: boolean }>();
  const outOf = typed ?? String(itemOf(review, item).outOf);

  function download(): void {
    const written = attempt(() =>
      writeGradebook(form, review, {
        item,
        flags: true,
        outOf: form === 'marks' ? undefined : readOutOf(outOf, '“Out of”'),
      }),
    );
    if (written instanceof InputError) {
      setSaid({ text: written.message, refused: true });
      return;
    }
    const stem =
      review.scheme.title
        .toLowerCase()
        .match(/[\p{L}\d]+/gu)
        ?.slice(0, 8) ?? [];
    const name = `${[...stem, form].join('-')}.csv`;
    saveCsv(name, written.csv);
    setSaid({ text: `Saved as ${name}. ${written.notes.map(asSentence).join(' ')}` });
  }

  return (
    <form
      className="marking-card"
      aria-label="Export"
      onChange={() => setSaid(undefined)}
      onSubmit={(event) => {
        event.preventDefault();
        download();
      }}
    >
      <h3>Export</h3>
      <select aria-label="Form" value={form} onChange={({ target }) => setForm(target.value as FormName)}>
        {FORM_NAMES.map((name) => (
          <option key={name} value={name}>
            {FORMS[name].label}
          </option>
        ))}
      </select>
      {(form === 'moodle' || form === 'canvas') && (
        <label className="marking-row">
          Column <input value={item} maxLength={200} onChange={({ target }) => setItem(target.value)} />
        </label>
      )}
      <div className="marking-row">
        {form !== 'marks' && (
          <label>
            Out of{' '}
            <input
              size={5}
              inputMode="decimal"
              value={outOf}
              onChange={({ target }) => setTyped(target.value)}
            />
          </label>
        )}
        <button className="filled">Save as CSV</button>
      </div>
      {said ? (
        <p key={said.text} className={said.refused ? 'marking-problem' : undefined} role="alert">
          {said.text}
        </p>
      ) : (
        <p className="hint">{FORMS[form].how}</p>
      )}
    </form>
  );
}
