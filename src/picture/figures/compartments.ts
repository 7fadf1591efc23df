/**
 * The page cache under cgroups. Each group is a cup that stands in the tank, with its own pile, marks and flusher.
 * Tasks in no group have the open floor, and the machine's marks.
 */
import type { Run } from '../../analysis/computed-run';
import { formatBytes } from '../../scenario/format';
import { bottom, clamp, right, type Box } from '../draw/pen';
import { marksOfGroup } from '../gauge';
import { MARKS } from '../marks';
import type { Scene } from '../scene';
import type { CacheFigure, Moment, Production } from '../stage/figure';
import type { Pose } from '../stage/motion';
import { widthOf } from '../stage/sheet';
import { SMALL } from '../stage/squares';
import type { Square } from '../stage/timetable';
import {
  GAP,
  NAME_HEIGHT,
  OTHERS,
  WALL,
  columnCounts,
  compartmentsOf,
  followedGroup,
  groupOfStream,
  groupsInUse,
  leastWidthOf,
  ledgeOf,
  peakOf,
  pitchOf,
  topOf,
  type Compartment,
} from './compartment-plan';
import { MEMORY_BAR_HEIGHT, drawMemoryBar } from './memory-bar';
import { columnsOf, drawLevel, drawMarks, rowsOf, type Mark } from './pile';
import { TANK, usesCache } from './tank';
import { drawThread } from './thread';
import { drawAmount, drawVessel, headingHeight } from './vessel';

/** A compartment in its place. */
interface Cup extends Compartment {
  readonly box: Box;
  readonly columns: number;
  /** Small squares have the column -1. */
  readonly cell: (column: number, row: number) => Pose;
  readonly yOf: (bytes: number) => number;
}

/** The followed task's group should hold this many squares. */
const FOLLOWED_SQUARES = 40;

/** Counts that come at shorter intervals than this keep close to the pile. */
const STALE_FROM_S = 0.5;

/** A longer name is shortened, and not used in a sentence. */
const NAME_MAX = 10;

const isShortOfMemory = ({ scenario, report }: Run): boolean =>
  scenario.tasks.some(({ memory }) => memory) ||
  report.report_time.some(({ rule }) => rule === 'direct_reclaim');

export const hasCompartments = (run: Run): boolean =>
  isShortOfMemory(run) || run.opening.view_thread.some(({ group }) => group > 0);

/** Whose memory is shown as a bar: the group's if that is ever limited, and else the machine's if that is short. */
function barFor({ run }: Production, group: number): number | undefined {
  const { name, memory_max } = run.scenario.groups?.[group - 1] ?? { name: '', memory_max: 0 };
  const limited = run.scenario.events.some(
    (event) => event.type === 'set' && event.name === `${name}.memory_max`,
  );
  if (run.report.report_time.some(({ rule }) => rule === 'direct_reclaim')) return 0;
  return memory_max || limited ? group : isShortOfMemory(run) ? 0 : undefined;
}

function unsavedIn(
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

function levelIn(scene: Scene, { groups }: Compartment): number {
  const { dirty_bytes, writeback_bytes } = unsavedIn(scene, groups);
  return dirty_bytes + writeback_bytes;
}

/** Where a limit has lowered a group's marks, their notes give the machine's. */
function marksOf({ scene, touched }: Moment, { group, name }: Compartment): readonly Mark[] {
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

function drawCup({ sheet }: Moment, { box }: Cup): void {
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
function drawName(moment: Moment, cup: Cup, labelled: boolean): void {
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
function drawLines(moment: Moment, production: Production, cup: Cup): void {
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
function drawReading(moment: Moment, { run, narrow }: Production, cup: Cup, shared: boolean): void {
  const { sheet, scene } = moment;
  const row = scene.view.view_group[cup.group - 1];
  const stale = Number(run.scenario.machine.group_stats_interval) >= STALE_FROM_S;
  if (scene.cut || (row ? !stale : !shared)) return;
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

function cupsIn(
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

/** The labels of the last compartment: its memory, its amount and its marks. A cup is low, so its marks come last. */
function drawLabels(
  moment: Moment,
  production: Production,
  cup: Cup,
  side: Box,
  bar: number | undefined,
  shared: boolean,
): void {
  const { sheet, scene } = moment;
  const { type, narrow } = production;
  const { name, group } = cup;
  const where = narrow || !name ? '' : group === 0 || name.length > NAME_MAX ? ' here' : ` in ${name}`;
  const above = bar === undefined || narrow ? 0 : MEMORY_BAR_HEIGHT + (side.h > 260 ? 18 : 6);
  if (bar !== undefined && !narrow) drawMemoryBar(moment, bar, side);
  const rest = { ...side, y: side.y + above, h: side.h - above };
  const low = group > 0;
  const amount = drawAmount(moment, production, rest, {
    level: name ? levelIn(scene, cup) : scene.level,
    where,
    top: low,
  });
  const withTotal = low && shared && !narrow && rest.h > 130;
  if (withTotal && !scene.cut)
    sheet.text(
      `of ${formatBytes(scene.level)} in the whole cache`,
      { x: side.x, y: bottom(amount) + 13 },
      { room: side.w },
    );
  const y = (low ? bottom(amount) + (withTotal ? 30 : 8) : rest.y) + type / 2;
  const foot = low ? bottom(side) - (narrow ? 0 : 4) : amount.y - type / 2;
  const rim = cup.box.y + (name ? NAME_HEIGHT - 8 : 0);
  const marked = { ...cup.box, y: rim, h: bottom(cup.box) - rim };
  drawMarks(moment, production, marksOf(moment, cup), marked, { ...side, y, h: foot - y }, cup.yOf);
}

const planCompartments: CacheFigure['plan'] = (production, planned) => {
  const { narrow, unit } = production;
  const labelsWidth = narrow ? 84 : clamp(planned.w * 0.38, 190, 280);
  const all = compartmentsOf(
    production,
    Math.max(Math.floor((planned.w - labelsWidth) / (narrow ? 64 : 92)), 2),
    narrow ? 0 : clamp(planned.h - 190, 0, 44),
  );
  const bar = barFor(production, all.at(-1)?.group ?? 0);
  const strip = narrow && bar !== undefined ? MEMORY_BAR_HEIGHT + 4 : 0;
  const roomIn = ({ w, h }: Box) => ({
    width: w - labelsWidth,
    height: h - strip - headingHeight(production) - 10,
  });
  const counts = columnCounts(all, roomIn(planned), narrow);
  const columnOf = new Map(all.flatMap(({ squares }, index) => [...columnsOf(squares, counts[index] ?? 0)]));
  const shared = all.filter(({ capacity }) => capacity > 0).length > 1;
  const homes = new Map(
    production.streams.map((stream) => [
      stream,
      all.findIndex(({ groups }) => groups.includes(groupOfStream(production, stream))),
    ]),
  );

  return (moment, whole) => {
    const { sheet, scene } = moment;
    const box = { ...whole, y: whole.y + strip, h: whole.h - strip };
    const pitch = pitchOf(all, counts, roomIn(whole), narrow);
    const rim = box.y + headingHeight(production);
    const cups = cupsIn(production, all, counts, pitch, { ...box, y: rim, h: bottom(box) - rim });
    const lead = cups.at(-1);
    if (!lead) throw new RangeError('The cache has no compartment.');
    const tank = { x: box.x, y: rim, w: right(lead.box) + GAP - box.x, h: bottom(box) - rim };
    const inlet = drawVessel(moment, production, tank, box);
    for (const cup of cups.toReversed()) {
      if (cup.group !== 0) drawCup(moment, cup);
      if (cup.name) drawName(moment, cup, cup === lead);
      if (cup.columns === 0) continue;
      if (cup !== lead) drawLines(moment, production, cup);
      drawLevel(moment, unsavedIn(scene, cup.groups), unit, (index) =>
        cup.cell(index % cup.columns, Math.floor(index / cup.columns)),
      );
    }
    const x = right(tank) + (narrow ? 10 : 32);
    drawLabels(moment, production, lead, { x, y: rim, w: right(box) - x, h: tank.h }, bar, shared);
    if (bar !== undefined && narrow) drawMemoryBar(moment, bar, whole);

    const cupOf = ({ stream }: Pick<Square, 'stream'>): Cup => cups[homes.get(stream) ?? -1] ?? lead;
    const rows = rowsOf(moment, (square) => `${cupOf(square).group} ${columnOf.get(square)}`);
    const levelY = (cup: Cup): number => Math.max(cup.yOf(levelIn(scene, cup)), rim);
    sheet.place('dirty', { ...lead.box, y: levelY(lead), h: bottom(tank) - levelY(lead) });
    const alone = cups.every((cup) => cup === lead || !cup.name);
    return {
      size: pitch * 0.85,
      inlet,
      level: alone ? { x: tank.x, y: levelY(lead) } : undefined,
      pileOf(stream) {
        const cup = cupOf({ stream });
        return { x: cup.box.x + cup.box.w / 2, y: Math.max(levelY(cup), inlet.y + pitch) };
      },
      rest: (square) => cupOf(square).cell(columnOf.get(square) ?? -1, rows.get(square) ?? 0),
      over: () => drawReading(moment, production, lead, shared),
    };
  };
};

export const COMPARTMENTS: CacheFigure = {
  unit(brief) {
    const whole = groupsInUse(brief).reduce((total, group) => total + topOf(brief, group), 0);
    const usual = TANK.unit({ ...brief, revealed: [], scaleBytes: Math.max(whole, brief.scaleBytes ?? 0) });
    const fine = topOf(brief, followedGroup(brief)) / FOLLOWED_SQUARES;
    return fine < usual / 8 ? usual : clamp(fine, usual / 2, usual);
  },
  need(production) {
    const need = TANK.need(production);
    if (!usesCache(production)) return need;
    const barred = groupsInUse(production).some((group) => barFor(production, group) !== undefined);
    return {
      ...need,
      least:
        need.least +
        (production.narrow ? NAME_HEIGHT : 0) +
        (barred ? (production.narrow ? MEMORY_BAR_HEIGHT : 40) : 0),
    };
  },
  plan: (production, box) => (usesCache(production) ? planCompartments : TANK.plan)(production, box),
};
