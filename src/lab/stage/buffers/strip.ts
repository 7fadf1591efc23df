/** One file, block by block: the seek that hops over it, and the clusters that form under it. */
import { drawGlyph, drawSign, type Glyph } from '../../../picture/draw/glyphs';
import {
  around,
  bottom,
  centre,
  clamp,
  right,
  type Box,
  type Paint,
  type Point,
} from '../../../picture/draw/pen';
import type { Row } from '../../../engine/abi';
import { blockRange } from '../../../picture/words/buffer-phrases';
import type { BufferScene, Scene } from '../../../picture/scene';
import { formatBytes, formatCount, plural } from '../../../scenario/format';
import { arrowhead, callout, heading, pageTarget, type Sheet } from '../parts';

type Vnode = Row<'view_vnode'>;

interface Strip extends Sheet {
  readonly box: Box;
  readonly step: number;
  /** It is the main thing on the stage, and has room for words. */
  readonly large: boolean;
  /** Where a block begins, kept within the strip. */
  readonly x: (block: number) => number;
}

function glyphOf(
  { dirty, in_flight, cached, durable_version }: Row<'view_block'>,
  cut: boolean,
): Glyph | undefined {
  if (dirty || in_flight) return cut ? 'lost' : in_flight ? 'writing' : 'dirty';
  return (cached && !cut) || durable_version > 0 ? 'clean' : undefined;
}

/** A block that goes round and round faster than the eye is drawn as both of its states. */
function isSpinning({ blurred }: Scene, vnode: Vnode, block: Row<'view_block'>): boolean {
  return blurred && vnode.seek_from >= 0 && block.durable_version > 2;
}

function drawBlocks({ pen, scene, box, step, x, large }: Strip, { blocks }: BufferScene, vnode: Vnode): void {
  const gap = step > 12 ? Math.min(step * 0.14, 10) : step > 4 ? 1 : 0;
  for (const block of blocks) {
    const cell = { ...box, x: x(block.block) + gap / 2, w: step - gap };
    const glyph = glyphOf(block, scene.cut);
    if (isSpinning(scene, vnode, block)) {
      const radius = Math.min(cell.w, cell.h) * 0.2;
      pen.box(cell, radius, { fill: 'dirty' });
      pen.clipped({ ...cell, y: centre(cell).y }, () => pen.box(cell, radius, { fill: 'writing' }));
      drawSign(pen, 'dirty', { ...cell, h: cell.h / 2 });
      if (step > 44)
        pen.text([[`${formatCount(block.durable_version - 1)}×`]], centre(cell).x, cell.y + cell.h * 0.75, {
          size: 12,
          align: 'center',
          colour: 'panel',
        });
    } else if (step > 12) {
      if (glyph) drawGlyph(pen, glyph, cell);
      else pen.box(cell, 3, { stroke: 'clean' });
    } else {
      const left = Math.round(cell.x);
      pen.rects([{ ...cell, x: left, w: Math.round(right(cell)) - left }], {
        fill: glyph === 'dirty' || glyph === 'writing' || glyph === 'lost' ? glyph : 'clean',
        alpha: glyph ? 1 : 0.3,
      });
    }
    if (large && step > 24)
      pen.text(String(block.block), centre(cell).x, box.y - 9, { size: 12, align: 'center', colour: 'text' });
  }
}

function bracket({ pen, box, x }: Strip, first: number, count: number, paint: Paint): void {
  const [left, end, y] = [x(first) + 1, x(first + count) - 1, bottom(box) + 4];
  if (end > left - 2)
    pen.line(
      [
        { x: left, y },
        { x: left, y: y + 7 },
        { x: end, y: y + 7 },
        { x: end, y },
      ],
      paint,
    );
}

/** What the words on the open cluster need of the line above a small strip. */
const CLUSTER_WORDS_PX = 250;

function words(
  { pen, box, large, layout }: Strip,
  title: string,
  note: string,
  middle: number,
  line = 0,
): void {
  if (!large) {
    pen.text([[title], ` ${note}`], right(box), box.y - 12, { size: 12, align: 'right' });
    return;
  }
  const two = !layout.narrow;
  const text = two ? [[title] as const] : [[title] as const, ` ${note}`];
  const half = Math.max(pen.measure(text, 12), two ? pen.measure(note, 12) : 0) / 2;
  const at = {
    x: clamp(middle, box.x + half, right(box) - half),
    y: bottom(box) + 21 + line * (two ? 30 : 15),
  };
  pen.text(text, at.x, at.y, { size: 12, align: 'center' });
  if (two) pen.text(note, at.x, at.y + 14, { size: 12, align: 'center' });
}

function drawFunnel({ pen, box }: Strip, left: number, end: number, into: Box): void {
  const waist = (bottom(box) + into.y) / 2;
  pen.shape(
    (context) => {
      context.moveTo(left + 4, bottom(box));
      context.bezierCurveTo(left + 4, waist, into.x, waist, into.x, into.y);
      context.lineTo(right(into), into.y);
      context.bezierCurveTo(right(into), waist, end - 4, waist, end - 4, bottom(box));
    },
    { fill: 'writing', alpha: 0.16 },
  );
}

/** Too fast to follow: all blocks that keep being pushed feed the queue, and a forgotten one stands out. */
function drawStream(strip: Strip, vnode: Vnode, { blocks }: BufferScene): void {
  const { pen, scene, layout, x } = strip;
  const mouth = layout.routes[0]?.path[0];
  const spinning = blocks.filter((block) => isSpinning(scene, vnode, block));
  if (!mouth || spinning.length === 0) return;
  const throat = around({ x: mouth.x - 50, y: mouth.y }, 16, 10);
  for (const { block } of spinning) drawFunnel(strip, x(block), x(block + 1), throat);
  pen.line([{ x: throat.x, y: mouth.y }, mouth], { stroke: 'writing', width: 10, alpha: 0.28 });
  if (vnode.forgotten_blocks === 0 || spinning.some(({ block }) => block === vnode.forgotten_first)) return;
  bracket(strip, vnode.forgotten_first, vnode.forgotten_blocks, {
    stroke: 'muted',
    width: 1.6,
    dash: [4, 3],
  });
  words(
    strip,
    'Forgotten',
    'every round',
    (x(vnode.forgotten_first) + x(vnode.forgotten_first + vnode.forgotten_blocks)) / 2,
  );
}

/** The cluster that was pushed last, while its request lives: its blocks close up into one bar, bound for the queue. */
function drawPush(strip: Strip, vnode: Vnode): void {
  const { pen, scene, layout, box, x, large } = strip;
  const request = scene.devices[0]?.requests.findLast(
    ({ op, file, first_block }) =>
      op === 'write' && file === vnode.file && first_block === vnode.closed_first,
  );
  const mouth = layout.routes[0]?.path[0];
  if (
    vnode.closed_how !== 'pushed' ||
    !mouth ||
    (!request &&
      !scene.buffers?.blocks.some(({ block, in_flight }) => block === vnode.closed_first && in_flight))
  )
    return;
  const [left, end] = [x(vnode.closed_first), x(vnode.closed_first + vnode.closed_blocks)];
  const queue = layout.routes[0]?.queue;
  if (!large) {
    const y = bottom(box) + 17;
    const x = (queue?.x ?? 0) - 14;
    if (!layout.narrow)
      pen.line(
        [
          { x: (left + end) / 2, y: bottom(box) },
          { x: (left + end) / 2, y },
          { x, y },
          { x, y: mouth.y },
        ],
        { stroke: 'writing', width: 4, alpha: 0.35 },
        5,
      );
    return;
  }
  const bar = around(
    { x: clamp((left + end) / 2, box.x + 90, mouth.x - 70), y: mouth.y },
    Math.min(vnode.closed_blocks, 6) * 20 + 4,
    22,
  );
  drawFunnel(strip, left, end, bar);
  pen.line([centre(bar), mouth], { stroke: 'writing', width: 10, alpha: 0.28 });
  pen.box(bar, 4, { fill: 'writing' });
  for (let x = bar.x + 2; x < right(bar) - 10; x += 20) drawSign(pen, 'writing', { ...bar, x, w: 20 });
  if (!layout.narrow)
    pen.text(
      [['Pushed'], ` ${blockRange(vnode.closed_first, vnode.closed_blocks)}, as one request`],
      centre(bar).x,
      bottom(bar) + 13,
      { size: 12, align: 'center' },
    );
}

function drawClusters(strip: Strip, vnode: Vnode, { blocks }: BufferScene): void {
  const { pen, box, x, large } = strip;
  const { cluster_first: first, cluster_blocks: count, forgotten_first, forgotten_blocks } = vnode;
  const open = (x(first) + x(first + count)) / 2;
  drawPush(strip, vnode);
  if (count > 0) {
    // A daemon, the guard or fsync() may send its blocks out. The kernel's record of it stays.
    const sent = blocks.some(({ block, dirty }) => block === first && !dirty);
    bracket(strip, first, count, sent ? { stroke: 'outline', width: 1.2 } : { stroke: 'text', width: 2.2 });
    const [from, to, y] = [x(first + count), x(first + vnode.cluster_room), bottom(box) + 11];
    if (to - from > 10 && !sent)
      pen.line(
        [
          { x: from, y },
          { x: Math.min(to, from + (large ? 46 : 400)), y },
        ],
        { stroke: 'text', dash: [2, 3] },
      );
    words(
      strip,
      'Open cluster',
      sent
        ? 'on record, but sent out already'
        : `${formatCount(count)} of up to ${plural(vnode.cluster_room, 'block')}`,
      open,
    );
  }
  const stillDirty = blocks.some(({ block, dirty }) => dirty && block === forgotten_first);
  if (forgotten_blocks === 0 || !stillDirty || (count > 0 && forgotten_first === first)) return;
  const middle = (x(forgotten_first) + x(forgotten_first + forgotten_blocks)) / 2;
  bracket(strip, forgotten_first, forgotten_blocks, { stroke: 'muted', width: 1.6, dash: [4, 3] });
  if (large)
    words(
      strip,
      'Forgotten',
      'still dirty',
      middle,
      Math.abs(middle - open) < (strip.layout.narrow ? 400 : 86) ? 1 : 0,
    );
}

function drawSeek({ pen, box, x, step, large }: Strip, { seek_from, seek_to }: Vnode): void {
  if (seek_from < 0 || seek_from === seek_to) return;
  const y = box.y - (large && step > 24 ? 19 : 3);
  const [from, to]: [Point, Point] = [
    { x: x(seek_from) + step / 2, y },
    { x: x(seek_to) + step / 2, y },
  ];
  const top = y - (large ? 44 : 16);
  pen.shape(
    (context) => {
      context.moveTo(from.x, from.y);
      context.bezierCurveTo(from.x, top, to.x, top, to.x, to.y - 5);
    },
    { stroke: 'text', width: 1.8 },
  );
  pen.circle(from, 3, { fill: 'text' });
  arrowhead(pen, { x: to.x, y: y + 2 }, Math.PI / 2, 'text', 9);
  if (large)
    callout(pen, `seek to block ${seek_to}`, { x: (from.x + to.x) / 2, y: y - 35 }, box.x, right(box));
}

export function drawStrip(sheet: Sheet, buffers: BufferScene): void {
  const { pen, scene, layout } = sheet;
  const { vnode, blocks, row } = buffers;
  const [first] = blocks;
  if (!layout.strip || !vnode || !first) return;
  const large = layout.tank.h === 0;
  const step = Math.min(layout.strip.w / blocks.length, 96);
  const box = { ...layout.strip, w: step * blocks.length, h: Math.min(layout.strip.h, Math.max(step, 26)) };
  const strip: Strip = {
    ...sheet,
    box,
    step,
    large,
    x: (block) => box.x + clamp(block - first.block, 0, blocks.length) * step,
  };
  const shown = `${blockRange(first.block, blocks.length)}, of ${formatBytes(row.block_bytes)} each`;
  if (large)
    heading(
      sheet,
      2,
      'One file in memory',
      shown,
      { x: box.x, y: layout.narrow ? 68 : 22 },
      layout.width - box.x,
    );
  else if (!layout.narrow)
    pen.text([['The file'], `  ${shown}`], box.x, box.y - 12, { size: 12, room: box.w - CLUSTER_WORDS_PX });
  for (const { block } of blocks)
    pageTarget(sheet, { ...box, x: strip.x(block), w: step }, { file: vnode.file, block });
  drawBlocks(strip, buffers, vnode);
  if (large) drawStream(strip, vnode, buffers);
  if (
    scene.cut ||
    (scene.blurred &&
      (vnode.seek_from >= 0 ||
        vnode.cluster_room * row.block_bytes < (scene.tasks[0]?.bytesPerSecond ?? 0) * scene.speed * 0.3))
  )
    return;
  drawClusters(strip, vnode, buffers);
  drawSeek(strip, vnode);
}
