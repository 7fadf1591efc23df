/** A row for each hand-in, which opens to show the answers. */
import { useDeferredValue, useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import type { PartResult, Scheme } from '../../../analysis/marking/homework';
import type { Entry, Review } from '../../../analysis/marking/review';
import { formatCount } from '../../../scenario/format';
import { rule, session } from './session';
import { RESULT_WORDS } from './words';

/** A number stands for those who missed that part. */
export type Filter = 'all' | 'flagged' | number;

const ROWS_AT_ONCE = 300;
const SIGNS = { right: '✓', wrong: '✕', blank: '–' };

const needsALook = ({ flags, mark }: Entry): boolean => flags.length > 0 || mark.parts.length === 0;

function passes(entry: Entry, filter: Filter): boolean {
  if (typeof filter === 'number')
    return entry.counts && (entry.mark.parts[filter]?.outcome ?? 'right') !== 'right';
  return filter === 'all' || needsALook(entry);
}

/** It opens beside the marks, which are not stored. */
const RunLink = ({
  to,
  label,
  children,
}: {
  readonly to: string;
  readonly label?: string;
  readonly children: string;
}): ReactNode => (
  <a href={to} target="_blank" rel="noopener" aria-label={label}>
    {children}
  </a>
);

const Sign = ({ outcome }: Pick<PartResult, 'outcome'>): ReactNode => (
  <i data-outcome={outcome}>{SIGNS[outcome]}</i>
);

function Acceptance({ entry: { row, mark, label } }: { readonly entry: Entry }): ReactNode {
  const accepted = [...(useStore(session, (state) => state.rulings.accepted) ?? [])];
  const was = accepted.includes(row);
  if (!was && mark.result !== 'someone-elses') return null;
  return (
    <label>
      <input
        type="checkbox"
        checked={was}
        onChange={() =>
          rule({ accepted: new Set(was ? accepted.filter((other) => other !== row) : [...accepted, row]) })
        }
      />{' '}
      Count it for {label}, who only mistyped the id
    </label>
  );
}

function Answers({ entry, scheme }: { readonly entry: Entry; readonly scheme: Scheme }): ReactNode {
  const { mark, student } = entry;
  const others = mark.result !== 'unreadable' ? [] : student.links.slice(0, 10);
  return (
    <div className="marking-answers">
      {mark.problem !== undefined && <p>{mark.problem}</p>}
      <Acceptance entry={entry} />
      {others.length > 0 && (
        <p className="marking-row">
          {others.map((link, at) => (
            <RunLink key={link} to={link}>{`Link ${at + 1}`}</RunLink>
          ))}
        </p>
      )}
      {mark.changes && (
        <p>
          Changes: <code>{mark.changes}</code>
        </p>
      )}
      {mark.parts.length > 0 && (
        <ol>
          {mark.parts.map(({ outcome, given, expected, note, link }, at) => {
            const title = `${at + 1}. ${scheme.parts[at] ?? ''}`;
            return (
              <li key={at}>
                <span className="signs" role="img" aria-label={outcome}>
                  <Sign outcome={outcome} />
                </span>
                <b>{link ? <RunLink to={link}>{title}</RunLink> : title}</b>
                <div>
                  <p className="given">{given || 'No answer'}</p>
                  {outcome !== 'right' && expected && <p className="hint">Right: {expected}</p>}
                  {outcome !== 'right' && note && <p className="hint">{note}</p>}
                </div>
              </li>
            );
          })}
        </ol>
      )}
    </div>
  );
}

function Row({ entry, scheme }: { readonly entry: Entry; readonly scheme: Scheme }): ReactNode {
  const [open, setOpen] = useState(false);
  const { label, mark, student, flags } = entry;
  const id = entry.id ?? mark.id;
  const missed = mark.parts.flatMap(({ outcome }, at) => (outcome === 'right' ? [] : [at + 1]));
  const ungraded = mark.result === 'missing' || mark.result === 'unreadable';
  return (
    <tbody data-counts={entry.counts}>
      <tr>
        <th scope="row">
          <button aria-expanded={open} onClick={() => setOpen(!open)}>
            <span>
              <bdi>{label}</bdi> {id !== label && <span className="hint">{id}</span>}
            </span>
          </button>
        </th>
        <td className="points">
          {!ungraded && (scheme.kind === 'challenge' ? (mark.points > 0 ? 'Pass' : 'Fail') : mark.points)}
        </td>
        <td className="outcomes">
          {mark.parts.length > 0 ? (
            <span
              className="signs"
              role="img"
              aria-label={missed.length > 0 ? `Missed ${missed.join(', ')}` : 'All right'}
            >
              {mark.parts.map(({ outcome }, at) => (
                <Sign key={at} outcome={outcome} />
              ))}
            </span>
          ) : (
            RESULT_WORDS[mark.result]
          )}
        </td>
        <td className="flags">
          {flags.map(({ kind, text }) => (
            <span key={kind} data-kind={kind}>
              {text}
            </span>
          ))}
          {student.late && <span>Late</span>}
        </td>
        <td className="run">
          {typeof student.link === 'string' && !ungraded && (
            <RunLink to={student.link} label={`Open the run of ${label}`}>
              Open the run
            </RunLink>
          )}
        </td>
      </tr>
      {open && (
        <tr>
          <td colSpan={5}>
            <Answers {...{ entry, scheme }} />
          </td>
        </tr>
      )}
    </tbody>
  );
}

interface Props {
  readonly review: Review;
  readonly filter: Filter;
  readonly onFilter: (filter: Filter) => void;
}

export function Students({ review: { scheme, entries }, filter, onFilter }: Props): ReactNode {
  const [sought, setSought] = useState('');
  const [most, setMost] = useState(ROWS_AT_ONCE);
  const word = useDeferredValue(sought).trim().toLowerCase();
  const shown = entries.filter(
    (entry) =>
      passes(entry, filter) &&
      [entry.label, entry.id, entry.mark.id, entry.student.person.email].some((text) =>
        text?.toLowerCase().includes(word),
      ),
  );
  const choices: readonly (readonly [Filter, string])[] = [
    ['all', 'Everyone'],
    ['flagged', 'To look at'],
    ...(typeof filter === 'number'
      ? [[filter, `Missed ${scheme.kind === 'challenge' ? 'goal' : 'part'} ${filter + 1}`] as const]
      : []),
  ];
  return (
    <section className="marking-card" aria-label="Students">
      <div className="marking-row">
        {choices.map(([choice, text]) => (
          <button key={choice} aria-pressed={filter === choice} onClick={() => onFilter(choice)}>
            {text} <b>{formatCount(entries.filter((entry) => passes(entry, choice)).length)}</b>
          </button>
        ))}
        <input
          type="search"
          aria-label="Find a student"
          placeholder="Find a student"
          value={sought}
          onChange={({ target }) => setSought(target.value)}
        />
      </div>
      <table className="marking-table">
        <thead>
          <tr>
            <th>Student</th>
            <th className="points">{scheme.kind === 'challenge' ? 'Result' : `Of ${scheme.max}`}</th>
            <th className="outcomes">
              <span className="signs" role="img" aria-label="Parts">
                {scheme.parts.map((title, at) => (
                  <i key={at} title={title}>
                    {at + 1}
                  </i>
                ))}
              </span>
              <span className="unseen">Each part</span>
            </th>
            <th className="flags">Flags</th>
            <th className="run">
              <span className="unseen">Run</span>
            </th>
          </tr>
        </thead>
        {shown.slice(0, most).map((entry) => (
          <Row key={entry.row} {...{ entry, scheme }} />
        ))}
      </table>
      {shown.length === 0 && <p className="hint">Nobody.</p>}
      {shown.length > most && (
        <button onClick={() => setMost(most + ROWS_AT_ONCE)}>Show more of {formatCount(shown.length)}</button>
      )}
    </section>
  );
}
