/** Play, step, the clock and the power switch. */
import type { CSSProperties, ReactNode } from 'react';
import { Icon } from './Icon';
import { GlyphIcon } from '../caption/GlyphIcon';
import { useLab, useLabState, useLive } from '../hooks';
import { clockIn, isCut, nowIn, type LabState, type LiveState } from '../state';
import { formatBytes, formatCount, formatSeconds } from '../../scenario/format';
import { formatMoment } from '../timeline/geometry';

/** During playback it leaves out the digits that would be a blur. */
function clockText(live: LiveState, state: LabState): string {
  const finest = live.windowNs < 2e5 ? 1 : live.windowNs < 2e8 ? 1e3 : 1e6;
  // Until the run has got as far as the playhead, the stage shows how far it has got.
  const ns = state.run ? clockIn(state, live) : nowIn(state.draft, live);
  return formatMoment(ns, state.playing ? Math.min(live.pace.speed * 3e8, 1e8) : finest);
}

export const speedNow = ({ pace }: LiveState): number => Number(pace.speed.toPrecision(2));
const atRisk = (live: LiveState): string => formatBytes(live.frame?.view.machine.lost_bytes ?? 0);

function riskAge(live: LiveState): string {
  const { now_ns = 0, at_risk_since_ns = -1, lost_bytes = 0 } = live.frame?.view.machine ?? {};
  return lost_bytes === 0 ? '' : `up to ${formatSeconds((now_ns - at_risk_since_ns) / 1e9)} old`;
}

export function ratioText(speed: number): string {
  if (speed > 0.9 && speed < 1.1) return 'real time';
  return speed < 1
    ? `${formatCount(Number((1 / speed).toPrecision(2)))}× slower`
    : `${formatCount(speed)}× faster`;
}

export function Clock(): ReactNode {
  const text = useLive(clockText, 100);
  return (
    <span
      className="clock"
      role="timer"
      aria-label="Simulated time"
      style={{ '--characters': text.length } as CSSProperties}
    >
      {text}
    </span>
  );
}

export function AtRisk(): ReactNode {
  const dead = useLive(isCut, 80);
  return (
    <span className="at-risk" title="Accepted by a write() that has returned, and not on the medium">
      <GlyphIcon glyph={dead ? 'lost' : 'dirty'} /> {dead ? 'Lost' : 'At risk'} <b>{useLive(atRisk, 80)}</b>{' '}
      <small>{useLive(riskAge, 80)}</small>
    </span>
  );
}

export function CutPower(): ReactNode {
  const { editor } = useLab();
  const cut = useLabState((state) => state.scenario.events.find((event) => event.type === 'power_cut'));
  const dead = useLive(isCut, 80);
  const ready = useLabState((state) => state.run !== undefined);
  return (
    <button
      className="strong cut"
      disabled={!ready}
      onClick={() => (cut && dead ? editor.removeEvent(cut) : editor.cutPower())}
    >
      <Icon name="bolt" /> {cut && dead ? 'Undo cut' : 'Cut power'}
    </button>
  );
}

export function Power({ canCut }: { readonly canCut: boolean }): ReactNode {
  return (
    <div className="power">
      <AtRisk />
      {canCut && <CutPower />}
    </div>
  );
}

export function Play({ held }: { readonly held?: boolean }): ReactNode {
  const { transport } = useLab();
  const playing = useLabState((state) => state.playing);
  return (
    <button
      className="play"
      aria-label={playing ? 'Pause' : 'Play'}
      aria-disabled={held}
      title={held ? 'Make your prediction first' : 'Play or pause (Space)'}
      onClick={() => transport.toggle()}
    >
      <Icon name={playing ? 'pause' : 'play'} />
    </button>
  );
}

/** All that a figure or a lesson needs: the button, the clock and the speed. The speed would give a prediction away. */
export function PlayAndClock({ held }: { readonly held?: boolean }): ReactNode {
  const speed = useLive(speedNow, 200);
  return (
    <div className="play-and-clock">
      <Play held={held} />
      <div>
        <Clock />
        <span className="ratio">{held ? 'waiting for you' : ratioText(speed)}</span>
      </div>
    </div>
  );
}

export function Step({ forward = false }: { readonly forward?: boolean }): ReactNode {
  const { transport } = useLab();
  const label = forward ? 'Step forward' : 'Step back';
  return (
    <button
      className="step"
      aria-label={label}
      title={`${label} (${forward ? '.' : ','})`}
      onClick={() => void transport.step(forward)}
    >
      <Icon name={forward ? 'forward' : 'back'} />
    </button>
  );
}
