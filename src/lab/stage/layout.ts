/** Where the parts of the stage go. It depends on the size and the scenario, never on the moment. */
import { bottom, clamp, right, type Box, type Point } from '../../picture/draw/pen';
import type { Size } from '../use-canvas';
import type { Scenario } from '../../scenario/scenario';
import { narrowBuffers, wideBuffers } from './buffers/layout';
import { narrowLru, wideLru, type LruLayout } from './lru/layout';
import { pipeInto } from './pipe';

/** The way from the cache to one device. */
export interface RouteLayout {
  readonly main: boolean;
  /** From the tank, through the flusher and the queue, to the device. */
  readonly path: readonly Point[];
  /** The stretch after the queue, down which the request in service travels. */
  readonly drop: readonly Point[];
  readonly flusher?: Point;
  readonly queue?: Box;
  readonly device: Box;
  /** There is room to show the inside of an SSD. */
  readonly deep?: true;
  /** The part of the device that a power cut wipes. It is above the durability line. */
  readonly volatile?: Box;
}

export interface Layout {
  /** Screen pixels for each unit of the numbers below. */
  readonly scale: number;
  readonly width: number;
  readonly height: number;
  readonly narrow: boolean;
  /** The durability line. */
  readonly groundY: number;
  readonly threads: Box;
  readonly tank: Box;
  /** Beside the tank: the braking curve and the labels of the marks. */
  readonly marks: Box;
  readonly routes: readonly RouteLayout[];
  /** Under a kernel with a buffer cache: the blocks of one file. The tank is then the dirty queue. */
  readonly strip?: Box;
  /** Under Linux 2.4. The tank is then the dirty list. */
  readonly lru?: LruLayout;
}

/** What a scenario needs room for. */
export interface Needs {
  readonly devices: number;
  /** The main device has a part that a power cut wipes. */
  readonly volatile: boolean;
  /** How much deeper the ground must be, if it is an SSD. */
  readonly depth: number;
  readonly buffers: boolean;
  readonly daemon: boolean;
  readonly lru: boolean;
  readonly estimator: boolean;
  /** For a lecture hall: as large as the parts allow. */
  readonly large?: boolean;
}

export type Parts = Omit<Layout, 'scale' | 'width' | 'height'>;

const NARROW_PX = 720;

function wide(width: number, height: number, devices: number): Parts {
  const groundY = height - clamp(height * 0.22, 92, 124);
  const left = Math.round(clamp(width * 0.25, 244, 330));
  const tankWidth = Math.round(clamp(width - left - 440, 290, 520));
  const tank = { x: left, y: 50, w: tankWidth, h: groundY - 50 - (devices > 1 ? 52 : 24) };
  const y = Math.min(groundY - 62, bottom(tank) - 18);
  const pipeX = width - 40;
  const queue = { x: right(tank) + 168, y: y - 13, w: Math.min(pipeX - right(tank) - 168 - 36, 300), h: 26 };
  const deviceHeight = height - groundY - 46;
  const deviceWidth =
    devices > 1 ? Math.min(350, pipeX - right(tank) - 40) : Math.min(640, pipeX - left - 60);
  const device = { x: pipeX - 34 - deviceWidth, y: groundY + 15, w: deviceWidth, h: deviceHeight };
  const drop = pipeInto(device, queue, pipeX);
  const main = {
    main: true,
    path: [{ x: right(tank), y }, ...drop.slice(1)],
    drop,
    flusher: { x: right(tank) + 78, y },
    queue,
    device,
  };

  const others = Math.min(devices - 1, 2);
  const lesser = Array.from({ length: others }, (_, index): RouteLayout => {
    const room = others === 1 ? Math.min(tank.w, 300) : tank.w / 2;
    const x = tank.x + index * room;
    const lane = groundY - 25;
    const body = { x: x - 6, y: groundY + 15, w: room - 40, h: deviceHeight };
    const tube = { x: x + 62, y: lane - 9, w: Math.min(room - 100, 84), h: 18 };
    const end = pipeInto(body, tube, x + room - 24);
    return {
      main: false,
      path: [{ x: x + 12, y: bottom(tank) }, { x: x + 12, y: lane }, ...end.slice(1)],
      drop: end,
      flusher: { x: x + 40, y: lane },
      queue: tube,
      device: body,
    };
  });
  return {
    narrow: false,
    groundY,
    threads: { x: 24, y: 52, w: left - 36, h: groundY - 52 - 28 },
    tank,
    marks: { x: right(tank) + 14, y: 50, w: width - right(tank) - 26, h: y - 72 - 50 },
    routes: [main, ...lesser],
  };
}

function narrow(width: number, height: number, devices: number): Parts {
  const groundY = height - 92;
  const tank = { x: 124, y: 34, w: width - 124 - 92, h: groundY - 34 - 74 };
  const y = groundY - 30;
  const pipeX = width - 16;
  const outlet = tank.x + 62;
  const queue = { x: outlet + 62, y: y - 11, w: pipeX - outlet - 62 - 22, h: 22 };
  const deviceWidth = devices > 1 ? width * 0.48 : Math.min(width - 130, 240);
  const device = { x: pipeX - 18 - deviceWidth, y: groundY + 18, w: deviceWidth, h: 46 };
  const drop = pipeInto(device, queue, pipeX);
  const main = {
    main: true,
    path: [{ x: outlet, y: bottom(tank) }, { x: outlet, y }, ...drop.slice(1)],
    drop,
    flusher: { x: outlet + 30, y },
    queue,
    device,
  };
  const body = { x: 10, y: groundY + 26, w: tank.x - 12, h: 38 };
  const path = [
    { x: tank.x + 14, y: bottom(tank) },
    { x: tank.x + 14, y: body.y + body.h / 2 },
    { x: right(body) - 4, y: body.y + body.h / 2 },
  ];
  return {
    narrow: true,
    groundY,
    threads: { x: 10, y: 34, w: tank.x - 16, h: groundY - 34 - 24 },
    tank,
    marks: { x: right(tank) + 6, y: 28, w: 84, h: tank.h + 6 },
    routes: devices > 1 ? [main, { main: false, path, drop: path, device: body }] : [main],
  };
}

/** Lays the stage out as if the ground were higher, and puts the main device's volatile part in the gap. */
function withVolatile(width: number, height: number, arrange: (height: number) => Parts): Parts {
  const { narrow: small } = arrange(height);
  const band = small ? 50 : 62;
  const parts = arrange(height - band);
  const groundY = parts.groundY + band;
  const left = small ? 10 : parts.tank.x;
  const volatile = {
    x: left,
    y: parts.groundY + (small ? 4 : -2),
    w: width - left - (small ? 34 : 74),
    h: band - (small ? 12 : 8),
  };
  const routes = parts.routes.slice(0, 1).map((route) => {
    const y = volatile.y + volatile.h / 2;
    const end = [
      { x: route.drop.at(-2)?.x ?? 0, y },
      { x: right(volatile), y },
    ];
    const device = {
      x: small ? 64 : left,
      y: groundY + 12,
      w: width - (small ? 74 : left + 24),
      h: height - groundY - 18,
    };
    return {
      ...route,
      volatile,
      device,
      path: [...route.path.slice(0, -2), ...end],
      drop: [...route.drop.slice(0, -2), ...end],
    };
  });
  return {
    ...parts,
    groundY,
    routes,
    threads: small ? parts.threads : { ...parts.threads, h: parts.threads.h + band },
  };
}

function withDeepGround(height: number, depth: number, arrange: (height: number) => Parts): Parts {
  const parts = arrange(height - depth);
  const routes = parts.routes.slice(0, 1).map((route): RouteLayout => {
    const [x, y] = [parts.narrow ? 8 : parts.threads.x + 186, parts.groundY + (parts.narrow ? 26 : 12)];
    return { ...route, deep: true, device: { x, y, w: right(route.device) - x, h: height - y - 8 } };
  });
  return { ...parts, routes };
}

/** How much taller than usual a scenario's stage should be. */
export function roomFor({ devices }: Scenario): '' | 'tall' | 'taller' {
  if (devices.some(({ type }) => type === 'ssd')) return 'taller';
  return devices.some(({ type, cache }) => Boolean(cache) || ['flash', 'ramdisk', 'nfs'].includes(type))
    ? 'tall'
    : '';
}

export function layoutFor({ width, height }: Size, needs: Needs): Layout {
  const small = width < NARROW_PX;
  const extra = (needs.volatile ? 50 : 0) + Math.min(needs.depth, 60);
  const roomy = Math.min(width / 1120, height / (470 + extra));
  const scale = small
    ? Math.min(width / 390, height / (378 + extra))
    : needs.large
      ? Math.min(width / 920, height / (385 + extra))
      : roomy > 1
        ? roomy
        : Math.min(width / 960, height / (400 + extra), 1);
  const [w, h] = [width / scale, height / scale];
  const arrange = (within: number): Parts =>
    needs.lru
      ? (small ? narrowLru : wideLru)(w, within, needs)
      : needs.buffers
        ? (small ? narrowBuffers : wideBuffers)(w, within, needs)
        : (small ? narrow : wide)(w, within, needs.volatile || needs.depth > 0 ? 1 : needs.devices);
  const banded = (within: number): Parts =>
    needs.volatile ? withVolatile(w, within, arrange) : arrange(within);
  return {
    scale,
    width: w,
    height: h,
    ...(needs.depth > 0
      ? withDeepGround(h, Math.min(needs.depth, h - (needs.volatile ? 375 : 315)), banded)
      : banded(h)),
  };
}
