/** Under the editor: how the reader's policy stands, and where to look next. */
import type { ReactNode } from 'react';
import { HEATS, type Heat } from '../../analysis/race/heats';
import { CONTESTS, winsOf, worstDefeatOf, type Results } from '../../analysis/race/race';
import { SHIPPED, findShipped } from '../../scenario/policy/shipped';
import { usePaddock, usePolicy } from './hooks';

function HeatLink({ heat }: { readonly heat: Heat }): ReactNode {
  const paddock = usePaddock();
  return (
    <button className="textual" onClick={() => paddock.show(heat.name, undefined)}>
      {heat.title.toLowerCase()}
    </button>
  );
}

function Standing({
  results,
  before,
  rivals,
}: {
  readonly results: Results;
  readonly before?: Results;
  readonly rivals: readonly Results[];
}): ReactNode {
  const field = [results, ...rivals];
  const wins = winsOf(results, field);
  const gain = before ? wins - winsOf(before, [before, ...rivals]) : 0;
  const most = Math.max(...rivals.map((rival) => winsOf(rival, field)));
  const defeat = worstDefeatOf(results, rivals);
  const figure = (value: number): string | undefined =>
    defeat?.measure.format(value, defeat.heat).replace(' ', '\u00a0');
  return (
    <>
      <p className="headline">
        <b>
          ★ Best in {wins} of {CONTESTS}
        </b>
        {gain !== 0 && `, ${gain > 0 ? 'up' : 'down'} ${Math.abs(gain)}`}.{' '}
        {wins > most ? 'You lead!' : wins === most ? 'You share the lead.' : `The leader has ${most}.`}
      </p>
      {defeat && (
        <p>
          Weak spot: in <HeatLink heat={defeat.heat} />, your {defeat.measure.title.toLowerCase()} is{' '}
          {figure(defeat.own)}. {defeat.beatenBy === SHIPPED.length ? 'Every rival has' : 'Others have'}{' '}
          {figure(defeat.nearest)} or better.
        </p>
      )}
    </>
  );
}

function Words(): ReactNode {
  const paddock = usePaddock();
  const { watch, workload, faulty, entered, own, rivals } = usePolicy((state) => state);
  const shipped = findShipped(watch);
  if (shipped)
    return (
      <>
        <p className="headline">
          <b>{shipped.title}</b> is on the stage.
        </p>
        <p>
          Type in it to make it yours, or{' '}
          <button className="textual" onClick={() => paddock.show(workload, undefined)}>
            go back to your own
          </button>
          .
        </p>
      </>
    );
  if (faulty)
    return (
      <p>
        {entered === undefined
          ? 'This policy cannot run until its fault is mended.'
          : 'The stage and the race still show your last policy without a fault.'}
      </p>
    );
  const failed = HEATS.filter(({ name }) => own?.results[name]?.stopped);
  const heat = failed.find(({ name }) => name === workload) ?? failed[0];
  if (heat)
    return (
      <>
        <p className="headline out">
          <b>
            It fails in <HeatLink heat={heat} />
          </b>
          {failed.length > 1 && ` and ${failed.length - 1} more`}.
        </p>
        <p>{own?.results[heat.name]?.stopped}</p>
      </>
    );
  return own && rivals.length === SHIPPED.length ? (
    <Standing {...own} rivals={rivals} />
  ) : (
    <p>The race is on…</p>
  );
}

export function Verdict(): ReactNode {
  return (
    <div className="policy-verdict" role="status" aria-label="Verdict">
      <Words />
    </div>
  );
}
