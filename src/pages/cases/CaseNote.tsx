/** In the lab: this run's results, next to the published ones if it is one of the post's runs. */
import { useMemo, type ReactNode } from 'react';
import { caseOfPreset, rowFor } from '../../analysis/cases';
import { isRatio } from '../../analysis/cases/case';
import { useLabState } from '../../lab/hooks';
import type { Run } from '../../analysis/computed-run';
import { formatFigure } from './figures';
import { Headings } from '../../lab/tables/Headings';

const SHOWN = 4;

function resultsOf(run: Run):
  | {
      name: string;
      paired: boolean;
      lines: {
        metric: string;
        heading: string;
        published?: number | null;
        simulated?: number;
        missed: boolean;
      }[];
    }
  | undefined {
  const found = caseOfPreset(run.recipe.base);
  const tables = found?.tables.filter(({ preset }) => preset === run.recipe.base) ?? [];
  if (!found || !tables[0]) return undefined;
  const row = tables.map((table) => rowFor(table, run.scenario)).find(Boolean);
  const paired = tables[0].rows.some(({ figures }) =>
    figures.some(({ metric, published }) => published !== null && !isRatio(metric)),
  );
  const { metrics } = run;
  const lines = Object.entries(tables[0].columns)
    .filter(([metric]) => !isRatio(metric))
    .slice(0, tables[0].rows.length === 1 ? SHOWN + 1 : SHOWN)
    .map(([metric, heading]) => {
      const figure = row?.figures.find((other) => other.metric === metric);
      return {
        metric,
        heading,
        published: figure?.published,
        simulated: metrics[metric],
        missed: figure?.standing === 'not reproduced',
      };
    });
  return { name: found.name, paired, lines };
}

export function CaseNote(): ReactNode {
  const run = useLabState((state) => state.run);
  const results = useMemo(() => run && resultsOf(run), [run]);
  if (!results) return null;
  return (
    <section className="case-note" aria-label="Results">
      <table>
        <Headings
          names={[
            <a href={`#/case/${results.name}`}>Read the case</a>,
            results.paired && 'Published',
            run?.report.run.status === 'ended' ? 'This run' : 'Cut short',
          ]}
        />
        <tbody>
          {results.lines.map(({ metric, heading, published, simulated, missed }) => (
            <tr key={heading}>
              <th scope="row">
                {heading}
                {missed && ' (a miss)'}
              </th>
              {results.paired && <td>{formatFigure(published)}</td>}
              <td>
                <b>{formatFigure(simulated, metric)}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
