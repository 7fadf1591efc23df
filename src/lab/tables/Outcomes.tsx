/** The figures that a preset is about, or else those that suit any run, for this run and the one before. */
import { type ReactNode } from 'react';
import { headlineMetrics } from '../../analysis/comparison';
import { formatMetric } from '../../analysis/metric-format';
import { useLabState } from '../hooks';
import { findPreset } from '../../scenario/presets';
import { Headings } from './Headings';

export function Outcomes(): ReactNode {
  const run = useLabState((state) => state.run);
  const previous = useLabState((state) => state.previous);
  const [before, now] = [previous?.metrics, run?.metrics];
  if (!run || !now) return null;
  const outcomes = findPreset(run.recipe.base)?.outcomes ?? headlineMetrics(run.scenario, now);
  return (
    <section className="case-note" aria-label="Outcomes">
      <table>
        <Headings
          names={[
            <b>Results</b>,
            before && 'Before',
            run.report.run.status === 'ended' ? 'This run' : 'Cut short',
          ]}
        />
        <tbody>
          {Object.entries(outcomes).map(([metric, heading]) => (
            <tr key={metric}>
              <th scope="row">{heading}</th>
              {before && <td>{formatMetric(metric, before[metric])}</td>}
              <td>
                <b>{formatMetric(metric, now[metric])}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
