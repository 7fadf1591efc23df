/**
 * Where everything stands. The file system is drawn twice in the same columns, in memory and at home, and the
 * journal lies under the running transaction, so that every square falls straight down. On a narrow stage the
 * transaction and the journal move in between the two.
 */
import { bottom, clamp, type Box, type Point, type Size } from '../../draw/pen';
import { marginOf } from '../../stage/layout';
import { mix, type Pose } from '../../stage/motion';
import type { Cell } from './cells';
import type { Chronicle } from './chronicle';
import type { Traveller } from './travellers';

export type Side = 'memory' | 'home';

/** A transaction's blocks are sorted into these. */
export type Slot = 'descriptor' | 'directory' | 'inode' | 'data' | 'counts' | 'commit';

/** What the picture has a row or a place for. */
export interface Roll {
  readonly paths: readonly string[];
  /** A file's card stands beside its first lane. */
  readonly lanes: readonly { readonly inode: number; readonly number: number; readonly lane: number }[];
  readonly blocks: number;
  /** The places of the bitmaps, the superblocks and the group descriptor. */
  readonly counts: readonly number[];
  readonly slots: readonly Slot[];
  readonly transactions: readonly number[];
}

export interface Floor extends Roll {
  readonly narrow: boolean;
  readonly roomy: boolean;
  readonly margin: number;
  /** The side of a square in a transaction, and in the lanes. */
  readonly size: number;
  readonly program: Box;
  readonly titles: Readonly<Record<Side | 'transaction' | 'journal', Point & { readonly room: number }>>;
  readonly transaction: Box;
  readonly queue: Box;
  readonly cache: Box;
  readonly lineY: number;
  /** The journal shows so many transactions, each in a line. */
  readonly lines: readonly Box[];
  readonly directory: (side: Side) => Box;
  readonly card: (side: Side, row: number) => Box;
  readonly cell: (side: Side, cell: Omit<Cell, 'letter'>) => Pose;
  readonly count: (side: Side, place: number) => Pose;
  /** The middle of a slot, and of the column in which metadata of some kind goes home. */
  readonly slotX: (slot: Slot) => number;
  readonly chuteX: (slot: Slot) => number;
}

export function slotOf({ log, kind, cell }: Pick<Traveller, 'log' | 'kind' | 'cell'>): Slot {
  if (log && log.role !== 'copy') return log.role;
  if (cell) return 'data';
  return kind === 'directory' || kind === 'inode' ? kind : 'counts';
}

const distinct = <T>(list: readonly T[]): T[] => [...new Set(list)];

export function rollOf({ memory, home, cells, travellers }: Chronicle): Roll {
  const used = distinct(cells.flatMap((files) => [...files.values()].flat())).filter(
    (cell) => cell !== undefined,
  );
  const numbers = new Map(memory.flatMap(({ inodes }) => inodes.map(({ inode, number }) => [inode, number])));
  const logged = travellers.filter(({ log }) => log);
  const data = logged.some(({ cell }) => cell) ? (['data'] as const) : [];
  return {
    paths: distinct([...memory, ...home].flatMap(({ names }) => names.map(([path]) => path))),
    lanes: [...numbers]
      .sort((a, b) => a[0] - b[0])
      .flatMap(([inode, number]) =>
        (used.some((cell) => cell.inode === inode && cell.lane > 0) ? [0, 1] : [0]).map((lane) => ({
          inode,
          number,
          lane,
        })),
      ),
    blocks: Math.max(1, ...used.map(({ block }) => block + 1)),
    counts: distinct(
      travellers.filter((one) => !one.log && slotOf(one) === 'counts').map((one) => one.home),
    ).sort((a, b) => a - b),
    slots: ['descriptor', 'directory', 'inode', ...data, 'counts', 'commit'],
    transactions: distinct(logged.map(({ log }) => log?.transaction ?? 0)).sort((a, b) => a - b),
  };
}

export const rowOf = ({ lanes }: Roll, inode: number, lane = 0): number =>
  Math.max(
    lanes.findIndex((one) => one.inode === inode && one.lane === lane),
    0,
  );

const SIDE_BY_SIDE_FROM = 690;

/** The columns, which depend on the width alone. */
function columnsFor({ slots }: Roll, width: number) {
  const narrow = width < SIDE_BY_SIDE_FROM;
  const margin = narrow ? marginOf(true) : 22;
  const whole = width - 2 * margin;
  const aside = clamp(whole * 0.07 * slots.length, 250, 54 * slots.length + 20);
  const tree = narrow ? whole : whole - aside - 26;
  const names = { x: margin, w: clamp(tree * 0.23, 68, 150) };
  const cards = { x: names.x + names.w + clamp(tree * 0.08, 20, 48), w: clamp(tree * 0.3, 102, 170) };
  const dataX = cards.x + cards.w + clamp(tree * 0.06, 18, 40);
  const data = { x: dataX, w: margin + tree - dataX };
  const log = narrow ? { x: margin, w: dataX - margin - 6 } : { x: width - margin - aside, w: aside };
  return { narrow, margin, whole, tree, names, cards, data, log, pitch: (log.w - 12) / slots.length };
}

/** From top to bottom. `ease` goes from 0 on a stage that is only just high enough to 1 on a roomy one. */
function bandsFor(roll: Roll, width: number, ease: number) {
  const { narrow, pitch } = columnsFor(roll, width);
  const between = (tight: number, roomy: number): number => mix(tight, roomy, ease);
  const rows = Math.max(roll.lanes.length, roll.paths.length, 1);
  const size = Math.min(between(narrow ? 34 : 30, 48), pitch - 4);
  const row = between(rows > 4 ? (narrow ? 26 : 21) : rows > 2 ? 30 : 40, 62);
  const [title, counts, line] = [between(24, 36), between(24, 36), size + between(26, 32)];
  const card = size + between(60, 84);
  const tree = rows * row + counts;
  const lines = narrow ? clamp(roll.transactions.length, 1, 2) : 2;
  let y = 0;
  const band = (h: number, gap = 0): { y: number; h: number } => ({ y: (y += gap + h) - h, h });
  const program = band(between(25, 32), between(3, 10));
  const memoryTitle = band(title);
  const headings = band(between(16, 20));
  const memory = band(narrow ? tree : Math.max(tree, card - headings.h));
  const transactionTitle = narrow ? band(title) : memoryTitle;
  const transaction = narrow ? band(card) : { y: headings.y, h: headings.h + memory.h - 4 };
  const queue = band(size + 10, narrow ? 26 : between(4, 14));
  const cache = band(size + between(12, 20), narrow ? 26 : between(6, 10));
  const lineY = y;
  const journalTitle = narrow ? band(title, 24) : undefined;
  const under = narrow ? band(lines * line) : undefined;
  const homeTitle = narrow ? band(title, 4) : undefined;
  const home = band(narrow ? tree : Math.max(tree, lines * line - 22), narrow ? 0 : between(28, 36));
  const foot = narrow ? band(6) : band(title);
  const journal = under ?? { y: lineY + 8, h: foot.y - lineY - 8 };
  return {
    ...{ rows, size, row, line, program, memory, transaction, queue, cache, lineY, journal, home, height: y },
    titles: {
      memory: memoryTitle,
      transaction: transactionTitle,
      journal: journalTitle ?? foot,
      home: homeTitle ?? foot,
    },
  };
}

export const leastHeightFor = (roll: Roll, width: number): number =>
  Math.ceil(bandsFor(roll, width, 0).height);

export function floorFor(roll: Roll, { width, height }: Size): Floor {
  const [least, most] = [bandsFor(roll, width, 0).height, bandsFor(roll, width, 1).height];
  const ease = clamp((height - least) / (most - least), 0, 1);
  const bands = bandsFor(roll, width, ease);
  const { narrow, margin, whole, tree, names, cards, data, log, pitch } = columnsFor(roll, width);
  const top = Math.max(height - most, 0) * 0.4;
  const at = ({ y, h }: { y: number; h: number }, across: { x: number; w: number }): Box => ({
    ...across,
    y: y + top,
    h,
  });
  const title = (name: keyof Floor['titles'], { x, w }: { x: number; w: number }) => ({
    x,
    y: top + bands.titles[name].y + bands.titles[name].h / 2,
    room: w,
  });
  const cellPitch = Math.min(data.w / roll.blocks, bands.size + 5, bands.row - 3);
  const cellSize = cellPitch * 0.9;
  const card = (side: Side, row: number): Box =>
    at({ y: bands[side].y + row * bands.row, h: bands.row - mix(3, 8, ease) }, cards);
  const directory = (side: Side): Box => ({
    ...names,
    y: card(side, 0).y,
    h: bottom(card(side, bands.rows - 1)) - card(side, 0).y,
  });
  const slotX = (slot: Slot): number => log.x + 6 + pitch * (roll.slots.indexOf(slot) + 0.5);
  const laneX = narrow ? margin : cards.x - 8;
  const lanes = { x: laneX, w: width - margin - laneX };
  const chutePitch = Math.min(bands.size + 4, (data.x - cards.x) / 3);
  const lineCount = Math.min(
    Math.floor(bands.journal.h / bands.line + 0.01),
    Math.max(roll.transactions.length, 2),
  );
  const countSize = mix(15, 20, ease);
  return {
    ...roll,
    ...{ narrow, margin, card, directory, slotX },
    roomy: bands.row >= 46,
    size: bands.size,
    program: at(bands.program, { x: margin, w: whole }),
    titles: {
      memory: title('memory', { x: margin, w: tree }),
      home: title('home', { x: margin, w: tree }),
      transaction: title('transaction', log),
      journal: title('journal', log),
    },
    transaction: at(bands.transaction, log),
    queue: at(bands.queue, lanes),
    cache: at(bands.cache, lanes),
    lineY: bands.lineY + top,
    lines: Array.from({ length: lineCount }, (_, index) =>
      at({ y: bands.journal.y + (index + 1) * bands.line - bands.size - 9, h: bands.size + 8 }, log),
    ),
    cell(side, { inode, lane, block }) {
      const { y, h } = card(side, rowOf(roll, inode, lane));
      return { x: data.x + cellSize / 2 + block * cellPitch, y: y + h / 2, size: cellSize };
    },
    count: (side, place) => ({
      x: margin + countSize / 2 + Math.max(roll.counts.indexOf(place), 0) * (countSize + 3),
      y: bottom(directory(side)) + mix(13, 20, ease),
      size: countSize,
    }),
    chuteX: (slot) =>
      narrow
        ? slotX(slot)
        : cards.x + chutePitch * (['directory', 'inode', 'counts'].indexOf(slot) + 0.5) - 4,
  };
}
