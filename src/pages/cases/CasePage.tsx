/** The page of one real investigation. It is made from the same data that `validate` uses. */
import type { ReactNode } from 'react';
import { CASES } from '../../analysis/cases';
import type { Case, Standing } from '../../analysis/cases/case';
import { Masthead, NotFound } from '../Masthead';
import type { PageProps } from '../page';
import { OUTLINES } from '../lessons/outlines';
import { writeLink } from '../../scenario/link';
import { Aside, Table } from './CaseTables';
import { useResults } from './use-results';

const MEANINGS: Record<Standing, string> = {
  fitted: 'A constant of the model was set from this figure.',
  predicted: 'It follows from the rules and the other figures’ constants.',
  'direction only': 'The rules say which way it moves. How far rests on what we assumed.',
  'not reproduced': 'The model misses it. A note says what we know.',
};

function Investigation({ shown }: { readonly shown: Case }): ReactNode {
  const { title, credit, source, story, caveat, assumptions, tables, aside } = shown;
  const walk = OUTLINES.find((lesson) => lesson.case === shown.name);
  const results = useResults(shown);
  const pending = tables.some(({ rows }) => rows.some((row) => !results.metrics.has(row)));
  const used = new Set<string>(
    tables.flatMap(({ rows }) => rows.flatMap(({ figures }) => figures.map(({ standing }) => standing))),
  );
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
            </a>{' '}
            {walk && (
              <a className="watch plain" href={`#/lesson/${walk.name}`}>
                Take the guided walk
              </a>
            )}
          </p>
          <h2>The post’s figures, and ours</h2>
          <p>
            Ours are being simulated in your browser as you read. With each is how it came about, and how
            close we require it to be. Click a row to watch that run. {caveat}
          </p>
          <dl>
            {Object.entries(MEANINGS)
              .filter(([standing]) => used.has(standing))
              .map(([standing, meaning]) => (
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
  return shown ? <Investigation shown={shown} /> : <NotFound what="case" name={name} />;
}
