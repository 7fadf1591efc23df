import type { ReactNode } from 'react';
import { CaseNote } from '../cases/CaseNote';
import { Settings } from '../controls/Settings';
import { TransportBar } from '../controls/TransportBar';
import { useLabState } from '../lab/hooks';
import { Stage } from '../stage/Stage';
import { Timeline } from '../timeline/Timeline';
import { Header } from './Header';
import { Caption, WhyChain } from './Narration';
import { Notices, Progress } from './Notices';

function Machine(): ReactNode {
  const computing = useLabState((state) => state.computing);
  const tall = useLabState(({ scenario }) =>
    scenario.devices.some(({ type }) => type === 'flash' || type === 'ramdisk' || type === 'nfs'),
  );
  const traceHash = useLabState((state) => state.run?.traceHash);
  return (
    <main aria-busy={computing} data-trace-hash={traceHash}>
      <Notices />
      <div className={tall ? 'stage-frame tall' : 'stage-frame'}>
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
        <WhyChain />
      </Settings>
    </div>
  );
}
