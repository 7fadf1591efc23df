import { Suspense, lazy, type ReactNode } from 'react';
import { CaseNote } from '../cases/CaseNote';
import { ChallengePanel } from '../../lab/challenges/ChallengePanel';
import { handleKey } from '../../lab/controls/keys';
import { Settings } from '../../lab/controls/Settings';
import { TransportBar } from '../../lab/controls/TransportBar';
import { usePageKeys } from '../../lab/controls/use-keys';
import { Inspector } from '../../lab/inspector/Inspector';
import { useLab, useLabState } from '../../lab/hooks';
import { Caption } from '../../lab/caption/CaptionBar';
import { Stage } from '../../lab/stage/Stage';
import { Outcomes } from '../../lab/tables/Outcomes';
import { Timeline } from '../../lab/timeline/Timeline';
import { Compared } from './Compared';
import { Header } from './Header';
import { Notices, Progress } from '../../lab/Notices';
import { Projector } from './Projector';
import { Tools } from './Tools';

const Workbench = lazy(async () => ({ default: (await import('../../lab/workbench/Workbench')).Workbench }));
const SweepResults = lazy(async () => ({
  default: (await import('../../lab/workbench/Workbench')).SweepResults,
}));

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

export function LabPage(): ReactNode {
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
