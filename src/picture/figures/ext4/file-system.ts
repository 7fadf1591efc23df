/** The file system, in memory or at home: names lead to inodes, and inodes to blocks. */
import { formatBytes } from '../../../scenario/format';
import { PAGE_BYTES } from '../../../scenario/settings/types';
import type { Colour } from '../../draw/palette';
import { around, bottom, centre, right, type Box, type Point } from '../../draw/pen';
import { mix } from '../../stage/motion';
import { widthOf, type Sheet } from '../../stage/sheet';
import type { Cell } from './cells';
import { rowOf, type Floor, type Side } from './floor';
import { placeOf, type Tree, type TreeInode } from './trees';

export interface Showing {
  readonly side: Side;
  readonly tree: Tree;
  /** What it is about to become, and from 0 to 1 how far the arrows have swung there. */
  readonly next: Tree;
  readonly share: number;
  /** The paths that it has had before. */
  readonly former: ReadonlySet<string>;
  readonly faulty: readonly string[];
  /** Where the block of a file is drawn. */
  readonly cellOf: (inode: TreeInode, block: number) => Omit<Cell, 'letter'>;
}

function arrow(sheet: Sheet, from: Point, to: Point, stroke: Colour, dashed = false): void {
  const middle = (from.x + to.x) / 2;
  sheet.path(
    `M${from.x} ${from.y}C${middle} ${from.y} ${middle - 4} ${to.y} ${to.x - 6} ${to.y}H${to.x - 2}`,
    {
      stroke,
      width: stroke === 'lost' ? 2.4 : 1.6,
      dash: dashed ? [2, 4] : undefined,
    },
  );
  sheet.path(`M${to.x - 7} ${to.y - 4}l5 4l-5 4`, { stroke, width: 1.8 });
}

/** The row of the inode that a name leads to. On a disk without a journal, that inode may be free. */
function rowLedTo(floor: Floor, { names, inodes }: Tree, path: string): number | undefined {
  const number = names.find(([name]) => name === path)?.[1];
  const inode =
    inodes.find((one) => one.number === number) ?? floor.lanes.findLast((one) => one.number === number);
  return inode && rowOf(floor, inode.inode);
}

function drawNames(sheet: Sheet, floor: Floor, { side, tree, next, share, former, faulty }: Showing): void {
  const box = floor.directory(side);
  const gap = floor.card(side, 1).y - bottom(floor.card(side, 0));
  const height = (box.h + gap) / Math.max(floor.paths.length, 1);
  sheet.box(box, 8, { fill: 'panel', stroke: 'outline' });
  floor.paths.forEach((path, index) => {
    const y = box.y + (index + 0.5) * height - gap / 2;
    const [row, coming] = [rowLedTo(floor, tree, path), rowLedTo(floor, next, path)];
    if (index > 0)
      sheet.box({ ...box, x: box.x + 1, w: box.w - 2, y: y - height / 2, h: 1 }, 0, { fill: 'rule' });
    if (row !== undefined || former.has(path)) {
      const room = box.w - 12;
      const size = widthOf(path, 15, true) <= room ? 15 : 13;
      const letters = Math.floor(room / widthOf('m', size, true));
      const words = path.length > letters ? `…${path.slice(1 - letters)}` : path;
      const colour = row === undefined ? 'muted' : 'text';
      const width = sheet.text(words, { x: box.x + 7, y }, { size, mono: true, colour });
      if (row === undefined) sheet.box({ x: box.x + 5, y, w: width + 4, h: 1.3 }, 0, { fill: 'muted' });
    }
    const [from, to] = [row ?? coming, coming ?? row];
    if (from === undefined || to === undefined) return;
    const card = floor.card(side, mix(from, to, share));
    sheet.faded(mix(Number(row !== undefined), Number(coming !== undefined), share), () =>
      arrow(
        sheet,
        { x: right(box), y },
        { x: card.x, y: centre(card).y },
        faulty.includes(path) ? 'lost' : 'text',
      ),
    );
  });
}

function blocksOf({ extents, blocks, directory }: TreeInode, side: Side): string[] {
  const [first] = extents;
  if (directory) return [''];
  if (!first) return blocks > 0 && side === 'memory' ? ['no blocks yet'] : ['no blocks'];
  if (extents.some(({ unwritten }) => unwritten)) return ['blocks unwritten', 'unwritten'];
  const count = extents.reduce((total, extent) => total + extent.blocks, 0);
  const end = first.place + count - 1;
  const whole = extents.every(
    ({ place, blocks: length }) => place >= first.place && place + length - 1 <= end,
  );
  const counted = count === 1 ? '1 block' : `${count} blocks`;
  return whole ? [count === 1 ? `block ${end}` : `blocks ${first.place}–${end}`, counted] : [counted];
}

function drawCard(sheet: Sheet, floor: Floor, box: Box, inode: TreeInode, side: Side, faulty: boolean): void {
  const size = inode.directory
    ? 'directory'
    : inode.blocks === 0
      ? '0'
      : formatBytes(inode.blocks * PAGE_BYTES);
  const notes = box.h >= 35 ? blocksOf(inode, side) : [''];
  const [x, room] = [box.x + 8, box.w - 13];
  const lift = notes[0] ? Math.min(box.h * 0.21, 10) : 0;
  sheet.box(box, 8, { fill: 'panel' });
  if (faulty) sheet.box(box, 8, { fill: 'lost', alpha: 0.12 });
  sheet.box(box, 8, faulty ? { stroke: 'lost', width: 2.4 } : { stroke: 'outline' });
  const number = `#${inode.number} `;
  sheet.fitted(
    [[number, [inode.directory ? size : `size ${size}`]], [number, [size]], number],
    { x, y: centre(box).y - lift },
    { size: floor.roomy ? 15 : 13, room },
  );
  sheet.fitted([...notes, ''], { x, y: centre(box).y + lift }, { room });
}

function drawInodes(sheet: Sheet, floor: Floor, { side, tree, faulty, cellOf }: Showing): void {
  floor.lanes.forEach(({ inode: wanted, number, lane }, row) => {
    if (lane > 0) return;
    const box = floor.card(side, row);
    const inode = tree.inodes.find((one) => one.inode === wanted);
    if (!inode) {
      sheet.box(box, 8, { stroke: 'outline', alpha: 0.5 });
      const reused = tree.inodes.some((one) => one.number === number);
      if (!reused) sheet.text(`#${number} is free`, { x: box.x + 8, y: centre(box).y });
      return;
    }
    const atFault = tree.names.some(([path, led]) => led === inode.number && faulty.includes(path));
    drawCard(sheet, floor, box, inode, side, atFault);
    const blocks = Array.from({ length: inode.directory ? 0 : inode.blocks }, (_, block) => block);
    for (const used of new Set(blocks.map((block) => cellOf(inode, block).lane))) {
      const { x, y, size } = floor.cell(side, { inode: wanted, lane: used, block: 0 });
      const delayed = blocks.every((block) => !placeOf(inode, block));
      arrow(sheet, { x: right(box), y: centre(box).y }, { x: x - size / 2, y }, 'text', delayed);
    }
  });
}

export function drawFileSystem(sheet: Sheet, floor: Floor, showing: Showing): void {
  const { side } = showing;
  for (const { inode, lane } of floor.lanes)
    for (let block = 0; block < floor.blocks; block++)
      sheet.slot(floor.cell(side, { inode, lane: lane ? 1 : 0, block }));
  drawNames(sheet, floor, showing);
  drawInodes(sheet, floor, showing);
  for (const place of floor.counts)
    sheet.square(floor.count(side, place), { glyph: side === 'home' ? 'durable' : 'clean' });
  const last = floor.counts.at(-1);
  if (last === undefined) return;
  const box = around(floor.count(side, last), floor.count(side, last).size);
  const room = right(floor.card(side, 0)) + 12 - right(box) - 8;
  sheet.fitted(['bitmaps and counts', 'bitmaps', ''], { x: right(box) + 8, y: centre(box).y }, { room });
}
