/** How fast a run is played, and how far a step goes. */
import type { ReactNode } from 'react';
import type { View } from '../../engine/abi';
import { FASTEST, SLOWEST } from '../../scenario/display';
import { formatSeconds } from '../../scenario/format';
import { partsOf, type Parts } from '../../scenario/parts';
import { useLab, useLabState, useLive } from '../hooks';
import type { LiveState, StepBy } from '../state';
import { Choices, Menu } from '../widgets/Menu';
import { Range } from './Range';
import { ratioText, speedNow, Step } from './TransportBar';

const SPEEDS: readonly (readonly [number | 'auto', string, string])[] = [
  ['auto', 'Auto', 'slows for what matters'],
  [0.001, 'Flash', '1 ms a second'],
  [0.02, 'Disk', '20 ms a second'],
  [1, 'Real time', ''],
  [10, 'Overview', '10 s a second'],
];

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

function StepChoices(): ReactNode {
  const { store } = useLab();
  const run = useLabState((state) => state.run);
  const stepBy = useLabState((state) => state.stepBy);
  const offered = STEPS.filter(
    ([value, , has]) => value === stepBy || (run && has(partsOf(run.scenario), run.opening)),
  );
  return (
    <Choices
      label="Step by"
      choices={offered.map(([value, label]) => [value, label] as const)}
      value={stepBy}
      onChange={(value) => store.setState({ stepBy: value })}
    />
  );
}

function Ratio(): ReactNode {
  return ratioText(useLive(speedNow, 400));
}

export function PaceMenu(): ReactNode {
  const { transport } = useLab();
  const speed = useLabState((state) => state.speed);
  return (
    <Menu label="Speed and step" says={<Ratio />}>
      <Choices label="Speed" choices={SPEEDS} value={speed} onChange={(value) => transport.setSpeed(value)} />
      <StepChoices />
    </Menu>
  );
}

/** For a figure, which has no menu of speeds. */
export function Stepper(): ReactNode {
  const stepBy = useLabState((state) => state.stepBy);
  return (
    <div className="stepper" role="group" aria-label="Step">
      <Step />
      <Menu label="Step by" says={STEPS.find(([value]) => value === stepBy)?.[1]}>
        <StepChoices />
      </Menu>
      <Step forward />
    </div>
  );
}

const slowingFor = ({ pace }: LiveState): string | undefined => pace.slowingFor;

/** Any speed at all, and why the automatic pace is what it is. */
export function SpeedSlider(): ReactNode {
  const { transport } = useLab();
  const speed = useLive(speedNow, 200);
  const reason = useLive(slowingFor, 200);
  const [least, most] = [SLOWEST, FASTEST].map((end) => Math.round(10 * Math.log10(end))) as [number, number];
  return (
    <div className="speed">
      <Range
        aria-label="Speed"
        aria-valuetext={`${formatSeconds(speed)} a second`}
        stops={most - least + 1}
        position={Math.round(10 * Math.log10(speed)) - least}
        onMove={(position) => transport.setSpeed(Number((10 ** ((position + least) / 10)).toPrecision(2)))}
      />
      <span className="ratio">
        {ratioText(speed)}
        {reason && `, ${reason}`}
      </span>
    </div>
  );
}
