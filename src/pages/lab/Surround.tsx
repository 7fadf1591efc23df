/** What stands around the stage: the transport, the drawer, "why" and the sliders. */
import { Content, Root, Trigger } from '@radix-ui/react-collapsible';
import { Suspense, lazy, useRef, type ReactNode } from 'react';
import { ChallengePanel } from '../../lab/challenges/ChallengePanel';
import { PaceMenu } from '../../lab/controls/Pace';
import { Clock, CutPower, Play, Step } from '../../lab/controls/TransportBar';
import { useLab, useLabState } from '../../lab/hooks';
import type { Lab } from '../../lab/lab';
import { Scrubber } from '../../lab/timeline/Scrubber';
import { findPreset } from '../../scenario/presets';
import { Side } from './Side';

export { Compared } from './Compared';
export { PresetMenu } from './PresetMenu';

const Drawer = lazy(async () => ({ default: (await import('./Drawer')).Drawer }));

/** The panel that answers the likeliest question: after a cut what survived, and else the one that was open last. */
function likeliestPanel({ store, transport }: Lab, last: string | undefined): string {
  const { run, reference, recipe } = store.getState();
  const ended = transport.nowNs >= transport.endNs;
  if (ended && run?.report.run.status === 'power_cut') return 'survivors';
  return last ?? (reference ? 'compare' : ended ? 'diagnosis' : (findPreset(recipe.base)?.panel ?? 'lanes'));
}

export function Surround(): ReactNode {
  const lab = useLab();
  const details = useLabState((state) => state.details);
  const challenge = useLabState((state) => state.challenge);
  const handle = useRef<HTMLButtonElement>(null);
  const last = useRef<string>(undefined);
  const toggle = (open: boolean): void => {
    last.current = details ?? last.current;
    lab.editor.showDetails(open ? likeliestPanel(lab, last.current) : undefined);
    handle.current?.focus({ preventScroll: open });
    if (open) handle.current?.scrollIntoView({ block: 'nearest' });
  };
  return (
    <Root className="surround" open={details !== undefined} onOpenChange={toggle}>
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
