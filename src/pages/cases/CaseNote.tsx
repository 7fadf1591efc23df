/** In the lab: this run's results, next to the published ones if it is one of the post's runs. */
import { useMemo, type ReactNode } from 'react';
import { caseOfPreset, rowFor } from '../../analysis/cases';
import { isRatio, type Figure } from '../../analysis/cases/case';
import { isInPost, markOf } from '../../analysis/cases/marks';
import { useLabState } from '../../lab/hooks';
import type { Run } from '../../analysis/computed-run';
import { formatFigure, formatPublished } from './figures';
import { Fitted, MarkLabel } from './Marks';
import { Headings } from '../../lab/tables/Headings';

const SHOWN = 4;

function resultsOf(run: Run):
  | {
      name: string;
      paired: boolean;
      lines: { metric: string; heading: string; figure?: Figure; simulated?: number }[];
    }
  | undefined {
  const found = caseOfPreset(run.recipe.base);
  const tables = found?.tables.filter(({ preset }) => preset === run.recipe.base) ?? [];
  if (!found || !tables[0]) return undefined;
  const row = tables.map((table) => rowFor(table, run.scenario)).find(Boolean);
  const paired = tables[0].rows.some(({ figures }) =>
    figures.some((figure) => isInPost(figure) && !isRatio(figure.metric)),
  );
  const { metrics } = run;
  const lines = Object.entries(tables[0].columns)
    .filter(([metric]) => !isRatio(metric))
    .slice(0, tables[0].rows.length === 1 ? SHOWN + 1 : SHOWN)
    .map(([metric, heading]) => {
      const figure = row?.figures.find((other) => other.metric === metric);
      return { metric, heading, figure, simulated: metrics[metric] };
    });
  return { name: found.name, paired, lines };
}

export function CaseNote(): ReactNode {
  const run = useLabState((state) => state.run);
  const results = useMemo(() => run && resultsOf(run), [run]);
  if (!results) return null;
  const ended = run?.report.run.status === 'ended';
  return (
    <section className="case-note" aria-label="Results">
      <table>
        <Headings
          names={[
            <a href={`#/case/${results.name}`}>Read the case</a>,
            results.paired && 'Published',
            ended ? 'This run' : 'Cut short',
          ]}
        />
        <tbody>
          {results.lines.map(({ metric, heading, figure, simulated }) => {
            const mark = figure && ended ? markOf(figure, simulated) : undefined;
            return (
              <tr key={heading}>
                <th scope="row">
                  {heading} {mark && <MarkLabel mark={mark} />}{' '}
                  {mark && figure?.standing === 'fitted' && <Fitted />}
                </th>
                {results.paired && <td>{figure ? formatPublished(figure) : '–'}</td>}
                <td>
                  <b>{formatFigure(simulated, metric)}</b>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
