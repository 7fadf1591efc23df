/** Devices with a part in memory, which is drawn above the durability line: raw flash, and a RAM disk. */
import { drawHatch } from '../../picture/draw/glyphs';
import type { Colour } from '../../picture/draw/palette';
import { bottom, centre, right, type Box, type Pen } from '../../picture/draw/pen';
import type { Row } from '../../engine/abi';
import type { DeviceScene } from '../../picture/scene';
import { formatBytes, formatCount } from '../../scenario/format';
import { arrowhead, inspectable, type Sheet } from './parts';

type Sector = Row<'view_sector'>;

/** A sector's mask has a bit for each of these. */
const PARTS = 32;

function drawParts(pen: Pen, face: Box, mask: number, set: Colour, rows: number): void {
  const [w, h] = [face.w / (PARTS / rows), face.h / rows];
  const parts = Array.from({ length: PARTS }, (_, part) => ({
    x: face.x + Math.floor(part / rows) * w,
    y: face.y + (part % rows) * h,
    w: w - 1,
    h: h - 1,
  }));
  const isSet = (part: number): boolean => ((mask >>> part) & 1) === 1;
  pen.rects(
    parts.filter((_, part) => !isSet(part)),
    { fill: 'clean', alpha: 0.7 },
  );
  pen.rects(
    parts.filter((_, part) => isSet(part)),
    { fill: set },
  );
}

/** The frame of the part in memory, with its name. Returns the room that is left. */
export function drawFrame(
  { pen, layout, touched }: Sheet,
  name: string,
  box: Box,
  title: string,
  note: string,
): Box {
  pen.box(box, 7, {
    fill: 'panel',
    stroke: touched.startsWith(`${name}.`) ? 'text' : 'outline',
    width: touched.startsWith(`${name}.`) ? 2.5 : 1.3,
  });
  const width = layout.narrow ? 56 : 132;
  if (layout.narrow)
    title
      .split(' ')
      .forEach((word, line) => pen.text([[word]], box.x + 7, centre(box).y - 7 + line * 14, { size: 12 }));
  else pen.text([[title]], box.x + 12, centre(box).y - 9, { size: 14 });
  if (!layout.narrow) pen.text(note, box.x + 12, centre(box).y + 10, { size: 12, room: width - 14 });
  return { x: box.x + width, y: box.y + 4, w: box.w - width - 4, h: box.h - 8 };
}

function drawSlots(
  sheet: Sheet,
  { name, settings, sectors, flash }: DeviceScene,
  box: Box,
): number | undefined {
  const { pen, scene } = sheet;
  const slots = Number(settings.cache_slots);
  const room = drawFrame(
    sheet,
    name,
    box,
    'Sector cache',
    `${slots} × ${formatBytes(Number(settings.sector_size))}, in turn`,
  );
  const step = Math.min(room.w / slots, 190);
  for (let slot = 0; slot < slots; slot++) {
    const card = { ...room, x: room.x + slot * step, w: step - 4 };
    const sector = sectors.find((other) => other.slot === slot);
    const leaving = slot === 0 && flash?.phase !== 'idle' && !scene.cut;
    pen.box(card, 4, { stroke: leaving ? 'writing' : sector ? 'outline' : 'clean', width: leaving ? 2 : 1 });
    if (!sector) continue;
    const what = sector.written_mask === 0 ? 'only read' : sector.kind;
    const same = sector.written_mask !== 0 && !sector.changed && card.w > 140 ? ', same bytes' : '';
    pen.text(
      card.w > 110
        ? [[String(sector.sector)], ` ${what}${same}`]
        : [[card.w > 60 ? what : String(sector.sector)]],
      card.x + 6,
      card.y + 9,
      { size: 11.5, room: card.w - 8 },
    );
    drawParts(
      pen,
      { x: card.x + 6, y: card.y + 18, w: card.w - 11, h: card.h - 21 },
      sector.written_mask,
      scene.cut ? 'lost' : leaving ? 'writing' : 'dirty',
      2,
    );
  }
  return flash?.phase === 'idle' || scene.cut ? undefined : room.x + step / 2;
}

/** A stroke for each erase, as many as fit. */
function drawWear(pen: Pen, erases: number, x: number, y: number, room: number): void {
  const width = pen.text(erases > 0 ? [[formatCount(erases)]] : '0', x, y, { size: 12 }) + 5;
  const step = Math.max(Math.min((room - width) / Math.max(erases, 1), 4), 1.5);
  const strokes = Array.from({ length: Math.min(erases, Math.floor((room - width) / step)) }, (_, index) => ({
    x: x + width + index * step,
    y: y - 5,
    w: step * 0.6,
    h: 10,
  }));
  pen.rects(strokes, { fill: 'erase' });
}

function drawSector({ pen, scene }: Sheet, { flash }: DeviceScene, sector: Sector, card: Box): void {
  const busy = flash?.sector === sector.sector ? flash : undefined;
  const face = { x: card.x + 5, y: card.y + 19, w: card.w - 9, h: card.h - 22 };
  pen.box(card, 4, { fill: 'panel', stroke: busy ? 'erase' : 'outline', width: busy ? 2.5 : 1 });
  pen.text(
    [[String(sector.sector)], ` ${busy && !scene.cut ? busy.phase : sector.kind}`],
    card.x + 6,
    card.y + 10,
    { size: 11.5, room: card.w - 8 },
  );
  drawParts(pen, face, sector.stored_mask, 'durable', 4);
  const spared = sector.erases === 0 && sector.stored_mask !== 0 && !busy && card.w > 90;
  if (spared) pen.text('(same bytes)', card.x + 13, bottom(card) + 10, { size: 11.5 });
  drawWear(pen, sector.erases, card.x + 2, bottom(card) + 10, card.w - 4);
  if (!busy) return;
  const done = { ...face, w: (face.w * busy.done_permille) / 1000 };
  if (busy.phase === 'erasing') {
    drawHatch(pen, done);
  } else {
    pen.rects([face], { fill: 'panel' });
    pen.rects([done], { fill: 'writing' });
  }
  pen.line(
    [
      { x: right(done), y: face.y - 2 },
      { x: right(done), y: bottom(face) + 1 },
    ],
    { stroke: busy.phase === 'erasing' ? 'erase' : 'writing', width: 2.5 },
  );
}

export function drawRawFlash(sheet: Sheet, device: DeviceScene, cache: Box, box: Box): void {
  const { pen, layout } = sheet;
  const outletX = drawSlots(sheet, device, cache);
  const left = layout.narrow ? box.x : box.x + 96;
  const count = Math.min(Math.floor((right(box) - left) / (layout.narrow ? 78 : 104)), 8);
  const step = (right(box) - left) / count;
  // The one being flushed, then the most worn, then those written last.
  const written = device.sectors.filter((sector) => sector.slot < 0 || sector.written_mask !== 0);
  const distinct = written.filter(
    (sector, index) => written.findIndex((other) => other.sector === sector.sector) === index,
  );
  const weight = (sector: Sector): number =>
    sector.sector === device.flash?.sector ? Infinity : sector.erases * 2 + Number(sector.kind !== 'data');
  const shown = distinct
    .sort((a, b) => weight(b) - weight(a) || b.sector - a.sector)
    .slice(0, count)
    .sort((a, b) => a.sector - b.sector);
  for (let index = 0; index < count; index++) {
    const card = { x: left + index * step, y: box.y + 3, w: step - 6, h: box.h - 23 };
    const sector = shown[index];
    if (sector) inspectable(sheet, card, { kind: 'block', device: device.row.device, block: sector.sector });
    if (sector) drawSector(sheet, device, sector, card);
    else pen.box(card, 4, { stroke: 'outline', alpha: 0.35 });
    if (outletX === undefined || sector?.sector !== device.flash?.sector) continue;
    const [x, y] = [centre(card).x, layout.groundY + 6];
    pen.line(
      [
        { x: outletX, y: bottom(cache) - 4 },
        { x: outletX, y },
        { x, y },
      ],
      { stroke: 'writing', width: 5, alpha: 0.5 },
    );
    arrowhead(pen, { x, y: card.y + 2 }, Math.PI / 2, 'writing', 12);
  }
  const at = layout.narrow
    ? { x: layout.threads.x, align: 'left' as const }
    : { x: left - 10, align: 'right' as const };
  pen.text([[device.name]], at.x, box.y + 25, { align: at.align, room: layout.narrow ? 52 : 90 });
  pen.text('sectors', at.x, box.y + 41, { size: 12, align: at.align });
  pen.text(layout.narrow ? 'erases' : 'erases so far', at.x, bottom(box) - 10, { size: 12, align: at.align });
}

export function drawRamDisk(sheet: Sheet, { name, row }: DeviceScene, memory: Box, ground: Box): void {
  const { pen, scene } = sheet;
  const room = drawFrame(sheet, name, memory, 'RAM disk', `holds ${formatBytes(row.volatile_bytes)}`);
  const total = Math.max(
    scene.view.view_file.reduce(
      (bytes, file) => bytes + (file.device === row.device && file.at_risk_bytes > 0 ? file.span_bytes : 0),
      0,
    ),
    row.volatile_bytes,
    1,
  );
  const mask = 2 ** Math.ceil((PARTS * row.volatile_bytes) / total) - 1;
  drawParts(
    pen,
    { x: room.x + 4, y: room.y + room.h * 0.2, w: room.w - 8, h: room.h * 0.6 },
    mask,
    scene.cut ? 'lost' : 'dirty',
    1,
  );
  pen.text('A RAM disk has no medium, so nothing ever gets here.', centre(ground).x, centre(ground).y, {
    align: 'center',
    room: ground.w,
  });
}
