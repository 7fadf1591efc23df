/**
 * The page cache under cgroups. Each group is a cup that stands in the tank, with its own pile, marks and flusher.
 * Tasks in no group have the open floor, and the machine's marks.
 */
import type { Run } from '../../analysis/computed-run';
import { formatBytes } from '../../scenario/format';
import { bottom, clamp, right, type Box } from '../draw/pen';
import type { CacheFigure, Moment, Production } from '../stage/figure';
import type { Square } from '../stage/timetable';
import {
  GAP,
  NAME_HEIGHT,
  columnCounts,
  compartmentsOf,
  followedGroup,
  groupOfStream,
  groupsInUse,
  pitchOf,
  topOf,
} from './compartment-plan';
import {
  cupsIn,
  drawCup,
  drawLines,
  drawName,
  drawReading,
  levelIn,
  marksOf,
  unsavedIn,
  type Cup,
} from './cup';
import { MEMORY_BAR_HEIGHT, drawMemoryBar } from './memory-bar';
import { columnsOf, drawLevel, drawMarks, rowsOf } from './pile';
import { TANK, usesCache } from './tank';
import { drawAmount, drawVessel, headingHeight } from './vessel';

/** The followed task's group should hold this many squares. */
const FOLLOWED_SQUARES = 40;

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
    sheet.fitted(
      ['in the whole cache', 'in all'].map((where) => `of ${formatBytes(scene.level)} ${where}`),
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
  plan: (production, box) =>
    usesCache(production) ? planCompartments(production, box) : TANK.plan(production, box),
};
