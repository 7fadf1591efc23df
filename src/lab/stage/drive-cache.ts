/** A drive's own cache. It is above the durability line, and green there if it survives a cut. */
import { drawGlyph } from '../../picture/draw/glyphs';
import { bottom, centre, right, type Box } from '../../picture/draw/pen';
import type { DeviceScene } from '../../picture/scene';
import { formatBytes } from '../../scenario/format';
import { arrowhead, callout, inspectable, type Sheet } from './parts';
import { drawFrame } from './volatile';

export function drawDriveCache(
  sheet: Sheet,
  { name, settings, cache }: DeviceScene,
  box: Box,
  medium: Box,
): void {
  const { pen, scene, layout } = sheet;
  if (!cache) return;
  const size = Number(settings.cache);
  const safe = settings.cache_mode === 'power-safe';
  const room = drawFrame(
    sheet,
    name,
    box,
    safe ? 'Power-safe cache' : 'Drive’s cache',
    `${formatBytes(cache.bytes)} of ${formatBytes(size)}`,
  );
  inspectable(sheet, box, { kind: 'device', device: cache.device });
  const count = layout.narrow ? 16 : 32;
  const step = room.w / count;
  const [held, leaving] = [cache.bytes, scene.cut ? 0 : cache.leaving_bytes].map((bytes) =>
    Math.ceil((count * bytes) / size),
  );
  for (let index = 0; index < count; index++) {
    const square = {
      x: room.x + index * step + 1,
      y: centre(room).y - step / 2 + 1,
      w: step - 2,
      h: step - 2,
    };
    if (index >= (held ?? 0)) pen.box(square, 3, { stroke: 'clean' });
    else
      drawGlyph(
        pen,
        safe ? 'durable' : scene.cut ? 'lost' : index < (leaving ?? 0) ? 'writing' : 'dirty',
        square,
      );
  }
  if (scene.cut) return;
  if (scene.blurred ? cache.recent_busy_permille > 100 : cache.leaving_bytes > 0) {
    const x = room.x + step / 2;
    pen.line(
      [
        { x, y: centre(room).y + step / 2 },
        { x, y: medium.y - 6 },
      ],
      { stroke: 'writing', width: 7, alpha: 0.5 },
    );
    arrowhead(pen, { x, y: medium.y + 5 }, Math.PI / 2, 'writing', 14);
  }
  if (cache.blocked > 0 && !scene.blurred)
    callout(
      pen,
      cache.flushing ? 'flush: done when this is empty' : 'full: writes wait for room',
      { x: right(room), y: bottom(box) },
      room.x,
      right(room),
    );
}
