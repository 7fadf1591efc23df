/** A figure's mark, the count of each mark on a page, and the rule behind them. */
import type { ReactNode } from 'react';
import type { Case } from '../../analysis/cases/case';
import { cellsOf, findingOf } from '../../analysis/cases/findings';
import { MARKS, MEANINGS, isInPost, tallyOf, type Mark } from '../../analysis/cases/marks';
import { plural } from '../../scenario/format';
import type { Results } from './use-results';

export const MarkLabel = ({
  mark,
  children,
}: {
  readonly mark: Mark;
  readonly children?: ReactNode;
}): ReactNode => (
  <small data-mark={mark}>
    <span>{mark}</span>
    {children}
  </small>
);

export const Fitted = (): ReactNode => <small className="fitted">fitted</small>;

export function Scorecard({
  shown,
  results,
}: {
  readonly shown: Case;
  readonly results: Results;
}): ReactNode {
  const cells = cellsOf(shown);
  const posted = cells.filter(({ figure }) => isInPost(figure));
  const tally = tallyOf(posted.flatMap((cell) => findingOf(cell, results.measured) ?? []));
  const fitted = posted.filter(({ figure }) => figure.standing === 'fitted').length;
  const [toCome, onlyOurs] = [posted.length - tally.marked, cells.length - posted.length];
  return (
    <section className="scorecard" aria-label="How close we come">
      <p>
        Of {plural(posted.length, 'figure')} set beside the post’s
        {toCome > 0 && !results.failed && `, with ${toCome} still being simulated`}:
      </p>
      <div className="shares" aria-hidden>
        {MARKS.map((mark) => (
          <span key={mark} data-share={mark} style={{ width: `${(100 * tally[mark]) / posted.length}%` }} />
        ))}
      </div>
      <ul>
        {MARKS.map((mark) => (
          <li key={mark}>
            <b>{tally[mark]}</b> <MarkLabel mark={mark} />
          </li>
        ))}
      </ul>
      <p>
        We fitted {fitted === posted.length ? 'all' : fitted} of them.
        {onlyOurs > 0 &&
          ` Another ${onlyOurs} are ours alone, since the post has nothing to hold them against.`}
      </p>
    </section>
  );
}

export const Legend = (): ReactNode => (
  <dl>
    {MARKS.map((mark) => (
      <div key={mark}>
        <dt>
          <MarkLabel mark={mark} />
        </dt>
        <dd>{MEANINGS[mark]}</dd>
      </div>
    ))}
    <div>
      <dt>
        <Fitted />
      </dt>
      <dd>We chose a constant to give this very figure, so its mark proves little.</dd>
    </div>
  </dl>
);
