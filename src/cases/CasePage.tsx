/** The page of one real investigation. It is made from the same data that `validate` uses. */
import { useMemo, type ReactNode } from 'react';
import { CASES, recipeOf } from '../analysis/cases';
import { holds, type Case, type CaseTable, type Figure, type Standing } from '../analysis/cases/case';
import { Brand, ThemeButton } from '../app/Masthead';
import { writeLink } from '../scenario/link';
import { formatFigure } from './figures';
import { useResults, type Results } from './use-results';

const MEANINGS: Record<Standing, string> = {
  fitted: 'A constant of the model was set from this figure.',
  predicted: 'It follows from the rules and the other figures’ constants.',
  'not reproduced': 'The model misses it. A note says what we know.',
};

function Cells({
  figure,
  simulated,
  notes,
}: {
  readonly figure: Figure;
  readonly simulated?: number;
  readonly notes: readonly string[];
}): ReactNode {
  const { published, standing, bounds, note } = figure;
  const stray = simulated !== undefined && !holds(figure, simulated) && standing !== 'not reproduced';
  return (
    <>
      <td className="published">{formatFigure(published)}</td>
      <td className="simulated">
        <b>{simulated === undefined ? '…' : formatFigure(simulated)}</b>
        <small data-standing={stray ? 'not reproduced' : standing}>
          {stray ? 'out of tolerance' : standing}
          {note && <sup>{notes.indexOf(note) + 1}</sup>}
        </small>
        <small className="allowed">{bounds?.allowed ?? (published === null ? '' : 'no bound')}</small>
      </td>
    </>
  );
}

function Table({ table, results }: { readonly table: CaseTable; readonly results: Results }): ReactNode {
  const columns = Object.entries(table.columns);
  const notes = [...new Set(table.rows.flatMap((row) => row.figures.flatMap((figure) => figure.note ?? [])))];
  const links = useMemo(() => table.rows.map((row) => writeLink(recipeOf(table, row))), [table]);
  return (
    <section className={columns.length > 4 ? 'results wide' : 'results'}>
      <h2>{table.title}</h2>
      <div className="scroller">
        <table>
          <thead>
            <tr>
              <th scope="col" rowSpan={2}>
                {table.rowHeading}
              </th>
              {columns.map(([metric, heading]) => (
                <th key={metric} scope="colgroup" colSpan={2} title={metric}>
                  {heading}
                </th>
              ))}
            </tr>
            <tr>
              {columns.flatMap(([metric]) =>
                ['post', 'here'].map((side) => (
                  <th key={metric + side} scope="col">
                    {side}
                  </th>
                )),
              )}
            </tr>
          </thead>
          <tbody>
            {table.rows.map((row, index) => (
              <tr
                key={row.label}
                onClick={(event) => {
                  if (!(event.target instanceof HTMLAnchorElement)) location.assign(links[index] ?? '');
                }}
              >
                <th scope="row">
                  <a href={links[index]}>{row.label}</a>
                </th>
                {columns.map(([metric]) => {
                  const figure = row.figures.find((other) => other.metric === metric);
                  return figure ? (
                    <Cells
                      key={metric}
                      figure={figure}
                      simulated={results.metrics.get(row)?.[metric]}
                      notes={notes}
                    />
                  ) : (
                    <td key={metric} colSpan={2} />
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

export function CasePage({ shown }: { readonly shown: Case }): ReactNode {
  const { title, credit, source, story, caveat, assumptions, tables } = shown;
  const results = useResults(shown);
  const pending = tables.some(({ rows }) => rows.some((row) => !results.metrics.has(row)));
  return (
    <div className="case">
      <title>{`${title} · Writeback Lab`}</title>
      <header className="masthead">
        <Brand />
        <nav aria-label="Pages">
          <a href="#/lab">The lab</a>
          {CASES.map(({ name }) => (
            <a key={name} href={`#/case/${name}`} aria-current={name === shown.name ? 'page' : undefined}>
              {name.replace(/^./, (letter) => letter.toUpperCase()).replace(/-(?=\d)/, ', ')}
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <article aria-busy={pending}>
        <h1>{title}</h1>
        <p className="credit">
          {credit}: {source.url ? <a href={source.url}>{source.subject}</a> : source.subject}
        </p>
        {story.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
        <p>
          <a className="watch" href={writeLink({ base: tables[0]?.preset ?? '', changes: [] })}>
            Watch it happen
          </a>
        </p>
        <h2>The post’s figures, and ours</h2>
        <p>
          Ours are being simulated in your browser as you read. With each is how it came about, and how close
          we require it to be. Click a row to watch that run. {caveat}
        </p>
        <dl>
          {Object.entries(MEANINGS).map(([standing, meaning]) => (
            <div key={standing}>
              <dt>
                <small data-standing={standing}>{standing}</small>
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        {results.failed && (
          <p role="alert">
            The engine could not run in this browser, so only the published figures are shown.
          </p>
        )}
        {tables.map((table) => (
          <Table key={table.title} table={table} results={results} />
        ))}
        <h2>What we assumed</h2>
        <ul>
          {assumptions.map((assumption) => (
            <li key={assumption}>{assumption}</li>
          ))}
        </ul>
      </article>
    </div>
  );
}
