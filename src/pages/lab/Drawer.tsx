/** What is behind Details: the panels that look into the run, every setting, and the workbench. */
import { Suspense, lazy, type ComponentType, type ReactNode } from 'react';
import { Follow } from '../../lab/controls/Follow';
import { SpeedSlider } from '../../lab/controls/Pace';
import { Settings } from '../../lab/controls/Settings';
import { AtRisk } from '../../lab/controls/TransportBar';
import { useLab, useLabState } from '../../lab/hooks';
import { PANELS, PanelView, type Panel } from '../../lab/panels';
import { hasWindow } from '../../lab/state';
import { TablesButton } from '../../lab/tables/ChartTables';
import { Comparison } from '../../lab/tables/Comparison';
import { FittedDefaults } from '../../lab/tables/FittedDefaults';
import { Outcomes } from '../../lab/tables/Outcomes';
import { Tabs } from '../../lab/widgets/Tabs';
import { CaseNote } from '../cases/CaseNote';
import { ThemeButton } from '../Masthead';
import { Help } from './Help';

const later = (load: () => Promise<ComponentType>): ComponentType =>
  lazy(async () => ({ default: await load() }));

const Sweep = later(async () => (await import('../../lab/workbench/Sweep')).Sweep);
const Build = later(async () => (await import('../../lab/workbench/BuildTool')).BuildTool);
const Import = later(async () => (await import('../../lab/workbench/ImportTool')).ImportTool);
const Export = later(async () => (await import('../../lab/workbench/ExportTool')).ExportTool);

function Results(): ReactNode {
  return (
    <>
      <CaseNote />
      <Outcomes />
      <FittedDefaults />
    </>
  );
}

/** A challenge has its own sliders, and leaves out the tabs that change the scenario. */
type Tab = Panel & { readonly edits?: true };

const TOOLS: readonly Tab[] = [
  { name: 'results', label: 'Results', Content: Results },
  { name: 'settings', label: 'Settings', Content: Settings, edits: true },
  { name: 'compare', label: 'Compare', Content: Comparison, edits: true },
  { name: 'sweep', label: 'Sweep', Content: Sweep, edits: true },
  { name: 'build', label: 'Build', Content: Build, edits: true },
  { name: 'import', label: 'Import', Content: Import, edits: true },
  { name: 'export', label: 'Export', Content: Export },
  { name: 'help', label: 'Help', Content: Help },
];

export const TABS: readonly Tab[] = [...PANELS, ...TOOLS];

function PanelBar(): ReactNode {
  const { transport } = useLab();
  return (
    <div className="panel-bar">
      <Follow />
      <AtRisk />
      <SpeedSlider />
      <TablesButton />
      {useLabState(hasWindow) && (
        <div className="stepper">
          <button aria-label="Zoom in" title="Zoom in (W)" onClick={() => transport.zoom(1 / 3)}>
            +
          </button>
          <button aria-label="Zoom out" title="Zoom out (S)" onClick={() => transport.zoom(3)}>
            −
          </button>
          <button
            aria-label="Fit the whole run"
            title="Fit the whole run (F)"
            onClick={() => transport.fit()}
          >
            Fit
          </button>
        </div>
      )}
    </div>
  );
}

export function Drawer({ details }: { readonly details: string }): ReactNode {
  const { editor } = useLab();
  const run = useLabState((state) => state.run);
  const challenged = useLabState((state) => state.challenge !== undefined);
  const offered = TABS.filter(
    ({ suits, edits }) => !(edits && challenged) && (!suits || (run && suits(run))),
  );
  const shown = offered.some(({ name }) => name === details) ? details : 'lanes';
  const tool = TOOLS.find(({ name }) => name === shown);
  return (
    <Tabs
      label="Details"
      tabs={offered.map(({ name, label }) => [name, label] as const)}
      value={shown}
      onChange={(name) => editor.showDetails(name)}
      beside={<ThemeButton />}
    >
      {tool ? (
        <div key={shown} className={`tool ${shown}-tool`}>
          <h2 className="unseen">{tool.label}</h2>
          <Suspense>
            <tool.Content />
          </Suspense>
        </div>
      ) : (
        <>
          <PanelBar />
          <PanelView panel={shown} />
        </>
      )}
    </Tabs>
  );
}
