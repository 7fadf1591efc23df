/**
 * A device's queue seen closely, where the point is who waits behind whom: the daemons that fill it, the gates before
 * it, each request in it, and the trips that a commit makes through it.
 *
 * A square of the cache stands for several requests, or for a part of one. So it passes behind the tube, whose slots
 * show the requests themselves.
 */
import { around, bottom, clamp, right, type Box, type Point } from '../../draw/pen';
import type { DeviceScene } from '../../scene';
import type { Moment, Production } from '../../stage/figure';
import type { Column, Layout } from '../../stage/layout';
import { arrive, curveThrough, mix } from '../../stage/motion';
import type { LaneFigure } from '../lane';
import { drawThread } from '../thread';
import { drawIoMax, drawWbt, limitedGroups, type Gate } from './gates';
import { drawRequests, drawWalls, lineOf, wordsFor } from './requests';
import { drawRider } from './rider';
import { callOf, suffererOn } from './sufferer';
import { CELL_HEIGHT, drawTrips } from './trips';

/** From the first width on there is a close look at all, and from the second the daemons have labels. */
const [CLOSE_FROM, WIDE_FROM] = [280, 760];

const DAEMONS_WIDTH = 216;
const SLOT_MOST = 40;

/** What the lane needs above the usual height. */
const EXTRA = { wide: { trips: 64, plain: 18 }, compact: { trips: 102, plain: 38 } };

interface Contents {
  readonly wide: boolean;
  readonly extra: number;
  readonly ioMax: boolean;
  readonly wbt: boolean;
  readonly slots: number;
}

function geometryOf(
  { wide, extra, ioMax, wbt, slots }: Contents,
  column: Column,
  band: Box,
  cacheSize: number,
) {
  const tall = band.h - extra > 90;
  const size = Math.min(cacheSize, tall ? 30 : 22);
  const h = tall ? 42 : 34;
  const y = band.y + (tall ? 64 : 56);
  const chuteX = column.x + column.w - size / 2;
  const end = chuteX - size / 2 - 8;
  const start = column.x + (wide ? DAEMONS_WIDTH : 30) + size;
  const ioMaxWidth = ioMax ? (wide ? 176 : 36) : 0;
  const wbtWidth = wbt ? (wide ? 100 : 24) : 0;
  const apron = wide ? 26 : 8;
  const w = Math.min(end - start - ioMaxWidth - wbtWidth - apron, Math.max(slots, 3) * SLOT_MOST);
  const tube = { x: end - w, y: y - h / 2, w, h };
  const wbtBox = { ...tube, x: tube.x - apron - wbtWidth, w: wbtWidth };
  const ioMaxBox = { ...tube, x: wbtBox.x - ioMaxWidth, w: ioMaxWidth };
  const mouthX = ioMaxBox.x - size / 2;
  return { size, y, tube, wbtBox, ioMaxBox, mouthX, chuteX, railY: band.y + (tall ? 20 : 15) };
}

type Geometry = ReturnType<typeof geometryOf>;

/** They stand one above the other, and the journal only where there is room. */
function drawDaemons(moment: Moment, device: DeviceScene, first: Point, wide: boolean, both: boolean): void {
  const { sheet, scene, touched } = moment;
  const journal = scene.actors.find(({ thread }) => thread.thread === device.journal?.thread);
  const radius = wide ? 16 : 12;
  [device.flusher, both ? journal : undefined].forEach((daemon, row) => {
    if (!daemon) return;
    const at = { x: first.x + radius, y: first.y + row * (wide ? 44 : 30) };
    if (row === 0 && /^vm\.dirty_(expire|writeback)_/.test(touched))
      sheet.circle(at, radius + 5, { stroke: 'text', width: 3 });
    drawThread(moment, daemon, row === 0 ? 'F' : 'J', at, radius);
    sheet.place('flusher', around(at, 2 * radius));
    const { title, note } = moment.threadLabel(daemon);
    const room = DAEMONS_WIDTH - 2 * radius - 14;
    if (wide) sheet.label(title, note, { x: at.x + radius + 10, y: at.y - 8 }, { size: 16, room });
  });
}

function drawRoutes({ sheet }: Moment, { cache }: Layout, at: Geometry, fall: Point): void {
  const { y, railY, mouthX, chuteX, tube } = at;
  const corner = { x: chuteX, y };
  sheet.route(curveThrough([{ x: right(tube), y }, corner, corner, fall]));
  const far = cache.x + 24 < mouthX - 24 ? cache.x + 24 : Math.max(cache.x + cache.w / 2, mouthX + 24);
  const near = { x: mouthX + Math.sign(far - mouthX) * 24, y: railY };
  const turn = curveThrough([near, { x: mouthX, y: railY }, { x: mouthX, y }, { x: mouthX + 16, y }]);
  sheet.route([{ x: far, y: railY }, ...turn, { x: tube.x, y }]);
}

/** On a wide stage each gate's words end under it. On another they share one line with those of the queue. */
function drawLabels(
  moment: Moment,
  device: DeviceScene,
  gates: readonly (readonly [Gate, Box])[],
  { tube }: Geometry,
  left: number,
  wide: boolean,
): void {
  const { sheet } = moment;
  const y = bottom(tube) + 16;
  const named = (name: string, notes: readonly string[]) =>
    notes.map((note) => [[name] as const, ` ${note}`]);
  let x = left;
  for (const [{ name, notes }, box] of gates) {
    const wordings = [...named(name, wide ? notes : notes.slice(-1)), [[name] as const]];
    if (wide) {
      sheet.fitted(wordings, { x: right(box), y }, { size: 14, align: 'right', room: right(box) - x - 8 });
      x = right(box);
    } else {
      x += sheet.fitted(wordings, { x, y }, { size: 13, room: right(tube) - x - 30 }) + 8;
    }
  }
  const notes = wordsFor(moment, device);
  sheet.fitted(
    [...named('I/O queue ', notes), ...notes, ''],
    { x: right(tube), y },
    { size: wide ? 14 : 13, align: 'right', room: right(tube) - x - 8 },
  );
}

/** For a queue that has gates, and for one on ext4 in which somebody commits or reads. */
export function closeLane({ run, focus }: Production, column: Column): LaneFigure | undefined {
  const here = ({ device }: { readonly device: number }): boolean => device === column.device;
  const sufferer = run.opening.view_ext4.some(here) ? suffererOn(run, column.device, focus) : undefined;
  const groups = limitedGroups(run, column.device);
  const wbt = run.opening.view_wbt.some(here);
  if (column.w < CLOSE_FROM || !(sufferer ?? (wbt || groups.length > 0))) return undefined;
  const wide = column.w >= WIDE_FROM;
  const tracked = sufferer?.commits && run.opening.view_journal.some(here) ? sufferer : undefined;
  const extra = EXTRA[wide ? 'wide' : 'compact'][tracked ? 'trips' : 'plain'];
  const slots = run.opening.view_device.find(here)?.slots ?? 1;
  const contents = { wide, extra, ioMax: groups.length > 0, wbt, slots };

  const draw: LaneFigure['draw'] = (moment, device, layout, cacheSize) => {
    const { sheet, scene, now } = moment;
    const geometry = geometryOf(contents, column, layout.lanes, cacheSize);
    const { size, y, tube, ioMaxBox, wbtBox, mouthX, chuteX, railY } = geometry;
    const stations: ReturnType<LaneFigure['draw']> = {
      size,
      tube,
      before: { ...tube, x: column.x, w: mouthX - size - column.x },
      railY,
      mouthX,
      chuteX,
      lineY: layout.lineY,
      approach: [railY, railY, railY, y, y, y, y].map((height) => ({ x: mouthX - size / 2, y: height })),
      offsetInBar: () => 0,
      waiting: ({ queued, sent }) => {
        const along = arrive(now, sent, clamp(sent - queued, 0.6, 3));
        return { x: mix(tube.x + size, right(tube) - size, along), y, size };
      },
    };
    if (!device) return stations;

    drawRoutes(moment, layout, geometry, { x: chuteX, y: layout.groundOf(column).above.y + 14 });
    const both = tracked !== undefined;
    drawDaemons(moment, device, { x: column.x, y: both ? y - (wide ? 18 : 22) : y - 4 }, wide, both);
    const call = sufferer && callOf(scene, device, sufferer);
    if (tracked && call) {
      const x = column.x + (wide ? DAEMONS_WIDTH - 16 : 0);
      const h = CELL_HEIGHT + (wide ? 0 : 20);
      drawTrips(moment, tracked.name, call, { x, y: bottom(tube) + (wide ? 30 : 28), w: right(tube) - x, h });
    }
    if (column.main) sheet.place('queue', tube);

    const over = (): void => {
      const line = lineOf(moment, device, tube);
      sheet.box(tube, 0, { fill: 'panel' });
      drawRequests(moment, device, line, tube);
      drawWalls(moment, device, tube);
      const bound = scene.view.view_wbt.find(here);
      const gates: [Gate, Box][] = [];
      if (contents.ioMax) gates.push([drawIoMax(moment, device, groups, ioMaxBox), ioMaxBox]);
      if (bound) gates.push([drawWbt(moment, device, bound, wbtBox), wbtBox]);
      drawLabels(moment, device, gates, geometry, wide ? column.x + DAEMONS_WIDTH - 20 : column.x, wide);
      if (!sufferer || !call) return;
      const rider = tube.h - 12;
      drawRider(moment, device, sufferer, call, line, {
        tube,
        size: rider,
        ioMaxX: contents.ioMax ? right(ioMaxBox) - rider / 2 - 14 : undefined,
        wbtX: bound && right(wbtBox) - rider / 2 - 14,
        corner: { x: chuteX - (rider - size) / 2 - 2, y },
        landing: { x: chuteX - (rider - size) / 2 - 2, y: layout.lineY + 24 },
      });
    };
    return { ...stations, over };
  };
  return { extra, draw };
}
