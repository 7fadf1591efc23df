/** Where the parts go under Linux 2.4: threads, their lock, the one dirty list, and a queue for each disk. */
import { clamp, type Box, type Point } from '../../../picture/draw/pen';
import type { Run } from '../../../analysis/computed-run';
import { counterIn } from '../../../analysis/post-metrics';
import type { Needs, Parts, RouteLayout } from '../layout';
import { pipeInto } from '../pipe';

export interface LruLayout {
  readonly lock: Point;
  readonly rows: number;
  readonly columns: number;
  /** Where the queues' heading goes. */
  readonly queues: Box;
  /** Under early flush: the polls. */
  readonly polls?: Box;
}

function routesAcross(
  span: Box,
  count: number,
  groundY: number,
  deviceHeight: number,
  narrow: boolean,
): RouteLayout[] {
  const step = Math.min(span.w / count, 340);
  return Array.from({ length: count }, (_, index) => {
    const x = span.x + index * step;
    const pipeX = x + step - (step < 120 ? 8 : 16);
    const queue = { x: x + 6, y: groundY - (narrow ? 30 : 36), w: pipeX - x - 18, h: narrow ? 16 : 20 };
    const h = Math.min(deviceHeight, step * 0.36);
    const device = { x: x - 4, y: groundY + 16 + (deviceHeight - h) / 2, w: pipeX - x - 4, h };
    const drop = pipeInto(device, queue, pipeX);
    return { main: false, path: drop, drop, queue, device };
  });
}

export function wideLru(width: number, height: number, { devices, estimator, volatile }: Needs): Parts {
  const groundY = height - clamp(height * 0.22, 92, 124);
  const left = 384;
  const w = width - left - 40;
  const rows = estimator ? 2 : clamp(Math.floor((groundY - 58 - 116) / 29), 2, 6);
  const tank = { x: left, y: 56, w, h: rows * (estimator ? 26 : Math.min((groundY - 58 - 116) / rows, 34)) };
  const polls = estimator ? { x: left, y: 172, w: w * 0.55, h: groundY - 172 - 8 } : undefined;
  const queues = polls
    ? { x: left + polls.w + 30, y: 156, w: w - polls.w - 6, h: groundY - 156 }
    : { x: left - 16, y: groundY - 78, w: w + 40, h: 78 };
  return {
    narrow: false,
    groundY,
    threads: { x: 24, y: 44, w: 250, h: groundY - 44 - 26 },
    tank,
    marks: tank,
    routes: routesAcross(
      queues,
      volatile ? 1 : Math.min(devices, polls ? 2 : 8),
      groundY,
      height - groundY - 48,
      false,
    ),
    lru: { lock: { x: 314, y: 104 }, rows, columns: Math.min(Math.floor(w / 22), 40), queues, polls },
  };
}

export function narrowLru(width: number, height: number, { devices, estimator, volatile }: Needs): Parts {
  const groundY = height - 84;
  const rows = estimator ? 1 : clamp(Math.floor((groundY - 118 - 78) / 24), 1, 4);
  const tank = { x: 18, y: 118, w: width - 36, h: rows * 24 };
  const polls = estimator ? { x: 10, y: 164, w: width - 20, h: groundY - 164 - 50 } : undefined;
  const queues = { x: 70, y: groundY - 44, w: width - 74, h: 44 };
  return {
    narrow: true,
    groundY,
    threads: { x: 10, y: 2, w: width - 20, h: 74 },
    tank,
    marks: tank,
    routes: routesAcross(queues, volatile ? 1 : Math.min(devices, 4), groundY, 40, true),
    lru: { lock: { x: 20, y: 88 }, rows, columns: Math.floor(tank.w / 20), queues, polls },
  };
}

/** How much one cell stands for: enough to hold the longest scan of the run, or else the whole list. */
export function cellBytes({ report, opening }: Run, { rows, columns }: LruLayout): number {
  const { buffer_bytes = 1, separate_lists = 0 } = opening.view_lru[0] ?? {};
  const peak = Math.max(report.run.peak_bytes / buffer_bytes, 1);
  const deepest = counterIn(report, 'deepest_walk') ?? 0;
  const lists = separate_lists ? opening.view_device.length : 1;
  const span = deepest > peak / 50 ? Math.min(1.3 * deepest, peak) : peak / lists;
  const each = span / (columns * (separate_lists ? 1 : rows));
  const grain = 10 ** Math.max(Math.floor(Math.log10(each)) - 1, 0);
  return Math.ceil(each / grain) * grain * buffer_bytes;
}
