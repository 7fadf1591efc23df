/** A lab cut down to a figure: chosen panels, a few sliders and a play button. It fits any width. */
import { type ReactNode } from 'react';
import { Notices, Progress } from '../Notices';
import { Sliders } from '../controls/Sliders';
import { PlayAndClock, Power } from '../controls/TransportBar';
import { Inspector } from '../inspector/Inspector';
import { useBusy, useLabState } from '../hooks';
import { Caption } from '../caption/CaptionBar';
import type { FigurePanel } from '../../scenario/display';
import { Stage } from '../stage/Stage';
import { TablesButton } from '../tables/ChartTables';
import { PanelView } from '../panels';
import { Scrubber } from '../timeline/Scrubber';
import { Follow } from '../controls/Follow';
import { Stepper } from '../controls/Pace';
import type { Scenario } from '../../scenario/scenario';
import { firstStepBy } from '../state';

/** A script is watched call by call. */
export const usualPanels = (scenario: Scenario): FigurePanel[] => [
  'stage',
  'caption',
  'chart',
  ...(firstStepBy(scenario) === 'call' ? (['step'] as const) : []),
  'power',
];

interface Props {
  readonly panels: readonly FigurePanel[];
  readonly sliders: readonly string[];
  /** Goes at the end of the bar. */
  readonly children?: ReactNode;
}

export function Chart(): ReactNode {
  return (
    <div className="chart">
      <Scrubber />
      <TablesButton />
    </div>
  );
}

export function Figure({ panels, sliders, children }: Props): ReactNode {
  const busy = useBusy();
  const traceHash = useLabState((state) => state.run?.traceHash);
  const has = (panel: FigurePanel): boolean => panels.includes(panel);
  const pinned = useLabState((state) => state.pinned);
  return (
    <div className="figure" aria-busy={busy} data-trace-hash={traceHash}>
      <Notices />
      {has('stage') && (
        <Stage still={!has('why')}>
          <Progress />
        </Stage>
      )}
      {has('caption') && <Caption />}
      {(has('chart') || has('lanes')) && <Chart />}
      {has('lanes') && <PanelView panel="lanes" />}
      {has('why') && <Follow />}
      {has('why') && <Inspector />}
      <div className="figure-bar">
        <PlayAndClock />
        {has('step') && <Stepper />}
        <Sliders names={[...new Set([...sliders, ...pinned.slice(0, 1)])]} />
        {has('power') && <Power canCut />}
        {children}
      </div>
    </div>
  );
}
