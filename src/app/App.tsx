import type { ReactNode } from 'react';
import { CaseNote } from '../cases/CaseNote';
import { Settings } from '../controls/Settings';
import { TransportBar } from '../controls/TransportBar';
import { useLabState } from '../lab/hooks';
import { roomFor } from '../stage/layout';
import { Stage } from '../stage/Stage';
import { Timeline } from '../timeline/Timeline';
import { Header } from './Header';
import { Inspector } from '../inspector/Inspector';
import { Caption } from '../narration/CaptionBar';
import { Outcomes } from '../tables/Outcomes';
import { Notices, Progress } from './Notices';

function Machine(): ReactNode {
  const computing = useLabState((state) => state.computing);
  const room = useLabState(({ scenario }) => roomFor(scenario));
  const traceHash = useLabState((state) => state.run?.traceHash);
  return (
    <main aria-busy={computing} data-trace-hash={traceHash}>
      <Notices />
      <div className={`stage-frame ${room}`}>
        <Stage />
        <Progress />
      </div>
      <Caption />
      <Timeline />
    </main>
  );
}

export function App(): ReactNode {
  return (
    <div className="lab">
      <Header />
      <Machine />
      <TransportBar />
      <Settings>
        <CaseNote />
        <Outcomes />
        <Inspector />
      </Settings>
    </div>
  );
}
