/** One small file in FreeBSD's cache: its blocks in a row, an arc for each seek, and a bracket for the open cluster. */
import type { Row } from '../../engine/abi';
import { formatBytes, plural } from '../../scenario/format';
import { around, bottom, clamp, right, type Box, type Point } from '../draw/pen';
import type { CacheFigure, Moment } from '../stage/figure';
import { arrive, curveThrough, mix, type Pose } from '../stage/motion';
import { widthOf } from '../stage/sheet';
import type { Square } from '../stage/timetable';
import { SECONDS } from '../stage/trips';
import { blockRange, nameOfFile } from '../words/names';
import { drawBadge } from './thread';
import { drawCacheHeading } from './vessel';

type Vnode = Row<'view_vnode'>;

/** Between these rates, in writes a second, the marks of single writes fade away. */
const [HURRIED_FROM, HURRIED_FULL] = [4, 7];

/** News of a cluster stays for this long before a wait takes its place. */
const NEWS_S = 1;

const METADATA_SIZE = 24;

/** The arc is drawn out as the block that ends it comes in. */
function drawSeek({ sheet }: Moment, from: Point, to: Point, rise: number, share: number): void {
  const y = from.y - rise * clamp(Math.abs(to.x - from.x) / 200, 0.7, 1.3);
  const whole = curveThrough([from, { x: mix(from.x, to.x, 0.1), y }, { x: mix(from.x, to.x, 0.9), y }, to]);
  const reached = Math.max(Math.ceil(share * (whole.length - 1)), 1);
  const [before = from, after = to] = whole.slice(reached - 1);
  const part = share * (whole.length - 1) - reached + 1;
  const tip = { x: mix(before.x, after.x, part), y: mix(before.y, after.y, part) };
  sheet.circle(from, 3.5, { fill: 'text' });
  sheet.line([...whole.slice(0, reached), tip], { stroke: 'text', width: 2 });
  sheet.arrowhead(tip, Math.atan2(after.y - before.y, after.x - before.x), 'text');
}

/** `xOf` gives the left edge of a block. `growth` is how much of a neighbour has joined. */
function drawBrackets(
  { sheet, scene }: Moment,
  vnode: Vnode,
  room: Box,
  xOf: (block: number) => number,
  growth: number,
): void {
  const { cluster_first: first, cluster_blocks: blocks, forgotten_first, forgotten_blocks } = vnode;
  const { y } = room;
  let taken = [0, 0];
  const bracket = (from: number, count: number, title: string, note: string, dash?: number[]): void => {
    const [left, end] = [xOf(from) + 3, xOf(from + count) - 3];
    const width = Math.max(widthOf([[title]], 16), widthOf(note, 13));
    const x = Math.min(left, right(room) - width);
    sheet.path(`M${left} ${y}v10H${end}v-10`, { stroke: dash ? 'muted' : 'text', width: dash ? 2 : 3, dash });
    if (x > (taken[1] ?? 0) + 6 || x + width < (taken[0] ?? 0) - 6) {
      sheet.label(title, note, { x, y: y + 25 }, { size: 16 });
      taken = [x, x + width];
    }
  };
  if (blocks > 0) {
    const limit = Math.min(xOf(first + vnode.cluster_room), right(room)) - 3;
    sheet.route([
      { x: xOf(first + blocks) - 3, y: y + 10 },
      { x: limit, y: y + 10 },
    ]);
    bracket(first, blocks + growth, 'Open cluster', `${blocks} of ${plural(vnode.cluster_room, 'block')}`);
  }
  const reopened = first < forgotten_first + forgotten_blocks && forgotten_first < first + blocks;
  if (forgotten_blocks > 0 && !reopened && scene.buffers?.blocks[forgotten_first]?.dirty)
    bracket(forgotten_first, forgotten_blocks, 'Forgotten', 'never pushed', [4, 5]);
}

function newsOf({ event, closed_rule, closed_first, closed_blocks }: Vnode): string | undefined {
  const closed = blockRange(closed_first, closed_blocks);
  if (event === 'pushed') return `${closed_rule === 'cluster_full' ? 'Full' : 'A seek'}: push ${closed}`;
  if (event === 'kept') return `No push for ${closed}`;
  return event === 'forgotten' ? 'Block 0: forget the cluster' : undefined;
}

const plan: CacheFigure['plan'] = (production) => {
  const { run, squares, narrow, type, unit } = production;
  const count = run.opening.view_block.length;
  const file = run.opening.view_vnode[0]?.file ?? 0;
  const owner = nameOfFile(run, file);
  const writes = squares.filter(({ kind }) => kind === 'data');
  const nameOf = (square: Square): string => `${square.file}:${square.block}`;
  const metadata = [...new Set(squares.filter(({ kind }) => kind !== 'data').map(nameOf))];

  return (moment, box) => {
    const { sheet, scene, now, trips, blur, secondsAt } = moment;
    const { vnode, blocks = [] } = scene.buffers?.vnode?.file === file ? scene.buffers : {};
    const pitch = Math.min(box.w / count, 104, box.h - type - 122);
    const size = pitch * 0.88;
    const head = clamp((box.h - size - type - 122) * 0.6, 0, 50) + type + 72;
    const xOf = (block: number): number => box.x + block * pitch;
    const cell = (block: number): Pose => ({ x: xOf(block + 0.5), y: box.y + head + size / 2, size });
    const above = (block: number): Point => ({ x: cell(block).x, y: box.y + head - 22 });
    const strip = { x: box.x, y: box.y + head, w: count * pitch, h: size };
    const shelf = (place: number): Pose => ({
      x: right(box) - (place + 0.5) * (METADATA_SIZE + 4),
      y: box.y + METADATA_SIZE / 2,
      size: METADATA_SIZE,
    });

    const y = box.y + type / 2 + 2;
    let room = box.w - metadata.length * (METADATA_SIZE + 4) - 6;
    metadata.forEach((_, place) => sheet.slot(shelf(place)));
    if (metadata.length > 0 && room > 380)
      room -= sheet.text('its metadata', { x: box.x + room, y }, { size: 14, align: 'right' });
    const scale = `${plural(count, 'block')} of ${formatBytes(unit)}`;
    const gapX = drawCacheHeading(sheet, production, 'One file', [`in memory; ${scale}`, scale], {
      ...box,
      w: room,
    });
    for (const place of ['cache', 'dirty', 'file', 'lock'] as const)
      sheet.place(place, { ...strip, y: box.y, h: head + size });

    for (let block = 0; block < count; block++) {
      const { cached, dirty, in_flight } = blocks[block] ?? {};
      const pose = cell(block);
      if (cached && !dirty && !in_flight && !scene.cut) sheet.square(pose, { glyph: 'clean' });
      else sheet.slot(pose);
      if (dirty || in_flight)
        sheet.faded(blur, () =>
          sheet.square(pose, { glyph: scene.cut ? 'lost' : dirty ? 'dirty' : 'writing', pale: !dirty }),
        );
      if (block % Math.ceil(22 / pitch) === 0)
        sheet.text(String(block), { x: pose.x, y: strip.y - 11 }, { size: 14, align: 'center', mono: true });
      sheet.target(around(pose, size), `Page ${block} of ${owner}`, {
        inspected: { kind: 'page', file, block, owner, atNs: scene.nowNs },
      });
    }

    const rate = trips.reduce((sum, { rests }) => sum + Math.max(1 - Math.abs(rests - now), 0), 0);
    const calm = scene.cut ? 0 : Math.min((HURRIED_FULL - rate) / (HURRIED_FULL - HURRIED_FROM), 1 - blur);
    const at = writes.findLastIndex(({ writtenNs }) => secondsAt(writtenNs) - SECONDS.fall <= now);
    const [last, latest] = [writes[at - 1], writes[at]];
    const come = latest ? arrive(now, secondsAt(latest.writtenNs), SECONDS.fall) : 0;
    sheet.faded(calm, () => {
      if (last && latest && latest.block !== last.block + 1 && latest.block !== last.block)
        drawSeek(moment, above(last.block), above(latest.block), head - type - 44, come);
      if (!vnode) return;
      const joins = come < 1 && latest?.block === vnode.cluster_first + vnode.cluster_blocks;
      drawBrackets(moment, vnode, { ...box, y: bottom(strip) + 5 }, xOf, joins ? come : 0);
    });

    return {
      size,
      inlet: { x: box.x, y: box.y + type + (narrow ? 20 : 34), gapX },
      rest: (square) =>
        square.kind === 'data' ? cell(square.block) : shelf(metadata.indexOf(nameOf(square))),
      over: () =>
        sheet.faded(calm, () => {
          const [task] = scene.tasks;
          if (!vnode || !task) return;
          const waits = task.thread.state === 'waiting_lock' && vnode.wanted === 'data';
          const wanted = cell(vnode.wanted_block);
          const corner = { x: wanted.x + size * 0.36, y: wanted.y + size * 0.36 };
          if (waits) drawBadge(sheet, 'waiting-lock', corner, clamp(size * 0.4, 14, 30));
          const stale = waits && now - secondsAt(vnode.closed_ns) > NEWS_S;
          const words = stale ? `Wait for block ${vnode.wanted_block}` : newsOf(vnode);
          const about = stale ? vnode.wanted_block : vnode.closed_first + (vnode.closed_blocks - 1) / 2;
          if (words && (stale || come === 1)) sheet.tag(words, above(about), type - 2);
        }),
    };
  };
};

export const FILE_STRIP: CacheFigure = {
  unit: ({ run }) => run.opening.view_buffers[0]?.block_bytes ?? 1,
  need: ({ narrow }) => ({ least: narrow ? 174 : 190, weight: 2, most: narrow ? 200 : 310 }),
  // More of its large squares would hide the blocks that they are bound for.
  busiest: () => 13,
  plan,
};
