/** Where the parts go under a kernel with a buffer cache. */
import { bottom, clamp, right } from '../../../picture/draw/pen';
import type { Needs, Parts } from '../layout';
import { pipeInto } from '../pipe';

export function wideBuffers(width: number, height: number, { daemon, volatile }: Needs): Parts {
  const groundY = height - clamp(height * 0.22, volatile ? 100 : 92, 124);
  const left = Math.round(clamp(width * 0.255, 260, 330));
  const pipeX = width - 40;
  const spare = groundY - 60;
  const tank = {
    x: left,
    y: 56,
    w: Math.min(width - left - 290, 640),
    h: daemon ? clamp(spare - 100, 88, 190) : 0,
  };
  const strip = daemon
    ? { x: left, y: bottom(tank) + (spare > 260 ? 60 : 48), w: tank.w, h: clamp(spare - tank.h - 84, 16, 30) }
    : {
        x: left,
        y: Math.max(spare * 0.42, 98),
        w: Math.min(width - left - 70, 800),
        h: clamp(spare * 0.4 - 56, 34, 64),
      };
  const y = daemon ? tank.y + tank.h * 0.62 : groundY - 58;
  const queue = {
    x: daemon ? right(tank) + 30 : pipeX - 250,
    y: y - 13,
    w: daemon ? pipeX - right(tank) - 60 : 220,
    h: 26,
  };
  const deviceWidth = Math.min(560, pipeX - left - 60);
  const device = { x: pipeX - 34 - deviceWidth, y: groundY + 15, w: deviceWidth, h: height - groundY - 46 };
  const drop = pipeInto(device, queue, pipeX);
  const path = [{ x: daemon ? right(tank) : queue.x - 30, y }, ...drop.slice(1)];
  return {
    narrow: false,
    groundY,
    threads: { x: 24, y: 48, w: left - 44, h: groundY - 48 - 26 },
    tank,
    strip,
    marks: tank,
    routes: [{ main: true, path, drop, queue, device }],
  };
}

export function narrowBuffers(width: number, height: number, { daemon }: Needs): Parts {
  const groundY = height - 84;
  const tank = { x: 10, y: 94, w: width - 20, h: daemon ? clamp(groundY - 94 - 110, 60, 110) : 0 };
  const strip = daemon
    ? { x: 10, y: bottom(tank) + 40, w: tank.w, h: 12 }
    : { x: 10, y: 146, w: tank.w, h: 34 };
  const y = groundY - 30;
  const pipeX = width - 16;
  const queue = { x: pipeX - 170, y: y - 11, w: 148, h: 22 };
  const device = { x: pipeX - 18 - 250, y: groundY + 14, w: 250, h: 44 };
  const drop = pipeInto(device, queue, pipeX);
  return {
    narrow: true,
    groundY,
    threads: { x: 10, y: 2, w: width - 20, h: 56 },
    tank,
    strip,
    marks: tank,
    routes: [{ main: true, path: [{ x: queue.x - 20, y }, ...drop.slice(1)], drop, queue, device }],
  };
}
