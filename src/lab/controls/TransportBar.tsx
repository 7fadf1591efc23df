/** Play, step, the clock, the speed and the power switch. */
import type { ReactNode } from 'react';
import { Icon } from './Icon';
import { GlyphIcon } from '../caption/GlyphIcon';
import type { View } from '../../engine/abi';
import { useLab, useLabState, useLive } from '../hooks';
import { clockIn, type LabState, type LiveState, type StepBy } from '../state';
import { FASTEST, SLOWEST } from '../transport';
import { formatBytes, formatCount, formatSeconds } from '../../scenario/format';
import { partsOf, type Parts } from '../../scenario/parts';
import { formatMoment } from '../timeline/geometry';

const NAMED_SPEEDS = [
  ['Flash', 0.001],
  ['Disk', 0.02],
  ['Real time', 1],
  ['Overview', 10],
  ['Auto', 'auto'],
] as const;

/** Each kind of step, and whether a run has such events at all. */
const STEPS: readonly [StepBy, label: string, offered: (parts: Parts, opening: View) => boolean][] = [
  ['event', 'any event', () => true],
  ['call', 'call', () => true],
  ['pause', 'pause', ({ has }) => has('pauses')],
  ['request', 'request', () => true],
  ['job', 'flusher turn', ({ has }) => has('flushers')],
  ['push', 'cluster', ({ has }) => has('clusters')],
  ['scan', 'scan', ({ has }) => has('bufdaemon')],
  ['walk', 'long scan', ({ has }, view) => has('dirty-list') && view.view_device.length > 1],
  ['poll', 'poll', (_, view) => view.view_estimator.length > 0],
  ['erase', 'erase', ({ has }) => has('erases')],
];

const clockText = (live: LiveState, state: LabState): string =>
  formatMoment(clockIn(state, live), live.windowNs < 2e5 ? 1 : live.windowNs < 2e8 ? 1e3 : 1e6);
const speedNow = ({ pace }: LiveState): number => Number(pace.speed.toPrecision(2));
const slowingFor = ({ pace }: LiveState): string | undefined => pace.slowingFor;
const isCut = ({ frame }: LiveState): boolean => frame?.view.machine.status === 'power_cut';
const atRisk = (live: LiveState): string => formatBytes(live.frame?.view.machine.lost_bytes ?? 0);

function riskAge(live: LiveState): string {
  const { now_ns = 0, at_risk_since_ns = -1, lost_bytes = 0 } = live.frame?.view.machine ?? {};
  return lost_bytes === 0 ? '' : `up to ${formatSeconds((now_ns - at_risk_since_ns) / 1e9)} old`;
}

function ratioText(speed: number): string {
  if (speed > 0.9 && speed < 1.1) return 'real time';
  return speed < 1
    ? `${formatCount(Number((1 / speed).toPrecision(2)))}× slower`
    : `${formatCount(speed)}× faster`;
}

function Clock(): ReactNode {
  return (
    <span className="clock" role="timer" aria-label="Simulated time">
      {useLive(clockText, 60)}
    </span>
  );
}

function Speed(): ReactNode {
  const { transport } = useLab();
  const chosen = useLabState((state) => state.speed);
  const speed = useLive(speedNow, 200);
  const reason = useLive(slowingFor, 200);
  return (
    <>
      <div className="named-speeds" role="group" aria-label="Named speeds">
        {NAMED_SPEEDS.map(([name, value]) => (
          <button
            key={name}
            aria-pressed={chosen === value}
            title={value === 'auto' ? 'Slows down for what matters' : `${formatSeconds(value)} a second`}
            onClick={() => transport.setSpeed(value)}
          >
            {name}
          </button>
        ))}
      </div>
      <div className="speed">
        <span className="ratio">
          <b>{ratioText(speed)}</b>
          {reason && `, ${reason}`}
        </span>
        <div
          className="slider"
          style={{ '--filled': Math.log(speed / SLOWEST) / Math.log(FASTEST / SLOWEST) } as object}
        >
          <input
            type="range"
            aria-label="Speed"
            aria-valuetext={`${formatSeconds(speed)} a second`}
            min={Math.log10(SLOWEST)}
            max={Math.log10(FASTEST) + 0.05}
            step={0.1}
            value={Math.log10(speed)}
            onChange={(event) =>
              transport.setSpeed(Number((10 ** event.target.valueAsNumber).toPrecision(2)))
            }
          />
        </div>
      </div>
    </>
  );
}

export function Power({ canCut }: { readonly canCut: boolean }): ReactNode {
  const { editor } = useLab();
  const cut = useLabState((state) => state.scenario.events.find((event) => event.type === 'power_cut'));
  const dead = useLive(isCut, 80);
  const ready = useLabState((state) => state.run !== undefined);
  return (
    <div className="power">
      <span className="at-risk" title="Accepted by a write() that has returned, and not on the medium">
        <GlyphIcon glyph={dead ? 'lost' : 'dirty'} /> {dead ? 'Lost' : 'At risk'} <b>{useLive(atRisk, 80)}</b>{' '}
        <small>{useLive(riskAge, 80)}</small>
      </span>
      {canCut && (
        <button
          className="strong"
          disabled={!ready}
          onClick={() => (cut && dead ? editor.removeEvent(cut) : editor.cutPower())}
        >
          <Icon name="bolt" /> {cut && dead ? 'Undo cut' : 'Cut power'}
        </button>
      )}
    </div>
  );
}

function Play({ held }: { readonly held?: boolean }): ReactNode {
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

export function TransportBar(): ReactNode {
  const { transport, store } = useLab();
  const challenged = useLabState((state) => state.challenge !== undefined);
  const run = useLabState((state) => state.run);
  const stepBy = useLabState((state) => state.stepBy);
  return (
    <section className="transport" aria-label="Playback">
      <Play />
      <div className="stepper" role="group" aria-label="Step">
        <button aria-label="Step back" title="Step back (,)" onClick={() => transport.step(false)}>
          <Icon name="back" />
        </button>
        <select
          aria-label="Step by"
          value={stepBy}
          onChange={(event) => store.setState({ stepBy: event.target.value as StepBy })}
        >
          {STEPS.filter(
            ([value, , offered]) => value === stepBy || (run && offered(partsOf(run.scenario), run.opening)),
          ).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <button aria-label="Step forward" title="Step forward (.)" onClick={() => transport.step(true)}>
          <Icon name="forward" />
        </button>
      </div>
      <Clock />
      <Speed />
      <Power canCut={!challenged} />
    </section>
  );
}
