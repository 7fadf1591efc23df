/** Linux's throttle as a control loop: what it measures, what it allows, and the pauses that result. */
import { useRef, type ReactNode } from 'react';
import { stepsOf } from '../../analysis/reckoning';
import { useCanvas } from '../use-canvas';
import { useLab, useLive } from '../hooks';
import { currentScene } from '../state';
import { nameOfCopy } from '../../picture/scene';
import { formatMoment } from '../timeline/geometry';
import { drawBandwidth } from './bandwidth';
import { drawHistogram } from './histogram';
import { drawLimits } from './limits';
import type { Painter } from './plot';
import { drawPosition } from './position';

export const PLOTS: readonly [label: string, draw: Painter][] = [
  ['The position ratio at each level, and the operating point', drawPosition],
  ['Estimated and true bandwidth over the run', drawBandwidth],
  ['Each writer’s rate limit, and its speed', drawLimits],
  ['A histogram of pause lengths', drawHistogram],
];

function Plot({ label, draw }: { readonly label: string; readonly draw: Painter }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useCanvas(canvas, draw);
  return (
    <div>
      <canvas ref={canvas} className="plot" role="img" aria-label={label} />
    </div>
  );
}

function Arithmetic(): ReactNode {
  const { transport } = useLab();
  const scene = useLive(currentScene, 400);
  const thread = scene?.tasks[0]?.thread;
  if (!scene || !thread) return <div />;
  const who = nameOfCopy(scene.run, thread.task, thread.copy);
  const sum = scene.view.view_reckoning.find((row) => row.thread === thread.thread);
  if (scene.view.view_curve.length === 0)
    return (
      <p className="arithmetic">
        {scene.run.scenario.wait_for_completions
          ? 'No pause is worked out. Above the setpoint a writer waits until as many pages have completed as it has dirtied, however long that takes.'
          : 'No pause is worked out. At its limit a writer submits pages itself, or naps for one tick, then two, then four, up to a tenth of a second, until the level has fallen.'}
      </p>
    );
  return (
    <div className="arithmetic">
      <header>
        <h3>
          {sum ? `${who}’s pause at ${formatMoment(sum.at_ns, 1e6)}` : `${who} has not been paused yet`}
        </h3>
        <button
          aria-label="Its previous pause"
          title="Its previous pause"
          onClick={() => void transport.step(false, thread.thread)}
        >
          ‹
        </button>
        <button
          aria-label="Its next pause"
          title="Its next pause"
          onClick={() => void transport.step(true, thread.thread)}
        >
          ›
        </button>
      </header>
      <dl>
        {sum &&
          stepsOf(scene.run.scenario, sum).map(({ name, sum: text, result }) => (
            <div key={name}>
              <dt>
                {name} <small>{text}</small>
              </dt>
              <dd>{result}</dd>
            </div>
          ))}
      </dl>
    </div>
  );
}

export function Controller(): ReactNode {
  return (
    <div className="controller">
      {PLOTS.map(([label, draw]) => (
        <Plot key={label} label={label} draw={draw} />
      ))}
      <Arithmetic />
    </div>
  );
}
