/** The tables of a case page: the post's figures beside ours. */
import { useMemo, type ReactNode } from 'react';
import { recipeOf } from '../../analysis/cases';
import type { Case, CaseRow, CaseTable, Figure } from '../../analysis/cases/case';
import { findingOf, type Finding } from '../../analysis/cases/findings';
import { isInPost } from '../../analysis/cases/marks';
import { writeLink } from '../../scenario/link';
import { formatFigure, formatPublished } from './figures';
import { Fitted, MarkLabel } from './Marks';
import type { Results } from './use-results';
import { Headings } from '../../lab/tables/Headings';

interface CellProps {
  /** On a phone the figures of a row stand one under another, each after its column's heading. */
  readonly heading?: string;
  readonly figure?: Figure;
  readonly finding?: Finding;
  readonly notes: readonly string[];
  /** False if the post has no figure in the whole column. */
  readonly paired: boolean;
}

function Cells({ heading, figure, finding, notes, paired }: CellProps): ReactNode {
  if (!figure) return <td className="published" colSpan={paired ? 2 : 1} />;
  const { simulated, mark, fitted, note } = finding ?? {};
  const number = notes.indexOf(note ?? '') + 1;
  return (
    <>
      <td className="of-column">{heading}</td>
      {paired && <td className="published">{formatPublished(figure)}</td>}
      <td className="simulated">
        <b>{finding ? formatFigure(simulated, figure.metric) : '…'}</b>
        {mark ? (
          <MarkLabel mark={mark}>{note && <sup>{number}</sup>}</MarkLabel>
        ) : (
          note && <small className="see-note">note {number}</small>
        )}
        {fitted && <Fitted />}
      </td>
    </>
  );
}

/** One line of a table as it is shown. */
interface Line {
  readonly label: string;
  readonly row: CaseRow;
  readonly metrics: readonly string[];
  readonly link: string;
}

/** A table of one run is turned on its side, with a line for each figure. */
function arrange(table: CaseTable): { headings: string[]; lines: Line[] } {
  const lines = table.rows.map((row) => ({
    label: row.label,
    row,
    metrics: Object.keys(table.columns),
    link: writeLink(recipeOf(table, row)),
  }));
  const [only] = lines;
  return only && lines.length === 1
    ? {
        headings: [only.label],
        lines: Object.entries(table.columns).map(([metric, label]) => ({
          ...only,
          label,
          metrics: [metric],
        })),
      }
    : { headings: Object.values(table.columns), lines };
}

export function Table({
  table,
  results,
}: {
  readonly table: CaseTable;
  readonly results: Results;
}): ReactNode {
  const findings = new Map(
    table.rows.flatMap((row) =>
      row.figures.map((figure) => [figure, findingOf({ table, row, figure }, results.measured)] as const),
    ),
  );
  const notes = [...new Set([...findings].flatMap(([figure, finding]) => (finding ?? figure).note ?? []))];
  const { headings, lines } = useMemo(() => arrange(table), [table]);
  const pairs = headings.map((_, column) =>
    lines.some(({ row, metrics }) =>
      row.figures.some((figure) => figure.metric === metrics[column] && isInPost(figure)),
    ),
  );
  const paired = pairs.includes(true);
  return (
    <section
      className={`results${headings.length > 5 ? ' wide' : ''}${paired ? (headings.length > 2 ? ' stacked' : '') : ' unpaired'}${headings.length > 1 ? ' columns' : ''}`}
    >
      <h2>{table.title}</h2>
      <div className="scroller">
        <table>
          <thead>
            <tr>
              <th scope="col" rowSpan={paired ? 2 : 1}>
                {table.rowHeading}
              </th>
              {headings.map((heading, column) => (
                <th key={heading} scope={pairs[column] ? 'colgroup' : 'col'} colSpan={pairs[column] ? 2 : 1}>
                  {heading}
                </th>
              ))}
            </tr>
            {paired && (
              <tr>
                {headings.flatMap((heading, column) =>
                  (pairs[column] ? ['post', 'here'] : ['here']).map((side) => (
                    <th key={heading + side} scope="col" className={side}>
                      {side}
                    </th>
                  )),
                )}
              </tr>
            )}
          </thead>
          <tbody>
            {lines.map(({ label, row, metrics, link }) => (
              <tr
                key={label}
                onClick={(event) => {
                  if (!(event.target instanceof HTMLAnchorElement)) location.assign(link);
                }}
              >
                <th scope="row">
                  <a href={link}>{label}</a>
                </th>
                {metrics.map((metric, column) => {
                  const figure = row.figures.find((other) => other.metric === metric);
                  const finding = figure && findings.get(figure);
                  return (
                    <Cells
                      key={metric}
                      heading={headings[column]}
                      figure={figure}
                      finding={finding}
                      notes={notes}
                      paired={pairs[column] === true}
                    />
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <ol className="notes">
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ol>
    </section>
  );
}

export function Aside({ title, text, headings, rows }: NonNullable<Case['aside']>): ReactNode {
  return (
    <section className="results unpaired still">
      <h2>{title}</h2>
      {text.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      <div className="scroller">
        <table>
          <Headings names={headings} />
          <tbody>
            {rows.map(([name, ...cells]) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {cells.map((cell, index) => (
                  <td key={index}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
