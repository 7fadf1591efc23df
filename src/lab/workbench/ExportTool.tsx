/** Everything that can be taken away from a run. */
import { useState, type ReactNode } from 'react';
import { chromeTrace } from '../../analysis/chrome-trace';
import { metricsCsv, seriesCsv } from '../../analysis/csv';
import { PLOTS } from '../controller/Controller';
import { useLab, useLabState } from '../hooks';
import type { Lab } from '../lab';
import { nowIn } from '../state';
import type { Run } from '../../analysis/computed-run';
import { formatNs } from '../../scenario/format';
import { partsOf } from '../../scenario/parts';
import { writeSysctlConf } from '../../scenario/import';
import { drawOverview } from '../timeline/overview';
import { drawWindow, windowHeight } from '../timeline/window';
import { save } from './files';
import { chartSvg, stagePng } from './pictures';

/** Returns what the user should be told, if anything. */
async function saveTrace({ simulator, feed, live }: Lab, run: Run, whole: boolean): Promise<string> {
  const { windowFromNs, windowNs } = live.getState();
  const [fromNs, toNs] = whole
    ? [0, run.endNs]
    : [Math.round(windowFromNs), Math.min(Math.round(windowFromNs + windowNs), run.endNs)];
  const recorded = await feed.withoutDetails(() => simulator.record(run.id, fromNs, toNs));
  if (!recorded) return 'The run changed meanwhile. Try again.';
  save('trace.json', chromeTrace(run.scenario, run.series, recorded));
  return recorded.toNs < toNs
    ? `The trace was full at ${formatNs(recorded.toNs)}. For a later part, zoom in on it and save the window.`
    : '';
}

/** The window and the controller's plots show what the worker has fetched for them, so that comes first. */
async function saveChart(lab: Lab, run: Run, chart: number): Promise<void> {
  const { simulator, feed, live, store } = lab;
  const { windowFromNs, windowNs } = live.getState();
  const plot = PLOTS[chart]?.[1];
  if (plot) {
    const [to] =
      (await feed.withoutDetails(() => simulator.reports(run.id, [nowIn(run, live.getState())]))) ?? [];
    if (to) live.setState({ totals: { run, to } });
    save('controller.svg', chartSvg(lab, { width: 560, height: 315 }, plot));
    return;
  }
  const detail = await feed.withoutDetails(() =>
    simulator.detail(run.id, Math.round(windowFromNs), Math.round(windowFromNs + windowNs), 500),
  );
  if (detail && store.getState().copy === undefined) live.setState({ detail: { ...detail, run } });
  save('lanes.svg', chartSvg(lab, { width: 1000, height: windowHeight(store.getState()) }, drawWindow));
}

const PLOT_NAMES = ['Position ratio', 'Bandwidth', 'Rate limits', 'Pause lengths'];

function RunExports({ run }: { readonly run: Run }): ReactNode {
  const lab = useLab();
  const [told, tell] = useState('');
  return (
    <>
      <h3>Numbers, as CSV</h3>
      <div className="buttons">
        <button onClick={() => save('metrics.csv', metricsCsv(run.scenario, run.metrics))}>Metrics</button>
        <button onClick={() => save('series.csv', seriesCsv(run.scenario, run.series))}>Series</button>
      </div>
      <h3>Pictures of this moment</h3>
      <div className="buttons">
        <button onClick={() => void stagePng(lab).then((blob) => blob && save('stage.png', blob))}>
          Stage (PNG)
        </button>
        <button
          onClick={() => save('overview.svg', chartSvg(lab, { width: 1000, height: 400 }, drawOverview))}
        >
          Whole run (SVG)
        </button>
        <button onClick={() => void saveChart(lab, run, -1)}>Lanes and charts (SVG)</button>
        {partsOf(run.scenario).all('panels').flat().includes('controller') &&
          PLOT_NAMES.map((name, chart) => (
            <button key={name} onClick={() => void saveChart(lab, run, chart)}>
              {name} (SVG)
            </button>
          ))}
      </div>
      <h3>A trace, for Perfetto</h3>
      <div className="buttons">
        <button onClick={() => void saveTrace(lab, run, true).then(tell)}>Trace of the run</button>
        <button onClick={() => void saveTrace(lab, run, false).then(tell)}>Trace of the window</button>
      </div>
      <p role="status" className="consequence">
        {told}
      </p>
    </>
  );
}

export function ExportTool(): ReactNode {
  const run = useLabState((state) => state.run);
  const scenario = useLabState((state) => state.scenario);
  const conf = writeSysctlConf(scenario);
  return (
    <>
      <h3>Settings, for a real kernel</h3>
      <textarea className="code" aria-label="sysctl.conf" readOnly rows={7} value={conf} />
      <div className="buttons">
        <button onClick={() => save('90-writeback.conf', conf)}>Save as sysctl.conf</button>
        <button onClick={() => save('scenario.json', JSON.stringify(scenario, null, 2))}>
          The scenario, as JSON
        </button>
      </div>
      {/* Until the run has caught up with an edit, its results are those of another scenario. */}
      {run?.scenario === scenario ? (
        <RunExports key={run.id} run={run} />
      ) : (
        <p className="consequence">Numbers, pictures and traces follow when the run is computed.</p>
      )}
    </>
  );
}
