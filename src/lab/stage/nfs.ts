/** An NFS server: unstable pages in its memory, above the line, and the COMMIT that takes them to its disk. */
import { drawGlyph } from '../../picture/draw/glyphs';
import { bottom, centre, right, type Box } from '../../picture/draw/pen';
import type { DeviceScene } from '../../picture/scene';
import { formatBytes, formatNs, formatRate, plural } from '../../scenario/format';
import { drawDrive } from './drive';
import { arrowhead, type Sheet } from './parts';
import { drawFrame } from './volatile';

export function drawServer(sheet: Sheet, device: DeviceScene, memory: Box, ground: Box): void {
  const { pen, scene, layout } = sheet;
  const { name, settings, commit } = device;
  if (!commit) return;
  const room = drawFrame(
    sheet,
    name,
    memory,
    'Server’s memory',
    `${formatBytes(commit.unstable_bytes)} unstable`,
  );
  const batchBytes = Number(settings.commit_size);
  const cards = Math.floor(room.w / (layout.narrow ? 52 : 64));
  const batches = Math.ceil((commit.unstable_bytes - commit.bytes) / batchBytes);
  const first = { ...room, w: room.w * 0.42 };
  const done = commit.bytes > 0 ? (scene.nowNs - commit.began_ns) / (commit.ends_ns - commit.began_ns) : 0;
  const glyph = scene.cut ? 'lost' : 'writing';
  pen.box({ ...first, w: first.w * done }, 4, { fill: glyph, alpha: 0.3 });
  pen.box(first, 4, { stroke: commit.bytes > 0 ? glyph : 'clean', width: 2 });
  const middle = centre(first).y;
  const style = { size: layout.narrow ? 10 : 12, room: first.w - 10 };
  const spacing = layout.narrow ? 5.5 : 8;
  if (commit.bytes > 0) {
    pen.text([[`COMMIT ${formatBytes(commit.bytes)}`]], first.x + 8, middle - spacing, style);
    pen.text(
      scene.cut
        ? 'never answered'
        : `${layout.narrow ? '' : 'all freed '}in ${formatNs(commit.ends_ns - scene.nowNs)}`,
      first.x + 8,
      middle + spacing,
      style,
    );
  } else {
    pen.text('no COMMIT', first.x + 8, middle, style);
  }

  // The batches that wait for their turn.
  const places = Math.max(Math.floor(cards * 0.58), 1);
  const step = (room.w - first.w - 6) / places;
  for (let index = 0; index < places; index++) {
    const card = { x: right(first) + 6 + index * step, y: room.y + 3, w: step - 4, h: room.h - 6 };
    const share = Math.min((commit.unstable_bytes - commit.bytes) / batchBytes - index, 1);
    if (index === places - 1 && batches > places)
      pen.text([[`+ ${batches - index}`]], centre(card).x, middle, { align: 'center' });
    else if (share === 1) drawGlyph(pen, glyph, card);
    else if (share > 0) pen.box({ ...card, w: card.w * share }, 3, { fill: glyph });
    pen.box(card, 4, { stroke: share > 0 ? 'outline' : 'clean' });
  }

  const disk = {
    ...ground,
    x: Math.max(memory.x, ground.x),
    w: Math.min(ground.w - 10, 560),
    y: ground.y + 3,
    h: ground.h - 28,
  };
  drawDrive(sheet, device, disk);
  if (commit.bytes > 0 && !scene.cut) {
    const { x } = centre(first);
    pen.line(
      [
        { x, y: bottom(first) },
        { x, y: disk.y - 6 },
      ],
      { stroke: 'writing', width: 8, alpha: 0.5 },
    );
    arrowhead(pen, { x, y: disk.y + 5 }, Math.PI / 2, 'writing', 15);
  }
  pen.text(
    [[`${name}’s disk`], ` ${formatRate(Number(settings.rate))}, ${plural(commit.commits, 'COMMIT')} so far`],
    centre(disk).x,
    bottom(disk) + 14,
    { align: 'center', room: ground.w },
  );
}
