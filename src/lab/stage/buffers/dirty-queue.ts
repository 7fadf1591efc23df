/** The dirty queue, oldest first: who holds its files' locks, and bufdaemon's cursor with what it skipped. */
import { drawGlyph, drawSign } from '../../../picture/draw/glyphs';
import { around, bottom, centre, right, type Box, type Pen, type Point } from '../../../picture/draw/pen';
import { stamp } from '../../../picture/draw/sprites';
import type { Row } from '../../../engine/abi';
import { KIND_NAMES } from '../../../picture/words/buffer-phrases';
import { threadName } from '../../../picture/words/phrases';
import type { BufferScene } from '../../../picture/scene';
import { formatBytes, formatCount, plural } from '../../../scenario/format';
import { MARKS } from '../marks';
import { KIND_LETTERS, callout, heading, inspectable, pageTarget, type Sheet } from '../parts';

/** The engine cuts the queue into at most this many cells. */
const CELLS = 150;

/** Where the tethers from threads end. */
export interface QueueAnchors {
  readonly lock?: { readonly owner: number; readonly at: Point };
  readonly cursor?: Point;
}

function gridIn(frame: Box): (index: number) => Box {
  const inner = { x: frame.x + 8, y: frame.y + 13, w: frame.w - 16, h: frame.h - 19 };
  const columns = [50, 38, 30, 25, 19].reduce((best, next) => {
    const side = (count: number): number => Math.min(inner.w / count, inner.h / Math.ceil(CELLS / count));
    return side(next) > side(best) ? next : best;
  });
  const [w, h] = [inner.w / columns, inner.h / Math.ceil(CELLS / columns)];
  return (index) =>
    around(
      { x: inner.x + ((index % columns) + 0.5) * w, y: inner.y + (Math.floor(index / columns) + 0.5) * h },
      Math.min(w, h) - 3,
    );
}

function drawSkipped(pen: Pen, box: Box, skip: Row<'view_buffer'>['skip']): void {
  pen.box({ x: box.x + 0.5, y: box.y + 0.5, w: box.w - 1, h: box.h - 1 }, 3, {
    fill: 'panel',
    stroke: 'dirty',
  });
  pen.box(box, 3, { fill: 'dirty', alpha: 0.16 });
  drawSign(
    pen,
    skip === 'vnode_locked' ? 'waiting-lock' : 'waiting-io',
    around(centre(box), box.w * 1.3),
    'waiting',
  );
}

function drawCells(sheet: Sheet, { queue }: BufferScene, place: (index: number) => Box): void {
  const { pen, scene } = sheet;
  queue.forEach((cell, index) => pageTarget(sheet, place(index), cell));
  const boxes = (test: (cell: Row<'view_buffer'>) => boolean): Box[] =>
    queue.flatMap((cell, index) => (test(cell) ? [place(index)] : []));
  const free = Array.from({ length: Math.max(CELLS - queue.length, 0) }, (_, index) =>
    place(queue.length + index),
  );
  stamp(pen, 'no buffer', free, (inner, box) => inner.circle(centre(box), 1.2, { fill: 'clean' }));
  const glyph = scene.cut ? 'lost' : 'dirty';
  stamp(
    pen,
    `buffer ${glyph}`,
    boxes(({ skip }) => scene.cut || skip === 'none'),
    (inner, box) => drawGlyph(inner, glyph, box),
  );
  if (scene.cut) return;
  for (const reason of ['vnode_locked', 'buffer_locked'] as const)
    stamp(
      pen,
      reason,
      boxes(({ skip }) => skip === reason),
      (inner, box) => drawSkipped(inner, box, reason),
    );
  queue.forEach(({ kind, skip }, index) => {
    const letter = KIND_LETTERS[kind];
    if (!letter) return;
    const box = place(index);
    pen.box(box, 3, { fill: skip === 'none' ? 'dirty' : 'panel', stroke: 'text', width: 1.5 });
    pen.text([[letter]], centre(box).x, centre(box).y, {
      size: Math.min(box.h - 2, 12),
      align: 'center',
      colour: skip === 'none' ? 'panel' : 'text',
    });
  });
}

/** A tick after the cell at which the count reaches each threshold. */
function drawThresholds(
  { pen, scene, touched }: Sheet,
  { row }: BufferScene,
  place: (index: number) => Box,
): void {
  for (const { mark, bytes } of scene.view.view_mark) {
    const cell = Math.round(bytes / row.block_bytes / row.each);
    if (cell < 1 || cell > CELLS || mark === 'wake') continue;
    const box = place(cell - 1);
    const x = right(box) + 1.5;
    const lit = MARKS[mark].governedBy?.test(touched);
    pen.line(
      [
        { x, y: box.y - 2 },
        { x, y: bottom(box) + 2 },
      ],
      { stroke: 'text', width: lit ? 4 : 1.5 },
    );
    // The name fits only where no buffer is.
    const first = x - place(0).x < 60;
    if (cell >= scene.view.view_buffer.length + 4 || lit)
      pen.text(MARKS[mark].name.toLowerCase(), first ? x + 4 : x - 4, centre(box).y, {
        size: 11,
        align: first ? 'left' : 'right',
        colour: lit ? 'text' : 'muted',
      });
  }
}

function drawCursor(
  sheet: Sheet,
  { row, queue }: BufferScene,
  place: (index: number) => Box,
): Point | undefined {
  const { pen, scene, layout } = sheet;
  const index = Math.min(Math.floor(row.cursor / row.each), queue.length - 1);
  const cell = queue[index];
  if (row.cursor < 0 || !cell || scene.blurred || scene.cut) return undefined;
  const box = place(index);
  const at = centre(box);
  pen.box(around(at, box.w + 7), 5, { stroke: 'text', width: 2.5 });
  const locked = cell.vnode_owner >= 0 && threadName(scene, cell.vnode_owner) !== 'bufdaemon';
  const text = locked
    ? 'vnode locked: skip it'
    : `${cell.kind === 'data' ? 'unlocked' : KIND_NAMES[cell.kind]}: write it`;
  const side = at.x < centre(layout.tank).x ? 1 : -1;
  callout(
    pen,
    text,
    { x: at.x + side * (box.w / 2 + 18 + pen.measure([[text]]) / 2), y: at.y },
    layout.tank.x,
    right(layout.tank),
  );
  return { x: at.x, y: bottom(box) + 2 };
}

function drawLock(sheet: Sheet, { vnode }: BufferScene): QueueAnchors['lock'] {
  const { pen, scene, layout } = sheet;
  const { tank } = layout;
  const owner = scene.cut ? -1 : (vnode?.owner ?? -1);
  pen.box(tank, 10, { fill: 'panel' });
  pen.box(tank, 10, owner < 0 ? { stroke: 'outline', width: 1.3 } : { stroke: 'waiting', width: 1.6 });
  if (owner < 0) return undefined;
  pen.box(tank, 10, { fill: 'waiting', alpha: 0.06 });
  const text = `${threadName(scene, owner)} holds the file’s vnode lock`;
  const tag = { x: tank.x + 16, y: tank.y - 10, w: pen.measure([[text]], 12) + 36, h: 20 };
  pen.box(tag, 10, { fill: 'waiting' });
  inspectable(sheet, tag, { kind: 'lock', lock: 'vnode_lock' });
  drawSign(pen, 'waiting-lock', { x: tag.x + 3, y: tag.y - 1, w: 22, h: 22 });
  pen.text([[text]], tag.x + 25, tank.y, { size: 12, colour: 'panel' });
  return { owner, at: { x: tag.x, y: tank.y } };
}

export function drawDirtyQueue(sheet: Sheet, buffers: BufferScene): QueueAnchors {
  const { pen, layout } = sheet;
  const { tank, narrow } = layout;
  const { row } = buffers;
  const scale = row.each > 1 ? `; 1 square = ${row.each}` : '';
  const note = narrow
    ? plural(row.dirty, 'buffer')
    : `${plural(row.dirty, 'buffer')} of ${formatBytes(row.block_bytes)}, oldest first`;
  heading(
    sheet,
    2,
    'Dirty queue',
    note + scale,
    { x: tank.x, y: narrow ? tank.y - 22 : 22 },
    layout.width - tank.x,
  );
  const lock = drawLock(sheet, buffers);
  const place = gridIn(tank);
  drawCells(sheet, buffers, place);
  drawThresholds(sheet, buffers, place);
  const tally =
    row.passes === 0
      ? 'No scan yet.'
      : `${row.cursor < 0 ? 'Last scan' : 'This scan'}: ${formatCount(row.skipped)} skipped, ${formatCount(row.flushed)} written.`;
  pen.text(
    [[tally], narrow ? '' : '  S is the superblock, B the bitmap, i an index block.'],
    tank.x,
    bottom(tank) + 12,
    { size: narrow ? 12 : 13, room: tank.w + 20 },
  );
  return { lock, cursor: drawCursor(sheet, buffers, place) };
}
