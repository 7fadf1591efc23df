/** One block of an SSD: its pages, live, stale or free, and its wear. */
import { drawGlyph, drawHatch } from '../../../picture/draw/glyphs';
import { bottom, centre, right, type Box, type Pen } from '../../../picture/draw/pen';
import type { Row } from '../../../engine/abi';
import { letterOf } from '../../../picture/words/storage-caption';
import { formatCount } from '../../../scenario/format';
import { inspectable, type Sheet } from '../parts';

type Cell = Row<'view_flash_cell'>;
export type Ftl = Row<'view_ftl'>;

const HEAD = 19;

export const progressOf = ({ began_ns, ends_ns }: Ftl, nowNs: number): number =>
  Math.min((nowNs - began_ns) / Math.max(ends_ns - began_ns, 1), 1);

/** Where each of a card's cells goes. */
export function gridIn(card: Box, cells: number): (index: number) => Box {
  const face = { x: card.x + 4, y: card.y + HEAD, w: card.w - 7, h: card.h - HEAD - 3 };
  const sizeWith = (columns: number): number =>
    Math.min(face.w / columns, face.h / Math.ceil(cells / columns));
  const [columns = 1] = Array.from({ length: cells }, (_, index) => index + 1).sort(
    (a, b) => sizeWith(b) - sizeWith(a) || (cells % a) - (cells % b),
  );
  const [w, h] = [face.w / columns, face.h / Math.ceil(cells / columns)];
  return (index) => ({
    x: face.x + (index % columns) * w,
    y: face.y + Math.floor(index / columns) * h,
    w: w - 2,
    h: h - 2,
  });
}

export function drawStale(pen: Pen, box: Box): void {
  pen.box(box, 2, { fill: 'clean' });
  pen.line(
    [
      { x: box.x + 2, y: bottom(box) - 2 },
      { x: right(box) - 2, y: box.y + 2 },
    ],
    { stroke: 'outline' },
  );
}

/** "3:d", if there is room. */
export function drawPageName(
  { pen, scene }: Sheet,
  { logical, version }: Cell,
  box: Box,
  colour: 'panel' | 'muted',
): boolean {
  if (logical < 0 || logical > 999 || box.w < 17 || box.h < 13) return false;
  const letter = box.w > 30 ? letterOf(scene, logical, version) : undefined;
  pen.text([[letter ? `${logical}:${letter}` : String(logical)]], centre(box).x, centre(box).y, {
    size: box.w > 38 ? 15 : 11,
    align: 'center',
    colour,
  });
  return true;
}

function drawCell(sheet: Sheet, cell: Cell, box: Box, named: boolean): void {
  const { pen } = sheet;
  if (cell.live === cell.units) {
    pen.box(box, 2, { fill: 'durable' });
    if (!(named && drawPageName(sheet, cell, box, 'panel'))) drawGlyph(pen, 'durable', box);
    return;
  }
  if (cell.stale > 0) drawStale(pen, box);
  else pen.box(box, 2, { stroke: 'outline', alpha: 0.5 });
  if (cell.stale > 0 && named) drawPageName(sheet, cell, box, 'muted');
  const h = (box.h * cell.live) / cell.units;
  if (h > 0) pen.box({ ...box, y: bottom(box) - h, h }, 2, { fill: 'durable' });
}

export function cellsOf({ scene }: Sheet, { device }: Ftl, block: number): Cell[] {
  return scene.view.view_flash_cell.filter((cell) => cell.device === device && cell.block === block);
}

export function drawBlock(sheet: Sheet, ftl: Ftl, block: Row<'view_flash_block'>, card: Box): void {
  const { pen, scene } = sheet;
  const busy = ftl.block === block.block && !scene.cut;
  const cleaning = busy && (ftl.phase === 'erasing' || ftl.phase === 'copying');
  const filling = block.block === ftl.current && block.used === 1 && block.written < ftl.block_units;
  const role = cleaning
    ? ftl.phase === 'erasing'
      ? 'erasing'
      : 'emptying'
    : filling
      ? 'filling'
      : block.used
        ? ''
        : 'unused';
  pen.box(card, 5, {
    fill: 'panel',
    stroke: cleaning ? 'erase' : filling ? 'writing' : 'outline',
    width: cleaning || filling ? 2.5 : 1,
    dash: block.used || cleaning ? [] : [3, 3],
  });
  pen.text(
    [[`${card.w > 150 ? 'block ' : ''}${formatCount(block.block)}`], ` ${role}`],
    card.x + 6,
    card.y + 10,
    { size: 12, room: card.w - 8 },
  );
  const cells = cellsOf(sheet, ftl, block.block);
  const place = gridIn(card, cells.length);
  if (block.used) cells.forEach((cell, index) => drawCell(sheet, cell, place(index), ftl.blocks <= 16));
  if (busy && ftl.phase === 'erasing')
    drawHatch(pen, {
      x: card.x + 3,
      y: card.y + HEAD,
      w: (card.w - 6) * progressOf(ftl, scene.nowNs),
      h: card.h - HEAD - 3,
    });
  const wear = card.w > 70 ? ` erase${block.erases === 1 ? '' : 's'}` : '';
  pen.text([[formatCount(block.erases)], wear], centre(card).x, bottom(card) + 9, {
    size: 12,
    align: 'center',
  });
  inspectable(sheet, card, { kind: 'block', device: ftl.device, block: block.block });
}
