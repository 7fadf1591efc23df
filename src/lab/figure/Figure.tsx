/** A lab cut down to a figure: chosen panels, a few sliders and a play button. It fits any width. */
import { useEffect, type ReactNode } from 'react';
import { Notices, Progress } from '../Notices';
import { Sliders } from '../controls/Sliders';
import { PlayAndClock, Power } from '../controls/TransportBar';
import { Inspector } from '../inspector/Inspector';
import { useLab, useLabState } from '../hooks';
import { Caption } from '../caption/CaptionBar';
import type { FigurePanel } from '../../scenario/display';
import { Stage } from '../stage/Stage';
import { TablesButton } from '../tables/ChartTables';
import { Overview, PanelView } from '../timeline/Timeline';

export const USUAL_PANELS: readonly FigurePanel[] = ['stage', 'caption', 'chart', 'power'];

interface Props {
  readonly panels: readonly FigurePanel[];
  readonly sliders: readonly string[];
  /** Goes at the end of the bar. */
  readonly children?: ReactNode;
}

export function Chart(): ReactNode {
  return (
    <div className="chart">
      <Overview />
      <TablesButton />
    </div>
  );
}

export function Figure({ panels, sliders, children }: Props): ReactNode {
  const computing = useLabState((state) => state.computing);
  const traceHash = useLabState((state) => state.run?.traceHash);
  const has = (panel: FigurePanel): boolean => panels.includes(panel);
  const { store } = useLab();
  const onlyPanel = has('lanes') ? 'lanes' : 'diagnosis';
  useEffect(() => store.setState({ onlyPanel }), [store, onlyPanel]);
  return (
    <div className="figure" aria-busy={computing} data-trace-hash={traceHash}>
      <Notices />
      {/* It is the stage that asks for frames, and the other panels read them too. */}
      <div className={has('stage') ? 'contents' : 'unseen'} inert={!has('stage')}>
        <Stage still={!has('why')}>
          <Progress />
        </Stage>
      </div>
      {has('caption') && <Caption />}
      {(has('chart') || has('lanes')) && <Chart />}
      {has('lanes') && <PanelView panel="lanes" />}
      {has('why') && <Inspector />}
      <div className="figure-bar">
        <PlayAndClock />
        <Sliders names={sliders} />
        {has('power') && <Power canCut />}
        {children}
      </div>
    </div>
  );
}
