/** After a power cut: file by file, what survived and what was acknowledged but lost. */
import type { ReactNode } from 'react';
import { GlyphIcon } from '../caption/GlyphIcon';
import type { Row } from '../../engine/abi';
import { useLab, useLabState } from '../hooks';
import type { Run } from '../../analysis/computed-run';
import { fileName } from '../../picture/words/names';
import { formatBytes, formatNs, plural } from '../../scenario/format';

type Fate = Row<'report_fate'>;

function remarks(run: Run, fate: Fate): string {
  const { lost_bytes, safe_bytes, reverted_bytes, holes, newest_safe_ns, oldest_lost_ns } = fate;
  if (lost_bytes === 0) return safe_bytes > 0 ? 'whole' : 'nothing was promised';
  const overtaken = newest_safe_ns - oldest_lost_ns;
  return [
    safe_bytes + reverted_bytes === 0
      ? 'empty: nothing reached the medium'
      : `lost writes go back ${formatNs(run.endNs - oldest_lost_ns)}`,
    ...(fate.synced_bytes > 0 ? [`fsync() had promised ${formatBytes(fate.synced_bytes)} of them`] : []),
    ...(holes > 0 ? [plural(holes, 'hole')] : []),
    ...(reverted_bytes > 0 ? [`${formatBytes(reverted_bytes)} has its older contents`] : []),
    ...(overtaken > run.report.run.grain_ns
      ? [`out of order: a write ${formatNs(overtaken)} later survived`]
      : []),
  ].join('; ');
}

function FileMap({ run, fate }: { readonly run: Run; readonly fate: Fate }): ReactNode {
  const { store } = useLab();
  const bins = run.report.report_fate_bin.filter(({ file }) => file === fate.file);
  return (
    <span className="file-map" aria-hidden="true">
      {bins.map(({ first_block, safe_bytes, lost_bytes }) => (
        <span
          key={first_block}
          className={lost_bytes > 0 ? 'lost' : safe_bytes > 0 ? 'safe' : undefined}
          style={
            { '--share': lost_bytes && Math.max(lost_bytes / (lost_bytes + safe_bytes), 0.25) } as object
          }
          onClick={() =>
            store.setState({
              inspected: {
                kind: 'page',
                file: fate.file,
                block: first_block,
                owner: fileName(run, fate),
                atNs: run.endNs,
              },
            })
          }
        />
      ))}
    </span>
  );
}

export function Survivors(): ReactNode {
  const run = useLabState((state) => state.run);
  if (!run) return null;
  const { report_fate, run: totals } = run.report;
  const listed = report_fate.reduce(
    (total, { safe_bytes, lost_bytes }) => total + safe_bytes + lost_bytes,
    0,
  );
  return (
    <table className="range-table">
      <caption>
        Of the {formatBytes(totals.lost_bytes + totals.safe_bytes)} that write() had acknowledged (a rewrite
        counts once) by {formatNs(run.endNs)}, <GlyphIcon glyph="durable" />{' '}
        <b>{formatBytes(totals.safe_bytes)} survived</b> and <GlyphIcon glyph="lost" />{' '}
        <b>{formatBytes(totals.lost_bytes)} is lost</b>.
        {listed < totals.lost_bytes + totals.safe_bytes && ` Only ${report_fate.length} files are listed.`}{' '}
        Rewind, change something, and cut again.
      </caption>
      <thead>
        <tr>
          <th scope="col">File</th>
          <th scope="col" className="time">
            From its start to its end
          </th>
          <th scope="col">Survived</th>
          <th scope="col">Lost</th>
          <th scope="col" className="time remark">
            What that means
          </th>
        </tr>
      </thead>
      <tbody>
        {report_fate.map((fate) => (
          <tr key={fate.file} className="total">
            <th scope="row">{fileName(run, fate)}</th>
            <td className="map">
              <FileMap run={run} fate={fate} />
            </td>
            <td data-label="survived">{formatBytes(fate.safe_bytes)}</td>
            <td data-label="lost">{formatBytes(fate.lost_bytes)}</td>
            <td className="time remark">{remarks(run, fate)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
