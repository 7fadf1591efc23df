/** A device without moving parts: its files laid end to end, turning green as they become durable. */
import { drawGlyph } from '../../picture/draw/glyphs';
import { around, bottom, centre, right, type Box } from '../../picture/draw/pen';
import type { DeviceScene } from '../../picture/scene';
import { GiB } from '../../scenario/settings';
import { pageTarget, type Sheet } from './parts';

/** The engine cuts a medium into at most this many squares. */
const SQUARES = 48;

/** Returns the face on which the squares go. A small device looks like a stick, a large one like a drive. */
function drawCase({ pen }: Sheet, { settings }: DeviceScene, box: Box): Box {
  const stick = Number(settings.capacity) <= 256 * GiB;
  const plug = stick ? box.h * 0.52 : 10;
  const body = { ...box, w: box.w - plug };
  const middle = centre(box).y;
  pen.box({ x: right(body) - 2, y: middle - box.h * 0.3, w: plug + 2, h: box.h * 0.6 }, 2, {
    fill: 'clean',
    stroke: 'outline',
    width: 1.3,
  });
  pen.shape(
    (context) =>
      context.roundRect(body.x, body.y, body.w, body.h, stick ? [box.h * 0.42, 3, 3, box.h * 0.42] : 6),
    { fill: 'panel', stroke: 'outline', width: 1.5 },
  );
  if (stick) {
    for (const side of [-1, 1])
      pen.box(around({ x: right(body) + plug / 2, y: middle + side * box.h * 0.13 }, box.h * 0.13), 0, {
        fill: 'outline',
      });
    pen.circle({ x: body.x + box.h * 0.26, y: middle }, box.h * 0.075, { stroke: 'outline', width: 1.3 });
  } else {
    for (const x of [body.x + 7, right(body) - 7])
      for (const y of [body.y + 7, bottom(body) - 7]) pen.circle({ x, y }, 1.8, { fill: 'outline' });
  }
  const inset = stick ? box.h * 0.48 : 15;
  return { x: body.x + inset, y: body.y + 5, w: body.w - inset - (stick ? 8 : 15), h: body.h - 10 };
}

export function drawDrive(sheet: Sheet, device: DeviceScene, box: Box): void {
  const { pen, scene } = sheet;
  const face = drawCase(sheet, device, box);
  const bins = scene.view.view_medium.filter((bin) => bin.device === device.row.device);
  // A few blocks that are all there will ever be are drawn large.
  const few =
    bins.length > 0 && bins.length <= 16 && scene.run.scenario.tasks.every(({ size }) => size !== 0);
  const squares = few ? bins.length : SQUARES;
  const rows = few ? 1 : face.w > 8.5 * face.h ? 2 : 3;
  const columns = squares / rows;
  const step = Math.min(face.w / columns, face.h / rows, 44);
  const corner = { x: centre(face).x - (columns * step) / 2, y: centre(face).y - (rows * step) / 2 };
  for (let index = 0; index < squares; index++) {
    const bin = bins[index];
    const square = {
      x: corner.x + Math.floor(index / rows) * step + 1,
      y: corner.y + (index % rows) * step + 1,
      w: step - 2,
      h: step - 2,
    };
    if (bin) pageTarget(sheet, square, bin);
    if (bin && bin.durable_bytes === bin.bytes && !(few && scene.blurred && device.writing)) {
      drawGlyph(pen, 'durable', square);
      continue;
    }
    if (bin && bin.stale_bytes + (few ? bin.durable_bytes : 0) > 0) drawGlyph(pen, 'stale', square);
    const arriving =
      !(few && scene.blurred) && bin !== undefined && bin.in_flight_bytes > 0 && device.writing && !scene.cut;
    pen.box(square, 2.5, {
      stroke: arriving ? 'writing' : bin ? 'outline' : 'clean',
      width: arriving ? 2 : 1,
    });
    if (bin && bin.durable_bytes > 0 && bin.durable_bytes < bin.bytes) {
      const h = (square.h * bin.durable_bytes) / bin.bytes;
      pen.box({ ...square, y: bottom(square) - h, h }, 2, { fill: 'durable' });
    }
  }
}
