/** A sweep's chart, and the table behind it. A click on a point opens that run. */
import { useCallback, useMemo, useRef, useState, type MouseEvent, type ReactNode } from 'react';
import { differences, headlineMetrics } from '../../analysis/comparison';
import { sweepCsv } from '../../analysis/csv';
import { formatMetric } from '../../analysis/metric-format';
import { recipeAt, unbeaten } from '../../analysis/sweep';
import { contains, type Box, type Pen } from '../../picture/draw/pen';
import { useCanvas, type Size } from '../use-canvas';
import { Tabs } from '../widgets/Tabs';
import { useLab, useLabState } from '../hooks';
import { scenarioOf } from '../../scenario/link';
import { findPreset } from '../../scenario/presets';
import { useDrafts, useSweepIsCurrent, type Sweep } from './drafts';
import { save } from './files';
import { chartSvg } from './pictures';
import { drawSweep, labelOf, type Drawn, type SweepView } from './sweep-chart';

function Chart({
  drawn,
  open,
}: {
  readonly drawn: Drawn;
  readonly open: (index: number) => void;
}): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const places = useRef(new Map<number, Box>());
  useCanvas(
    canvas,
    useCallback((pen: Pen, size: Size) => void (places.current = drawSweep(pen, size, drawn)), [drawn]),
  );
  const { sweep, metric, headings } = drawn;
  const find = ({ nativeEvent }: MouseEvent): number | undefined =>
    [...places.current].findLast(([, box]) =>
      contains(box, { x: nativeEvent.offsetX, y: nativeEvent.offsetY }),
    )?.[0];
  return (
    <div className="sweep-frame">
      <canvas
        ref={canvas}
        className="sweep"
        role="img"
        aria-label={`${headings[metric] ?? metric} over the sweep. The table below has the numbers.`}
        onClick={(event) => {
          const index = find(event);
          if (index !== undefined) open(index);
        }}
        onMouseMove={(event) => {
          const index = find(event);
          event.currentTarget.style.cursor = index === undefined ? '' : 'pointer';
          event.currentTarget.title = index === undefined ? '' : `Open the run with ${labelOf(sweep, index)}`;
        }}
      />
    </div>
  );
}

function MetricMenu({
  label,
  value,
  headings,
  others,
  onChange,
}: {
  readonly label: string;
  readonly value: string;
  readonly headings: Record<string, string>;
  readonly others: readonly string[];
  readonly onChange: (metric: string) => void;
}): ReactNode {
  return (
    <label>
      {label}{' '}
      <select value={value} onChange={({ target }) => onChange(target.value)}>
        {Object.entries(headings).map(([metric, heading]) => (
          <option key={metric} value={metric}>
            {heading}
          </option>
        ))}
        <optgroup label="Every other metric">
          {others
            .filter((metric) => !(metric in headings))
            .map((metric) => (
              <option key={metric}>{metric}</option>
            ))}
        </optgroup>
      </select>
    </label>
  );
}

function Results({ sweep }: { readonly sweep: Sweep }): ReactNode {
  const lab = useLab();
  const scenario = useMemo(() => scenarioOf(sweep.recipe), [sweep.recipe]);
  const chosen = useDrafts();
  const [curves, setCurves] = useState(false);
  const measured = sweep.results.flatMap((result) => (result?.metrics ? [result.metrics] : []));
  const known = [...new Set(measured.flatMap((metrics) => Object.keys(metrics)))];
  const headings = { ...headlineMetrics(scenario, ...measured), ...findPreset(sweep.recipe.base)?.outcomes };
  const first = (...wanted: (string | undefined)[]): string =>
    wanted.find((name) => name !== undefined && known.includes(name)) ?? known[0] ?? '';
  const [metric, against] = [
    first(chosen.metric, 'longest_call_ms'),
    first(chosen.against, `${sweep.busiest ?? ''}.mib_s`, 'bytes_written'),
  ];
  // Until a run has given figures, there are none to show.
  const columns = known.length > 0 ? [...new Set([metric, against])] : [];
  const plain: SweepView = sweep.axes.length > 1 && !curves ? 'heat' : 'curves';
  const drawn: Drawn = { sweep, view: chosen.tradeOff ? 'trade-off' : plain, metric, against, headings };
  const best = unbeaten(sweep.results, against, metric);
  const open = (index: number): void => {
    lab.editor.replace(recipeAt(sweep.recipe, { changes: sweep.points[index]?.changes ?? [] }));
    lab.store.setState({ details: undefined });
  };
  const show = (view: SweepView): void => {
    useDrafts.setState({ tradeOff: view === 'trade-off' });
    setCurves(view === 'curves');
  };
  const views: [SweepView, string][] = [
    ['curves', 'Curves'],
    ...(sweep.axes.length > 1 ? [['heat', 'Heat map'] as [SweepView, string]] : []),
    ['trade-off', 'Trade-off'],
  ];
  return (
    <Tabs label="View" tabs={views} value={drawn.view} onChange={show}>
      <div className="buttons">
        <MetricMenu
          label="Show"
          value={metric}
          headings={headings}
          others={known}
          onChange={(name) => useDrafts.setState({ metric: name })}
        />
        {chosen.tradeOff && (
          <MetricMenu
            label="against"
            value={against}
            headings={headings}
            others={known}
            onChange={(name) => useDrafts.setState({ against: name })}
          />
        )}
        <button onClick={() => save('sweep.csv', sweepCsv(sweep.axes, sweep.points, sweep.results))}>
          Save CSV
        </button>
        <button
          onClick={() =>
            save(
              'sweep.svg',
              chartSvg(
                lab,
                { width: 1000, height: 520 },
                (pen, size) => void drawSweep(pen, size, drawn),
                scenario,
              ),
            )
          }
        >
          Save SVG
        </button>
      </div>
      <Chart drawn={drawn} open={open} />
      <table className="range-table">
        <caption>Click a point or a line to open that run.</caption>
        <thead>
          <tr>
            <th scope="col">{sweep.axes.map(({ name }) => name).join(', ')}</th>
            {columns.map((name) => (
              <th key={name} scope="col">
                {headings[name] ?? name}
              </th>
            ))}
            <th scope="col" className="time">
              Remark
            </th>
          </tr>
        </thead>
        <tbody>
          {sweep.results.map(
            (result, index) =>
              result && (
                <tr key={index}>
                  <th scope="row">
                    {result.metrics ? (
                      <button className="link" onClick={() => open(index)}>
                        {labelOf(sweep, index)}
                      </button>
                    ) : (
                      labelOf(sweep, index)
                    )}
                  </th>
                  {columns.map((name) => (
                    <td key={name}>{formatMetric(name, result.metrics?.[name])}</td>
                  ))}
                  <td className="time">
                    {result.problem ?? (best[index] ? 'nothing beats it in both' : '')}
                  </td>
                </tr>
              ),
          )}
        </tbody>
      </table>
    </Tabs>
  );
}

const NAMES_LISTED = 4;

/** Stands in for the results while the lab shows another scenario than the one that was swept. */
function Overtaken({ sweep }: { readonly sweep: Sweep }): ReactNode {
  const { editor } = useLab();
  const scenario = useLabState((state) => state.scenario);
  const swept = scenarioOf(sweep.recipe);
  const changed = differences(swept, scenario)
    .map(({ name }) => name)
    .filter((name) => !sweep.axes.some((axis) => axis.name === name));
  const since = swept.title === scenario.title && changed.length > 0 && changed.length <= NAMES_LISTED;
  return (
    <div className="empty">
      <p role="status">
        The last sweep was of “{swept.title}”
        {since
          ? `, before you changed ${changed.join(', ')}`
          : ', which is not the scenario that is open now'}
        . Run the sweep again, or go back to see its results.
      </p>
      <button onClick={() => editor.replace(sweep.recipe)}>Go back to that scenario</button>
    </div>
  );
}

export function SweepResults(): ReactNode {
  const sweep = useDrafts((state) => state.sweep);
  const current = useSweepIsCurrent();
  return (
    <section className="sweep-results" aria-label="Results of the sweep">
      {sweep ? (
        current ? (
          <Results sweep={sweep} />
        ) : (
          <Overtaken sweep={sweep} />
        )
      ) : (
        <p className="empty">
          Choose one or two settings and run the sweep. Each point will be a whole run of this scenario.
        </p>
      )}
    </section>
  );
}
