/** A against B: the settings that differ, and the outcomes with their changes. */
import { useMemo, type ReactNode } from 'react';
import { differences, formatChange, headlineMetrics } from '../../analysis/comparison';
import { formatMetric } from '../../analysis/metric-format';
import { useLab, useLabState } from '../hooks';
import type { Run } from '../../analysis/computed-run';
import { findPreset } from '../../scenario/presets';
import { Headings } from './Headings';

const SETTINGS_LISTED = 40;

function Tables({ a, b }: { readonly a: Run; readonly b: Run }): ReactNode {
  const { editor } = useLab();
  const differing = useMemo(() => differences(a.scenario, b.scenario), [a, b]);
  const outcomes = {
    ...headlineMetrics(b.scenario, a.metrics, b.metrics),
    ...findPreset(b.recipe.base)?.outcomes,
  };
  return (
    <>
      <div>
        {differing.length === 0 ? (
          <p>A is pinned, and B is still the same. Change any setting, or the kernel, and B follows.</p>
        ) : (
          <table className="range-table" aria-label="Settings that differ">
            <Headings names={['Setting', 'A', 'B']} />
            <tbody>
              {differing.slice(0, SETTINGS_LISTED).map((row) => (
                <tr key={row.name} className="total">
                  <th scope="row">
                    <code>{row.name}</code>
                  </th>
                  <td>{row.a ?? '–'}</td>
                  <td>{row.b ?? '–'}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {differing.length > SETTINGS_LISTED && <p>And {differing.length - SETTINGS_LISTED} more.</p>}
        <div className="buttons">
          {differing.length > 0 && <button onClick={() => editor.pin(true)}>Pin B as A</button>}
          <button onClick={() => editor.pin(false)}>Stop comparing</button>
        </div>
      </div>
      <table className="range-table" aria-label="Outcomes">
        <Headings names={['Outcome', 'A', 'B', 'Change']} />
        <tbody>
          {Object.entries(outcomes).map(([metric, heading]) => (
            <tr key={metric}>
              <th scope="row">{heading}</th>
              <td>{formatMetric(metric, a.metrics[metric])}</td>
              <td>{formatMetric(metric, b.metrics[metric])}</td>
              <td>
                <b>{formatChange(a.metrics[metric], b.metrics[metric])}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

export function Comparison(): ReactNode {
  const a = useLabState((state) => state.rival);
  const b = useLabState((state) => state.run);
  const comparing = useLabState((state) => state.reference !== undefined);
  const { editor } = useLab();
  if (!comparing)
    return (
      <div>
        <p>Keep this run as it is, change any setting or the kernel, and watch both on one clock.</p>
        <div className="buttons">
          <button className="strong" onClick={() => editor.pin(true)}>
            Pin this run as A
          </button>
        </div>
      </div>
    );
  return a && b ? <Tables a={a} b={b} /> : <p>Simulating…</p>;
}
