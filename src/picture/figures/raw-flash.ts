/**
 * Raw flash. The sectors that hold metadata are drawn large, each under its place in the driver's cache, and so is
 * the one of data that is being erased. A wipe crosses a sector, it is programmed again, and its tally grows.
 */
import type { Row } from '../../engine/abi';
import { formatBytes, formatCount, plural } from '../../scenario/format';
import { bottom, centre, clamp, right, type Box } from '../draw/pen';
import type { DeviceScene } from '../scene';
import type { DeviceFigure, Moment, Production } from '../stage/figure';
import { arrive, during, mix, type Pose } from '../stage/motion';
import { widthOf } from '../stage/sheet';
import type { Square } from '../stage/timetable';
import type { Trip } from '../stage/trips';
import { bodyIn, drawDeviceLabel } from './device';
import { DRIVE } from './drive';
import { planMedium } from './medium';
import { behindTray } from './tray';
import { drawTally, drawWipe } from './wear';

type Sector = Row<'view_sector'>;

const GAP = 8;

/** In a narrower column there is no room for sectors. */
const SECTORS_FROM = 200;
export const SMALL_FLASH = behindTray(DRIVE, 'alone', () => ({ title: 'Sector cache', note: '', share: 0 }));

/** Returns the first of its cells, which are all rewritten for the sake of one. */
function drawSector(
  moment: Moment,
  device: DeviceScene,
  box: Box,
  columns: number,
  name: string,
  number?: number,
): Pose {
  const { sheet, scene } = moment;
  const { flash, sectors, row } = device;
  const phase = flash && flash.sector === number && !scene.cut ? flash.phase : 'idle';
  const done = (flash?.done_permille ?? 0) / 1000;
  const body = { ...box, y: box.y + 22, h: box.h - 44 };
  const rows = clamp(Math.round((columns * body.h) / body.w), 2, 6);
  const [across, down] = [(body.w - 8) / columns, (body.h - 8) / rows];
  const cell = (index: number): Pose => ({
    x: body.x + 4 + (Math.floor(index / rows) + 0.5) * across,
    y: body.y + 4 + ((index % rows) + 0.5) * down,
    size: Math.min(across, down) * 0.88,
  });
  sheet.box(body, 8, { fill: 'panel' });
  for (let index = 0; index < columns * rows; index++) {
    const blank = number === undefined || (phase === 'programming' && index >= done * columns * rows);
    if (blank) sheet.slot(cell(index));
    else
      sheet.square(cell(index), {
        glyph: phase === 'programming' ? 'writing' : 'durable',
        alpha: phase === 'idle' ? 0.6 : 1,
      });
  }
  if (phase === 'erasing') drawWipe(sheet, body, done);
  const stroke = ({ idle: 'outline', erasing: 'erase', programming: 'writing' } as const)[phase];
  sheet.box(body, 8, { stroke, width: phase === 'idle' ? 1.5 : 3.5 });
  const doing = phase === 'idle' ? name : phase;
  const title = number === undefined ? 'Sector' : `Sector ${formatCount(number)}`;
  sheet.fitted(
    [[[title], `  ${doing}`], [[doing === 'data' ? title : doing]], [[title]], [[String(number ?? '')]], ''],
    { x: box.x, y: box.y + 10 },
    { size: box.w > 200 ? 16 : 14, room: box.w + 4 },
  );
  const erases = sectors.find(({ sector }) => sector === number)?.erases ?? 0;
  const begun = phase === 'erasing' ? Math.min(done, 0.99) : 0;
  drawTally(sheet, erases + begun, { x: box.x, y: bottom(body) + 13 }, 15, box.w);
  if (number !== undefined)
    sheet.target(body, `${title} of ${device.name}`, {
      inspected: { kind: 'block', device: row.device, block: number },
    });
  sheet.place('flash-block', body);
  return cell(0);
}

/** A slot of the cache. `clear` is the width at its right that is left for a square. */
function drawSlot(
  { sheet, scene }: Moment,
  { flash }: DeviceScene,
  sector: Sector,
  box: Box,
  clear = 0,
): void {
  const leaving = flash?.sector === sector.sector;
  const stroke = !sector.changed ? 'outline' : scene.cut ? 'lost' : leaving ? 'writing' : 'dirty';
  sheet.box(box, 7, { fill: 'page', stroke, width: sector.changed ? 2.5 : 1.5 });
  const state = leaving
    ? 'evicted'
    : sector.changed
      ? 'changed'
      : sector.written
        ? 'same bytes'
        : 'only read';
  const [number, room] = [formatCount(sector.sector), box.w - clear - 10];
  const title = [`Sector ${number}`, number].find((words) => widthOf([[words]], 13) <= room);
  if (title) sheet.label(title, state, { x: box.x + 6, y: centre(box).y - 8 }, { size: 14, room });
}

/** When each of the first erases, with its programming, begins and ends. */
function erasesOf({ run }: Production, device: number): (readonly [number, number])[] {
  const programNs = Number(run.scenario.devices[device]?.program_time ?? 0) * 1e9;
  return run.landmarks
    .filter(({ kind, actor }) => kind === 'erase_start' && actor === device)
    .map(({ at_ns, b }) => [at_ns, at_ns + b + programNs]);
}

const action: NonNullable<DeviceFigure['action']> = (production, device, { now, secondsAt }) =>
  Math.min(
    erasesOf(production, device).reduce((total, [fromNs, toNs]) => {
      const [from, to] = [secondsAt(fromNs), secondsAt(toNs)];
      // A short erase is not worth moving everything for.
      return total + during(now, from, to + 0.8, 0.8) * clamp(to - from - 2, 0, 1);
    }, 0),
    1,
  );

export const RAW_FLASH: DeviceFigure = {
  need: ({ narrow }) => ({
    volatile: true,
    unstable: false,
    above: narrow ? 84 : 78,
    below: { least: narrow ? 152 : 124, weight: 3, most: 300 },
  }),

  action,

  plan(production, device, ground) {
    if (ground.below.w < SECTORS_FROM) return SMALL_FLASH.plan(production, device, ground);
    const { run, squares, type } = production;
    const sectorBytes = Number(run.scenario.devices[device]?.sector_size);
    const sectorOf = ({ sector }: Square): number => Math.floor((sector * 512) / sectorBytes);
    const isMetadata = ({ stream, exact, kind, storedNs, completedNs }: Square): boolean =>
      stream.device === device &&
      exact &&
      /^(superblock|bitmap)$/.test(kind) &&
      Math.min(storedNs, completedNs) < Infinity;
    const kinds = new Map(squares.filter(isMetadata).map((square) => [sectorOf(square), square.kind]));
    const named = [...kinds.keys()].sort((a, b) => a - b).slice(0, 2);
    const placeOf = (square: Square): number => (isMetadata(square) ? named.indexOf(sectorOf(square)) : -1);
    const erasesData = run.landmarks.some(
      ({ kind, actor, a }) => kind === 'erase_start' && actor === device && !named.includes(a),
    );
    const large = named.length + Number(erasesData);
    /** The large sectors, and what is left at their right. */
    const split = (box: Box, count: number, grown: number) => {
      const w = Math.min(
        (box.w * (large > 2 ? 0.75 : mix(0.56, 0.7, grown))) / Math.max(large, 1.5),
        mix(270, 330, grown),
      );
      const x = box.x + count * w;
      return {
        at: (place: number) => ({ ...box, x: box.x + place * w, w: w - 2 * GAP }),
        rest: { ...box, x, w: right(box) - x },
      };
    };
    const inside = ({ x, y, w, h }: Box): Box => ({
      x: x + GAP + 2,
      y: y + 5,
      w: w - 2 * GAP - 4,
      h: h - 10,
    });
    const gridIn = (below: Box, grown: number): Box => {
      const { rest } = split(inside(bodyIn(below)), large, grown);
      return { ...rest, y: rest.y + 22, h: rest.h - 24 };
    };
    const columns = clamp(Math.round(split(bodyIn(ground.below), 0, 1).at(0).w / 46), 3, 6);
    const others = squares.filter((square) => placeOf(square) < 0);
    const medium = planMedium({ ...production, squares: others }, device, gridIn(ground.below, 1));

    return (moment, scene, { above, below }) => {
      const { sheet, now, trips, touched } = moment;
      const { flash, sectors, settings } = scene;
      const grown = action(production, device, moment);
      const chip = bodyIn(below);
      drawDeviceLabel(moment, production, scene, below);
      for (let y = chip.y + 16; y < bottom(chip) - 16; y += 18)
        sheet.box({ x: chip.x - 6, y, w: chip.w + 12, h: 5 }, 1, { fill: 'outline' });
      sheet.box(chip, 12, { fill: 'panel', stroke: 'outline', width: 2 });

      // The cache has its name at its left if the device does, and otherwise inside.
      const beside = chip.x > below.x;
      const tray = beside ? { ...above, x: chip.x, w: chip.w } : above;
      const slots = `${plural(Number(settings.cache_slots), 'slot')} of ${formatBytes(sectorBytes)}`;
      const governed = touched === `${settings.name}.cache_slots`;
      sheet.box(tray, 12, {
        fill: 'panel',
        stroke: governed ? 'text' : 'outline',
        width: governed ? 3.5 : 2,
      });
      sheet.place('drive-cache', tray);
      const whole = inside(tray);
      if (beside)
        sheet.label(
          'Sector cache',
          slots,
          { x: tray.x - 16, y: centre(tray).y - 9 },
          { size: type, align: 'right', room: 134 },
        );
      else sheet.heading('Sector cache', [slots], { x: whole.x, y: whole.y + 6 }, 14, whole.w);
      const top = beside ? 4 : 19;
      const cache = split(
        { ...whole, y: whole.y + top, h: whole.h - top - (beside ? 4 : 0) },
        named.length,
        grown,
      );
      const size = Math.min(cache.rest.h - 10, 32);
      const cached = sectors.filter(({ slot }) => slot >= 0);
      const unnamed = cached.filter(({ sector }) => !named.includes(sector));
      const door = Math.max(size + 4, cache.rest.w * (cache.rest.w > 280 ? 0.26 : 0));
      const pitch =
        (cache.rest.w - door) / Math.max(unnamed.length, Number(settings.cache_slots) - named.length, 1);
      unnamed.forEach((sector, place) =>
        drawSlot(moment, scene, sector, { ...cache.rest, x: cache.rest.x + place * pitch, w: pitch - 4 }),
      );

      const { at } = split(inside(chip), large, grown);
      const homes = named.map((number, place) => {
        const [slot, sector] = [cache.at(place), cached.find((one) => one.sector === number)];
        if (sector) drawSlot(moment, scene, sector, slot, size + 4);
        else if (cached.length < Number(settings.cache_slots))
          sheet.box(slot, 7, { stroke: 'outline', dash: [3, 5] });
        const kind = kinds.get(number) ?? '';
        if (flash?.sector === number && !moment.scene.cut) {
          const [from, to] = [{ x: right(slot) - size / 2 - 5, y: bottom(slot) }, at(place)];
          const tip = beside ? { x: from.x, y: to.y + 17 } : { x: centre(to).x, y: chip.y };
          sheet.line([from, tip], { stroke: 'writing', width: 3 });
          sheet.arrowhead(tip, Math.atan2(tip.y - from.y, tip.x - from.x), 'writing');
        }
        return drawSector(moment, scene, at(place), columns, kind, number);
      });
      if (erasesData) {
        const isData = (number = -1): boolean => number >= 0 && !named.includes(number);
        const latest = sectors.find(({ slot, sector, erases }) => slot < 0 && erases > 0 && isData(sector));
        drawSector(
          moment,
          scene,
          at(named.length),
          columns,
          'data',
          isData(flash?.sector) ? flash?.sector : latest?.sector,
        );
      }
      const grid = gridIn(below, grown);
      const same = erasesData ? '' : '  same bytes: no erase';
      sheet.fitted(
        [[['Files'], same], [['Files']], ''],
        { x: grid.x, y: grid.y - 12 },
        { size: grid.w > 240 ? 16 : 14, room: grid.w },
      );
      const cellOf = medium.draw(moment, grid);

      // Other squares wait by the door like a deck of cards, the first at the far end.
      const ahead = new Map<Trip, number>();
      let count = 0;
      for (const trip of trips) {
        if (trip.square.stream.device !== device || placeOf(trip.square) >= 0 || now < trip.sent) continue;
        ahead.set(trip, count);
        count += Math.max(
          arrive(now, trip.arrives, 0.5) - arrive(now, Math.min(trip.lands, trip.gone), 0.4),
          0,
        );
      }
      const step = Math.min(size + 3, (door - size) / Math.max(count, 1));
      return {
        medium: (square) => homes[placeOf(square)] ?? cellOf(square),
        heldAs: (square) => (placeOf(square) < 0 || flash?.sector === sectorOf(square) ? 'writing' : 'dirty'),
        held(trip) {
          const place = placeOf(trip.square);
          const x =
            place < 0
              ? right(whole) - door + (ahead.get(trip) ?? count) * step + size / 2
              : right(cache.at(place)) - size / 2 - 5;
          return { x, y: centre(cache.rest).y, size };
        },
      };
    };
  },
};
