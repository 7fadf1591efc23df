/** The race in one picture: a row for each policy, and four bars for each workload. The workload on the stage has its figures. */
import type { CSSProperties, ReactNode } from 'react';
import { HEATS, type Heat } from '../../analysis/race/heats';
import {
  CONTESTS,
  MEASURES,
  isBest,
  largest,
  winsOf,
  type Measure,
  type Result,
  type Results,
} from '../../analysis/race/race';
import { formatCount } from '../../scenario/format';
import { SHIPPED } from '../../scenario/policy/shipped';
import { usePaddock, usePolicy } from './hooks';

/** The reader's has no name. */
interface Runner {
  readonly name?: string;
  readonly title: string;
  readonly brief: string;
  readonly results?: Results;
  readonly before?: Results;
}

function Bar({
  heat,
  measure,
  result,
  before,
  field,
}: {
  readonly heat: Heat;
  readonly measure: Measure;
  readonly result?: Result;
  readonly before?: Result;
  readonly field: readonly (Result | undefined)[];
}): ReactNode {
  const { key, title, format } = measure;
  const share = (of?: Result): number => Math.min((of?.[key] ?? 0) / (largest(field, measure) || 1), 1);
  const best = result && field.length > SHIPPED.length && isBest(result, field, measure);
  const moved = before && !before.stopped && before[key] !== result?.[key];
  const said =
    result &&
    `${title}: ${format(result[key], heat)}${moved ? `, and before ${format(before[key], heat)}` : ''}`;
  return (
    <td className={key} title={said} data-best={best ? '' : undefined}>
      <div style={{ '--share': share(result), '--before': share(before) } as CSSProperties}>
        {result && <i className="bar" />}
        {moved && <i className="before" />}
        <span className="amount">
          {result && (key === 'wear' ? formatCount(result[key]) : format(result[key], heat))}
        </span>
        {best && (
          <span className="star" role="img" aria-label="best">
            ★
          </span>
        )}
      </div>
    </td>
  );
}

function HeatTable({
  heat,
  runners,
}: {
  readonly heat: Heat;
  readonly runners: readonly Runner[];
}): ReactNode {
  const paddock = usePaddock();
  const staged = usePolicy((state) => state.workload === heat.name);
  const watch = usePolicy((state) => state.watch);
  const field = runners.flatMap(({ results }) => (results ? [results[heat.name]] : []));
  return (
    <div className="heat" data-staged={staged ? '' : undefined}>
      <button aria-pressed={staged} title={heat.story} onClick={() => paddock.show(heat.name, watch)}>
        {heat.title}
      </button>
      <table aria-label={heat.title}>
        <thead>
          <tr>
            <td className="who" />
            {MEASURES.map(({ key, title, brief, help, better }) => (
              <th key={key} scope="col" className={key} title={`${help} The ${better} the better.`}>
                <span className="long">
                  {key === 'wear' ? `Wear: ${heat.wear}s` : title}{' '}
                  <span aria-hidden="true">{better === 'more' ? '↑' : '↓'}</span>
                </span>
                <span className="short">{brief}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {runners.map(({ name, brief, results, before }) => {
            const result = results?.[heat.name];
            return (
              <tr
                key={brief}
                data-own={name ? undefined : ''}
                data-watched={name === watch ? '' : undefined}
                onClick={() => paddock.show(heat.name, name)}
              >
                <th scope="row" className="who">
                  {brief}
                </th>
                {result?.stopped ? (
                  <td colSpan={MEASURES.length} className="out" title={result.stopped}>
                    <span aria-hidden="true">✕</span> did not finish
                  </td>
                ) : (
                  MEASURES.map((measure) => (
                    <Bar
                      key={measure.key}
                      {...{ heat, measure, result, field }}
                      before={before?.[heat.name]}
                    />
                  ))
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

export function Race(): ReactNode {
  const paddock = usePaddock();
  const { own, entered, rivals, workload, watch, failure } = usePolicy((state) => state);
  const mine = entered === undefined ? undefined : own;
  const runners: Runner[] = [
    {
      title: 'Yours',
      brief: 'Yours',
      results: mine?.results ?? (entered === undefined ? {} : undefined),
      before: mine?.before,
    },
    ...SHIPPED.map((policy, index) => ({ ...policy, results: rivals[index] })),
  ];
  const field = runners.flatMap(({ results }) => (results ? [results] : []));
  const whole = field.length === runners.length;
  return (
    <section
      className="race"
      aria-label="The race"
      aria-busy={!failure && (!whole || mine?.text !== entered)}
    >
      <div className="standings">
        <h2>
          The race <small>★ best of the six</small>
        </h2>
        <ul>
          {runners.map(({ name, title, brief, results }) => (
            <li key={title} data-own={name ? undefined : ''}>
              <button
                aria-pressed={name === watch}
                title={`${title}: put it on the stage`}
                onClick={() => paddock.show(workload, name)}
              >
                <span className="title">{title}</span>
                <span className="brief" aria-hidden="true">
                  {brief}
                </span>{' '}
                {whole && results && (
                  <span role="img" aria-label={`best in ${winsOf(results, field)} of ${CONTESTS}`}>
                    {winsOf(results, field)} ★
                  </span>
                )}
              </button>
            </li>
          ))}
        </ul>
      </div>
      {HEATS.map((heat) => (
        <HeatTable key={heat.name} heat={heat} runners={runners} />
      ))}
    </section>
  );
}
