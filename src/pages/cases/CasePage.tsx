/** The page of one real investigation. It is made from the same data that `validate` uses. */
import type { ReactNode } from 'react';
import { CASES } from '../../analysis/cases';
import type { Case } from '../../analysis/cases/case';
import { Masthead, NotFound } from '../Masthead';
import type { PageProps } from '../page';
import { OUTLINES } from '../lessons/outlines';
import { writeLink } from '../../scenario/link';
import { Aside, Table } from './CaseTables';
import { Headlines } from './Headlines';
import { Legend, Scorecard } from './Marks';
import { useResults } from './use-results';

function Investigation({ shown }: { readonly shown: Case }): ReactNode {
  const { title, credit, source, punchline, story, caveat, assumptions, tables, aside } = shown;
  const walk = OUTLINES.find((lesson) => lesson.case === shown.name);
  const results = useResults(shown);
  return (
    <div className="case">
      <Masthead title={title}>
        <a href="#/lab">The lab</a>
        {CASES.map(({ name, label }) => (
          <a key={name} href={`#/case/${name}`} aria-current={name === shown.name ? 'page' : undefined}>
            {label}
          </a>
        ))}
        <a href="#/policy">Yours</a>
      </Masthead>
      <main>
        <article aria-busy={results.pending}>
          <h1>{title}</h1>
          <p className="credit">
            {credit}: {source.url ? <a href={source.url}>{source.subject}</a> : source.subject}
          </p>
          <p className="punchline">{punchline}</p>
          <p>
            <a className="watch" href={writeLink({ base: tables[0]?.preset ?? '', changes: [] })}>
              Watch it happen
            </a>{' '}
            {walk && (
              <a className="watch plain" href={`#/lesson/${walk.name}`}>
                Take the guided walk
              </a>
            )}
          </p>
          <Scorecard shown={shown} results={results} />
          {results.failed && (
            <p role="alert">
              The engine could not run in this browser, so only the published figures are shown.
            </p>
          )}
          {story.map((paragraph) => (
            <p key={paragraph}>{paragraph}</p>
          ))}
          <Headlines shown={shown} results={results} />
          <h2>The post’s figures, and ours</h2>
          <p>
            Ours are simulated in your browser as you read, and one rule marks them all. Click a row to watch
            that run. {caveat}
          </p>
          <Legend />
          {tables.map((table) => (
            <Table key={table.title} table={table} results={results} />
          ))}
          {aside && <Aside {...aside} />}
          <h2>What we assumed</h2>
          <ul>
            {assumptions.map((assumption) => (
              <li key={assumption}>{assumption}</li>
            ))}
          </ul>
          <h2>Your turn</h2>
          <p>
            This post says that the kernel should decide something differently. You can say so too:{' '}
            <a href="#/policy">write your own flusher</a> in a few lines, and race it against five classics.
          </p>
        </article>
      </main>
    </div>
  );
}

export function CasePage({ name }: PageProps): ReactNode {
  const shown = CASES.find((item) => item.name === name);
  return shown ? <Investigation key={name} shown={shown} /> : <NotFound what="case" name={name} />;
}
