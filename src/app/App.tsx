import { Suspense, lazy, type ReactNode } from 'react';
import { CaseNote } from '../cases/CaseNote';
import { ChallengePanel } from '../challenges/ChallengePanel';
import { handleKey } from '../controls/keys';
import { Settings } from '../controls/Settings';
import { TransportBar } from '../controls/TransportBar';
import { usePageKeys } from '../controls/use-keys';
import { Inspector } from '../inspector/Inspector';
import { useLab, useLabState } from '../lab/hooks';
import { Caption } from '../narration/CaptionBar';
import { Stage } from '../stage/Stage';
import { Outcomes } from '../tables/Outcomes';
import { Timeline } from '../timeline/Timeline';
import { Compared } from './Compared';
import { Header } from './Header';
import { Notices, Progress } from './Notices';
import { Projector } from './Projector';
import { Tools } from './Tools';

const Workbench = lazy(async () => ({ default: (await import('../workbench/Workbench')).Workbench }));
const SweepResults = lazy(async () => ({ default: (await import('../workbench/Workbench')).SweepResults }));

function Stages(): ReactNode {
  const reference = useLabState((state) => state.reference);
  if (reference) return <Compared reference={reference} />;
  return (
    <>
      <Stage>
        <Progress />
      </Stage>
      <Caption />
    </>
  );
}

function Machine(): ReactNode {
  const computing = useLabState((state) => state.computing);
  const sweeping = useLabState((state) => state.tool === 'sweep' && !state.challenge);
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

function Aside(): ReactNode {
  const tool = useLabState((state) => state.tool);
  const challenge = useLabState((state) => state.challenge);
  if (challenge) return <ChallengePanel challenge={challenge} />;
  return (
    <>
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
    </>
  );
}

export function App(): ReactNode {
  const lab = useLab();
  const tool = useLabState((state) => (state.challenge ? undefined : state.tool));
  const projector = useLabState((state) => state.display?.projector);
  usePageKeys((event) => handleKey(lab, event));
  if (projector) return <Projector />;
  return (
    <div className="lab" data-tool={tool}>
      <Header />
      <Machine />
      <TransportBar />
      <Aside />
    </div>
  );
}
