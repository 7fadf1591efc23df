/** One compartment of the cache in its place: its walls, its name and flusher, its lines, and what the kernel reads of it. */
import { formatBytes } from '../../scenario/format';
import { bottom, clamp, right, type Box } from '../draw/pen';
import { marksOfGroup } from '../gauge';
import { MARKS } from '../marks';
import type { Scene } from '../scene';
import type { Moment, Production } from '../stage/figure';
import type { Pose } from '../stage/motion';
import { widthOf } from '../stage/sheet';
import { SMALL } from '../stage/squares';
import {
  GAP,
  NAME_HEIGHT,
  OTHERS,
  WALL,
  leastWidthOf,
  ledgeOf,
  peakOf,
  type Compartment,
} from './compartment-plan';
import type { Mark } from './pile';
import { drawThread } from './thread';

/** A compartment in its place. */
export interface Cup extends Compartment {
  readonly box: Box;
  readonly columns: number;
  /** Small squares have the column -1. */
  readonly cell: (column: number, row: number) => Pose;
  readonly yOf: (bytes: number) => number;
}

/** Counts that come at shorter intervals than this keep close to the pile. */
const STALE_FROM_S = 0.5;

export function unsavedIn(
  { view }: Scene,
  groups: readonly number[],
): { dirty_bytes: number; writeback_bytes: number } {
  const total = (field: 'dirty_bytes' | 'writeback_bytes'): number =>
    groups.includes(0)
      ? view.view_group.reduce(
          (left, row) => left - (groups.includes(row.group) ? 0 : row[field]),
          view.machine[field],
        )
      : groups.reduce((sum, group) => sum + (view.view_group[group - 1]?.[field] ?? 0), 0);
  return { dirty_bytes: total('dirty_bytes'), writeback_bytes: total('writeback_bytes') };
}

export function levelIn(scene: Scene, { groups }: Compartment): number {
  const { dirty_bytes, writeback_bytes } = unsavedIn(scene, groups);
  return dirty_bytes + writeback_bytes;
}

/** Where a limit has lowered a group's marks, their notes give the machine's. */
export function marksOf({ scene, touched }: Moment, { group, name }: Compartment): readonly Mark[] {
  const row = scene.view.view_group[group - 1];
  if (!row) return group === OTHERS ? [] : scene.view.view_mark;
  return marksOfGroup(row)
    .filter(({ mark }) => mark !== 'setpoint')
    .map((mark) => ({
      ...mark,
      governed: touched === `${name}.memory_max`,
      ...(row.max_bytes > 0 && { note: `the machine’s is ${formatBytes(scene.marks[mark.mark] ?? 0)}` }),
    }));
}

export function drawCup({ sheet }: Moment, { box }: Cup): void {
  const { x, y, w } = box;
  const foot = bottom(box);
  sheet.box(box, 7, { fill: 'ground' });
  sheet.path(`M${x} ${y}V${foot - 8}q0 8 8 8M${x + w} ${y}V${foot - 8}q0 8-8 8`, {
    stroke: 'text',
    width: 2.5,
  });
  sheet.place('group', box);
}

/** Its name and level at its top, and there too its flusher, if it has room. */
export function drawName(moment: Moment, cup: Cup, labelled: boolean): void {
  const { sheet, scene } = moment;
  const { box, name, group } = cup;
  const flushers = scene.devices
    .flatMap((device) => device.flushers)
    .filter(({ job }) => job.group === group);
  const flusher =
    box.w >= widthOf([[name]], 14) + 52 && cup.capacity > 0
      ? (flushers.find(({ state }) => state !== 'sleeping') ?? flushers[0])
      : undefined;
  const y = box.y + NAME_HEIGHT / 2;
  if (flusher) drawThread(moment, flusher, 'F', { x: right(box) - 23, y }, 13);
  const room = box.w - 2 * WALL - (flusher ? 38 : 0);
  const level = formatBytes(levelIn(scene, cup));
  // Whether the level fits is judged by the widest, or it would come and go.
  const withLevel = !labelled && !scene.cut && widthOf([[name], ' 888 MiB'], 14) <= room;
  const briefs =
    group === 0
      ? ['root']
      : group === OTHERS
        ? [`+${cup.groups.length}`]
        : [6, 4, 2, 1].map((letters) => `…${name.slice(-letters)}`);
  sheet.fitted(
    withLevel ? [[[name], ` ${level}`]] : [name, ...briefs].map((words) => [[words]]),
    { x: box.x + WALL + 1, y },
    { size: 14, room },
  );
}

/** The marks of a compartment that has no labels beside it. That of the pauses is named, if the pile stays under it. */
export function drawLines(moment: Moment, production: Production, cup: Cup): void {
  const { sheet, touched } = moment;
  const [{ box }, { revealed }] = [cup, production];
  const peakY = cup.yOf(peakOf(production, cup.group) + (cup.columns * production.unit) / 2);
  for (const { mark, bytes, governed } of marksOf(moment, cup)) {
    const y = cup.yOf(bytes);
    if (mark === 'setpoint' || y < box.y + NAME_HEIGHT - 2 || !(revealed?.includes(mark) ?? true)) continue;
    const strong = governed === true || MARKS[mark].governedBy.test(touched);
    sheet.line(
      [box.x, right(box)].map((x) => ({ x, y })),
      {
        stroke: strong ? 'text' : 'outline',
        width: strong ? 3.5 : 1.5,
        dash: mark === 'limit' || strong ? undefined : [4, 5],
      },
    );
    const { name, brief } = MARKS[mark];
    if (mark === 'freerun' && y + 18 < peakY)
      sheet.fitted(
        [`${name}: ${formatBytes(bytes)}`, `${brief}: ${formatBytes(bytes)}`, brief, ''],
        { x: box.x + WALL + 1, y: y + 11 },
        { room: box.w - 2 * WALL },
      );
  }
}

/** What the kernel holds against the marks, where that is not the pile: an old count, or all the piles together. */
export function drawReading(moment: Moment, { run, narrow }: Production, cup: Cup, shared: boolean): void {
  const { sheet, scene } = moment;
  const row = scene.view.view_group[cup.group - 1];
  const stale = Number(run.scenario.machine.group_stats_interval) >= STALE_FROM_S;
  // A group with no memory limit has the machine's marks, which go by the true level.
  if (scene.cut || (row ? !stale || row.max_bytes === 0 : !shared)) return;
  const y = clamp(
    cup.yOf(row?.counted_bytes ?? scene.level),
    cup.box.y + NAME_HEIGHT + 10,
    bottom(cup.box) - 10,
  );
  const words = row ? (narrow ? 'counted' : 'last count') : narrow ? 'in all' : 'all together';
  const w = widthOf([[words]], 13) + 10;
  const tip = right(cup.box);
  if (w + 8 > cup.box.w) return;
  sheet.path(`M${tip} ${y}l-8 -10h${-w}v20h${w}z`, { fill: 'text' });
  sheet.text([[words]], { x: tip - 6 - w / 2, y }, { align: 'center', colour: 'page' });
}

export function cupsIn(
  production: Production,
  all: readonly Compartment[],
  counts: readonly number[],
  pitch: number,
  tank: Box,
): Cup[] {
  const size = pitch * 0.85;
  const floor = bottom(tank) - 6;
  let left = tank.x + GAP;
  return all.map((compartment, index) => {
    const { group, capacity } = compartment;
    const [columns = 0, ledge] = [counts[index], ledgeOf(compartment) * pitch];
    const w = leastWidthOf(compartment, production.narrow) || columns * pitch + ledge + 2 * WALL;
    const wanted = NAME_HEIGHT + 8 + Math.max(columns > 0 ? (capacity / columns) * pitch : 0, 1.5 * pitch);
    const h =
      group === 0 ? tank.h - 2 - compartment.headroom : Math.min(wanted, tank.h - 2 - compartment.headroom);
    const box = { x: left, y: bottom(tank) - h, w, h };
    left += w + GAP;
    const smallX = columns > 0 ? box.x + WALL + ledge / 2 : box.x + w / 2;
    return {
      ...compartment,
      box,
      columns,
      yOf: (bytes) => floor - (bytes / production.unit / Math.max(columns, 1)) * pitch,
      cell: (column, row) =>
        column < 0
          ? { x: smallX, y: Math.max(floor - (row + 0.5) * ledge, box.y + NAME_HEIGHT), size: size * SMALL }
          : { x: box.x + WALL + ledge + (column + 0.5) * pitch, y: floor - (row + 0.5) * pitch, size },
    };
  });
}
