/** RAID 0: a small drive for each member, filled as far as it is busy. */
import { drawGlyph } from '../../picture/draw/glyphs';
import { around, bottom, centre, type Box } from '../../picture/draw/pen';
import type { DeviceScene } from '../../picture/scene';
import type { Sheet } from './parts';

export function drawRaid({ pen, scene }: Sheet, { members }: DeviceScene, box: Box): void {
  pen.box(box, 6, { fill: 'panel', stroke: 'outline', width: 1.5 });
  const step = Math.min((box.w - 12) / members.length, 90);
  const left = centre(box).x - (step * members.length) / 2;
  members.forEach(({ pieces, op, recent_busy_permille }, index) => {
    const body = { x: left + index * step + 2, y: box.y + 6, w: step - 4, h: box.h - 12 };
    const h = scene.cut ? 0 : (body.h * recent_busy_permille) / 1000;
    pen.box({ ...body, y: bottom(body) - h, h }, 3, { fill: 'writing', alpha: 0.22 });
    pen.box(body, 3, { stroke: 'outline' });
    if (body.w < 14 || scene.cut) return;
    const lamp = around({ x: centre(body).x, y: body.y + body.h * 0.32 }, Math.min(body.w - 6, 16));
    const working = scene.blurred ? recent_busy_permille > 500 : pieces > 0;
    if (working) drawGlyph(pen, op === 'read' ? 'reading' : 'writing', lamp);
    else pen.box(lamp, 3, { stroke: 'clean' });
    if (body.w > 28)
      pen.text(`${Math.round(recent_busy_permille / 10)}%`, centre(body).x, bottom(body) - 10, {
        size: 11,
        align: 'center',
      });
  });
}
