/** The lab as it opens: a stage, a caption, a chart, "why" and three sliders. All else is behind Details. */
import { Content, Root, Trigger } from '@radix-ui/react-collapsible';
import { Suspense, lazy, useRef, type ReactNode } from 'react';
import { Caption } from '../../lab/caption/CaptionBar';
import { ChallengePanel } from '../../lab/challenges/ChallengePanel';
import { handleKey } from '../../lab/controls/keys';
import { PaceMenu } from '../../lab/controls/Pace';
import { Clock, CutPower, Play, Step } from '../../lab/controls/TransportBar';
import { usePageKeys } from '../../lab/controls/use-keys';
import { useBusy, useLab, useLabState } from '../../lab/hooks';
import type { Lab } from '../../lab/lab';
import { Notices, Progress } from '../../lab/Notices';
import { Stage } from '../../lab/stage/Stage';
import { Scrubber } from '../../lab/timeline/Scrubber';
import { findPreset } from '../../scenario/presets';
import { Compared } from './Compared';
import { Header } from './Header';
import { Side } from './Side';

const Drawer = lazy(async () => ({ default: (await import('./Drawer')).Drawer }));
const Projector = lazy(async () => ({ default: (await import('./Projector')).Projector }));

function Machine(): ReactNode {
  const busy = useBusy();
  const traceHash = useLabState((state) => state.run?.traceHash);
  const reference = useLabState((state) => state.reference);
  return (
    <main aria-busy={busy} data-trace-hash={traceHash}>
      <Notices />
      {reference ? (
        <Compared reference={reference} />
      ) : (
        <>
          <Stage>
            <Progress />
          </Stage>
          <Caption />
        </>
      )}
    </main>
  );
}

/** The panel that answers the likeliest question: after a cut what survived, and else the one that was open last. */
function likeliestPanel({ store, transport }: Lab, last: string | undefined): string {
  const { run, reference, recipe } = store.getState();
  const ended = transport.nowNs >= transport.endNs;
  if (ended && run?.report.run.status === 'power_cut') return 'survivors';
  return last ?? (reference ? 'compare' : ended ? 'diagnosis' : (findPreset(recipe.base)?.panel ?? 'lanes'));
}

export function LabPage(): ReactNode {
  const lab = useLab();
  const details = useLabState((state) => state.details);
  const challenge = useLabState((state) => state.challenge);
  const projector = useLabState((state) => state.display?.projector);
  const handle = useRef<HTMLButtonElement>(null);
  const last = useRef<string>(undefined);
  usePageKeys((event) => handleKey(lab, event));
  if (projector) return <Projector />;
  const toggle = (open: boolean): void => {
    last.current = details ?? last.current;
    lab.editor.showDetails(open ? likeliestPanel(lab, last.current) : undefined);
    handle.current?.focus();
  };
  return (
    <Root className="lab" open={details !== undefined} onOpenChange={toggle}>
      <Header />
      <Machine />
      <section className="transport" aria-label="Playback">
        <div className="stepper">
          <Step />
          <Play />
          <Step forward />
        </div>
        <div className="time">
          <Clock />
          <PaceMenu />
        </div>
        <Scrubber />
        {!challenge && <CutPower />}
        <Trigger ref={handle} className="handle">
          Details
        </Trigger>
      </section>
      <Content
        className="drawer"
        role="region"
        aria-label="Details"
        onKeyDown={({ key, target }) => {
          // In a field or a dialog, Escape has its own meaning.
          if (key === 'Escape' && !(target as Element).closest('input, textarea, select, [role=dialog]'))
            toggle(false);
        }}
      >
        <Suspense>{details && <Drawer details={details} />}</Suspense>
      </Content>
      {challenge ? <ChallengePanel challenge={challenge} /> : <Side />}
    </Root>
  );
}
