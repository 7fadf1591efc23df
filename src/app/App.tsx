import { Suspense, lazy, type ReactNode } from 'react';
import { CaseNote } from '../cases/CaseNote';
import { Settings } from '../controls/Settings';
import { TransportBar } from '../controls/TransportBar';
import { Inspector } from '../inspector/Inspector';
import { useLabState } from '../lab/hooks';
import { Caption } from '../narration/CaptionBar';
import { roomFor } from '../stage/layout';
import { Stage } from '../stage/Stage';
import { Outcomes } from '../tables/Outcomes';
import { Timeline } from '../timeline/Timeline';
import { Compared } from './Compared';
import { Header } from './Header';
import { Notices, Progress } from './Notices';
import { Tools } from './Tools';

const Workbench = lazy(async () => ({ default: (await import('../workbench/Workbench')).Workbench }));
const SweepResults = lazy(async () => ({ default: (await import('../workbench/Workbench')).SweepResults }));

function Stages(): ReactNode {
  const room = useLabState(({ scenario }) => roomFor(scenario));
  const reference = useLabState((state) => state.reference);
  if (reference) return <Compared reference={reference} />;
  return (
    <>
      <div className={`stage-frame ${room}`}>
        <Stage />
        <Progress />
      </div>
      <Caption />
    </>
  );
}

function Machine(): ReactNode {
  const computing = useLabState((state) => state.computing);
  const sweeping = useLabState((state) => state.tool === 'sweep');
  const traceHash = useLabState((state) => state.run?.traceHash);
  return (
    <main aria-busy={computing} data-trace-hash={traceHash}>
      <Notices />
      {sweeping ? (
        <Suspense>
          <SweepResults />
        </Suspense>
      ) : (
        <>
          <Stages />
          <Timeline />
        </>
      )}
    </main>
  );
}

export function App(): ReactNode {
  const tool = useLabState((state) => state.tool);
  return (
    <div className="lab" data-tool={tool}>
      <Header />
      <Machine />
      <TransportBar />
      <Tools />
      {tool ? (
        <Suspense>
          <Workbench tool={tool} />
        </Suspense>
      ) : (
        <Settings>
          <CaseNote />
          <Outcomes />
          <Inspector />
        </Settings>
      )}
    </div>
  );
}
