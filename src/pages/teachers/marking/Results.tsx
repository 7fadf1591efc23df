/** How the class did: in a sentence, part by part, and student by student. */
import { useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { remarkOnIds, tallyOf, type Review } from '../../../analysis/marking/review';
import { groupBy } from '../../../analysis/marking/table';
import { formatCount, plural, threeDigits } from '../../../scenario/format';
import { Export } from './Export';
import { change, rule, session } from './session';
import { Students, type Filter } from './Students';
import { asSentence } from './words';

function headline({ scheme, entries }: Review): string {
  const counted = entries.filter(({ counts }) => counts).map(({ mark }) => mark);
  const run = counted.filter(({ parts }) => parts.length > 0);
  const of = `${formatCount(run.length)} of ${plural(counted.length, 'student')} marked`;
  if (run.length === 0) return `${of}.`;
  const sum = run.reduce((total, { points }) => total + points, 0);
  return scheme.kind === 'challenge'
    ? `${of}. ${formatCount(sum)} met every goal.`
    : `${of}. The mean is ${threeDigits(sum / run.length)} of ${plural(scheme.max, 'point')}.`;
}

/** If nothing could be marked, the cause is seldom the students'. */
function commonestProblem({ entries }: Review): string | undefined {
  const [[problem, same] = []] = [...groupBy(entries, ({ mark }) => mark.problem)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  return (
    same &&
    `Is this the homework that you set? For ${plural(same.length, 'student')} the cause is this: ${problem}`
  );
}

interface PartsProps {
  readonly review: Review;
  readonly filter: Filter;
  readonly onFilter: (filter: Filter) => void;
}

function Parts({ review, filter, onFilter }: PartsProps): ReactNode {
  const ofGoals = review.scheme.kind === 'challenge';
  const title = ofGoals ? 'Which goals the class missed' : 'Which parts the class got wrong';
  return (
    <section className="marking-card" aria-label={title}>
      <h3>{title}</h3>
      <ol className="marking-parts">
        {tallyOf(review).map(({ title: part, right, wrong, blank }, at) => (
          <li key={at}>
            <button
              aria-pressed={filter === at}
              title="List those who missed it"
              onClick={() => onFilter(filter === at ? 'all' : at)}
            >
              <span>
                <b>{at + 1}</b> {part}
              </span>{' '}
              <span className="bar" aria-hidden="true">
                {Object.entries({ wrong, blank, right }).map(
                  ([outcome, count]) =>
                    count > 0 && <i key={outcome} data-outcome={outcome} style={{ flexGrow: count }} />,
                )}
              </span>
              <span>
                {formatCount(wrong)} {ofGoals ? 'missed' : 'wrong'}
                {blank > 0 && `, ${formatCount(blank)} blank`}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** What the page has decided by itself, for the teacher to overrule. */
function Columns({ review }: { readonly review: Review }): ReactNode {
  const { column, handIns } = useStore(session, (state) => state.setup);
  const { scheme, group, idColumn } = review;
  const inDoubt =
    column !== undefined ||
    group.notes.length > 0 ||
    group.rows.some(({ link, links }) => typeof link !== 'string' && links.length > 1);
  const options = group.headings.map((heading, at) => (
    <option key={at} value={at + 1}>
      {heading.slice(0, 60)}
    </option>
  ));
  return (
    <div className="marking-row">
      {scheme.kind === 'assignment' && (
        <label>
          Ids are in{' '}
          <select
            value={idColumn === undefined ? '' : idColumn + 1}
            onChange={({ target: { value } }) =>
              rule({ idColumn: value === '' ? 'none' : Number(value) - 1 })
            }
          >
            <option value="">no column</option>
            {options}
          </select>
        </label>
      )}
      {inDoubt && handIns && 'text' in handIns && (
        <label>
          Links are in{' '}
          <select
            value={column ?? ''}
            onChange={({ target }) => change({ column: target.value || undefined }, true)}
          >
            <option value="">any column</option>
            {options}
          </select>
        </label>
      )}
    </div>
  );
}

export function Results({ review }: { readonly review: Review }): ReactNode {
  const [filter, setFilter] = useState<Filter>('all');
  const anyRun = review.entries.some(({ mark }) => mark.parts.length > 0);
  const notes = [
    anyRun ? undefined : commonestProblem(review),
    ...review.group.notes,
    review.scheme.warning,
    remarkOnIds(review, '“Ids are in”'),
  ];
  return (
    <>
      <div className="marking-head">
        <div role="status">
          <h2>{headline(review)}</h2>
        </div>
        <Columns review={review} />
      </div>
      {notes.map(
        (note, at) =>
          note !== undefined && (
            <p key={at} className="marking-note">
              {asSentence(note)}
            </p>
          ),
      )}
      {anyRun && (
        <div className="marking-setup">
          <Parts {...{ review, filter }} onFilter={setFilter} />
          <Export review={review} />
        </div>
      )}
      <Students {...{ review, filter }} onFilter={setFilter} />
    </>
  );
}
