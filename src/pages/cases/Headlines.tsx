/** A case's main figures, each with the range that small changes of our constants give it. */
import type { ReactNode } from 'react';
import type { Case, Headline } from '../../analysis/cases/case';
import { NUDGE_PERCENT, cellOf, findingOf, rangeOf, type Extreme } from '../../analysis/cases/findings';
import { writeLink } from '../../scenario/link';
import { formatFigure, formatPublished } from './figures';
import { Fitted, MarkLabel } from './Marks';
import type { Results } from './use-results';

interface Props {
  readonly shown: Case;
  readonly results: Results;
}

type Stretch = readonly [number, number];

/** On a line from 0, so that lengths can be compared. */
function Strip({
  post,
  ours,
  range,
}: {
  readonly post?: Stretch;
  readonly ours: number;
  readonly range?: Stretch;
}): ReactNode {
  const end = Math.max(ours, ...(post ?? []), ...(range ?? [])) * 1.06 || 1;
  const over = ([from, to]: Stretch) => ({
    left: `${(100 * from) / end}%`,
    width: `${(100 * (to - from)) / end}%`,
  });
  return (
    <>
      {range && <span className="key-range" style={over(range)} />}
      {post && <span className="key-post" style={over(post)} />}
      <span className="key-ours" style={over([ours, ours])} />
    </>
  );
}

function End({ extreme, metric }: { readonly extreme: Extreme; readonly metric: string }): ReactNode {
  const { value, nudge, recipe } = extreme;
  return (
    <a href={writeLink(recipe)} title={nudge ? `With ${nudge.name}=${nudge.value}` : 'With nothing moved'}>
      {formatFigure(value, metric)}
    </a>
  );
}

function Line({ shown, results, headline }: Props & { readonly headline: Headline }): ReactNode {
  const cell = cellOf(shown, headline);
  const { metric, published, span } = cell.figure;
  const { simulated, mark, fitted } = findingOf(cell, results.measured) ?? {};
  const range = rangeOf(shown, headline, results.measured);
  const [least, most] = range?.map(({ value }) => formatFigure(value, metric)) ?? [];
  const away = ({ value }: Extreme): number => Math.abs(value - (simulated ?? 0));
  const furthest = range && (away(range[0]) > away(range[1]) ? range[0] : range[1]).nudge;
  return (
    <li>
      <h3>{headline.label}</h3>
      <p className="headline-marks">
        {mark && <MarkLabel mark={mark} />} {fitted && <Fitted />}
      </p>
      <div className="strip" aria-hidden>
        {simulated !== undefined && (
          <Strip
            post={span ?? (published === null ? undefined : [published, published])}
            ours={simulated}
            range={range && [range[0].value, range[1].value]}
          />
        )}
      </div>
      <p>
        {mark && `The post: ${formatPublished(cell.figure)}. `}Here:{' '}
        <b>{simulated === undefined ? '…' : formatFigure(simulated, metric)}</b>
        {!range ? null : least === most ? (
          ', whichever constant moves.'
        ) : (
          <>
            , or from <End extreme={range[0]} metric={metric} /> to <End extreme={range[1]} metric={metric} />
            . It moves most with <code>{furthest?.name}</code>.
          </>
        )}
      </p>
    </li>
  );
}

export function Headlines(props: Props): ReactNode {
  const stepped = props.shown.headlines.some(({ constants }) =>
    constants.some((one) => typeof one !== 'string'),
  );
  return (
    <section className="headlines" aria-labelledby="headlines">
      <h2 id="headlines">How firm the main figures are</h2>
      <p>
        Each is simulated again with the constants that we assumed moved by {NUDGE_PERCENT}% either way, one
        at a time
        {stepped && ', and with the file a little further on or back'}. Click either end of a range to watch
        that run.
      </p>
      <p className="keys" aria-hidden>
        <span className="key-post" /> the post <span className="key-ours" /> here{' '}
        <span className="key-range" /> our range
      </p>
      <ul>
        {props.shown.headlines.map((headline) => (
          <Line key={headline.label} {...props} headline={headline} />
        ))}
      </ul>
    </section>
  );
}
