/** The page cache, as a tank that unsaved data fills from the bottom. */
import { GLYPHS, drawSign, type Glyph } from '../../picture/draw/glyphs';
import { bottom, centre, clamp, right, type Box, type Pen } from '../../picture/draw/pen';
import { stamp } from '../../picture/draw/sprites';
import { formatBytes } from '../../scenario/format';
import { PAGE_BYTES } from '../../scenario/settings';
import { heading, initialOf, pageTarget, type Sheet } from './parts';

/** Data that is a minute old is drawn at full strength, and new data this pale. */
const PALEST = 0.66;
const AGE_STEPS = 4;

const lowerPart = (box: Box, share: number): Box => {
  const h = clamp(box.h * share, 3, box.h);
  return { ...box, y: bottom(box) - h, h };
};

/** The top row fills from the left, where the writers are. */
function placeOf({ scene, scale }: Sheet, index: number): Box {
  const { columns } = scale;
  const inTopRows = index >= Math.floor(scene.view.view_bin.length / columns) * columns && index >= columns;
  return scale.square(inTopRows ? index - (index % columns) + columns - 1 - (index % columns) : index);
}

function drawRest(sheet: Sheet): void {
  const { pen, scene, scale } = sheet;
  const whole = scene.view.view_bin.filter((bin) => bin.bytes === scale.binBytes).length;
  const rest = Array.from({ length: Math.max(scale.squares - whole, 0) }, (_, index) =>
    placeOf(sheet, whole + index),
  );
  const clean = scene.cut ? 0 : Math.round(scene.view.machine.clean_bytes / scale.binBytes);
  stamp(pen, 'cached', rest.slice(0, clean), (inner, box) =>
    inner.box(box, 3, { fill: 'clean', alpha: 0.55 }),
  );
  stamp(pen, 'free', rest.slice(clean), (inner, { w, h }) =>
    inner.box({ x: 0.5, y: 0.5, w: w - 1, h: h - 1 }, 3, { stroke: 'clean', alpha: 0.8 }),
  );
}

function drawUnsaved(sheet: Sheet): void {
  const { pen, scene, scale } = sheet;
  const bins = scene.view.view_bin.map((bin, index) => {
    const box = placeOf(sheet, index);
    const glyph: Glyph = scene.cut ? 'lost' : bin.in_flight_bytes > bin.bytes / 2 ? 'writing' : 'dirty';
    const age = clamp(
      Math.floor(Math.log(1 + (scene.nowNs - bin.since_ns) / 1e9) / Math.log(4)),
      0,
      AGE_STEPS - 1,
    );
    const alpha = glyph === 'dirty' ? PALEST + ((1 - PALEST) * age) / (AGE_STEPS - 1) : 1;
    return { bin, box, glyph, alpha, look: `${glyph} ${alpha}`, whole: bin.bytes === scale.binBytes };
  });
  const draw =
    ({ glyph, alpha }: (typeof bins)[number]) =>
    (inner: Pen, box: Box) => {
      inner.box(box, 3, { fill: GLYPHS[glyph].colour, alpha });
      if (box.h > 7) drawSign(inner, glyph, box);
    };
  for (const [look, example] of new Map(bins.map((item) => [item.look, item]))) {
    stamp(
      pen,
      look,
      bins.filter((item) => item.whole && item.look === look).map(({ box }) => box),
      draw(example),
    );
  }
  for (const item of bins) {
    pageTarget(sheet, item.box, item.bin);
    if (!item.whole) draw(item)(pen, lowerPart(item.box, item.bin.bytes / scale.binBytes));
    if (item.glyph === 'dirty' && item.bin.in_flight_bytes > 0)
      pen.box(lowerPart(item.box, item.bin.in_flight_bytes / scale.binBytes), 2, { fill: 'writing' });
  }
}

/** The first square of each task but the followed one gets that task's letter, however little it has there. */
function drawOwners(sheet: Sheet): void {
  const { pen, scene } = sheet;
  for (const task of scene.tasks.slice(1, 4)) {
    const index = scene.view.view_bin.findIndex(
      (bin) => bin.task === task.totals.task || bin.rarest_task === task.totals.task,
    );
    const bin = scene.view.view_bin[index];
    // Data that comes and goes within a blink would only flicker.
    if (!bin || (scene.blurred && bin.task !== task.totals.task)) continue;
    const box = placeOf(sheet, index);
    pen.box(box, 3, { fill: 'panel', stroke: 'text', width: 1.5 });
    pen.text([[initialOf(task.name)]], centre(box).x, centre(box).y, { size: 10, align: 'center' });
  }
}

export function drawTank(sheet: Sheet): void {
  const { pen, scene, layout, scale } = sheet;
  const { tank } = layout;
  const note = `1 square = ${scale.binBytes === PAGE_BYTES ? '1 page of ' : ''}${formatBytes(scale.binBytes)}`;
  const whole = `; the lowest ${formatBytes(Math.min(scale.bytes, scene.view.machine.memory_bytes))} of ${formatBytes(scene.view.machine.memory_bytes)} is shown`;
  const title = scene.marks.limit === undefined ? 'In transit' : 'Page cache';
  heading(
    sheet,
    2,
    title,
    layout.narrow || scene.revealed ? note : note + whole,
    { x: tank.x, y: layout.narrow ? 16 : 22 },
    layout.width - tank.x - 8,
  );
  const corners = [
    { x: tank.x, y: tank.y },
    { x: tank.x, y: bottom(tank) },
    { x: right(tank), y: bottom(tank) },
    { x: right(tank), y: tank.y },
  ];
  pen.line(corners, { fill: 'panel' }, 7);
  pen.line(corners, { stroke: 'outline', width: sheet.touched === 'machine.dirtyable' ? 3 : 1.5 }, 7);
  // Squares come in rows, so the exact level is marked on the tank's walls.
  const top = Math.max(scale.y(scene.level), tank.y);
  pen.rects(
    [tank.x - 2, right(tank) - 2].map((x) => ({ x, y: top, w: 4, h: Math.max(scale.y(0) - 3 - top, 0) })),
    { fill: scene.cut ? 'lost' : 'dirty' },
  );
  drawRest(sheet);
  drawUnsaved(sheet);
  drawOwners(sheet);
}

/** The number sits on what it measures: in the pile if there is room, and else just above it. It covers whole squares. */
export function drawLevelLabel({ pen, scene, layout, scale }: Sheet): void {
  const size = layout.narrow ? 13 : 17;
  const amount = scene.cut ? Math.min(scene.view.machine.lost_bytes, scene.level) : scene.level;
  const text = `${amount === 0 ? 'Nothing' : formatBytes(amount)} ${scene.cut ? 'lost' : 'unsaved'}${scene.view.machine.lost_bytes > scene.level ? ' here' : ''}`;
  const { columns } = scale;
  const square = scale.square(0);
  const tall = Math.ceil((size * 1.25) / square.h);
  const margin = Math.max(
    Math.floor(
      (columns -
        (pen.measure(
          [[scene.view.view_drive_cache.length > 0 ? '888 MiB unsaved here' : '888 MiB unsaved']],
          size,
        ) +
          size) /
          (square.w + 2)) /
        2,
    ),
    0,
  );
  const filledRows = scene.level / scale.binBytes / columns;
  // Large squares are there to be counted, so none is covered.
  const cleanRows =
    scene.level > 0 || scene.cut ? 0 : scene.view.machine.clean_bytes / scale.binBytes / columns;
  const clear = [filledRows + cleanRows, filledRows]
    .map(Math.ceil)
    .find((rows) => square.h > 21 && rows + tall <= scale.squares / columns);
  const row = clear ?? (filledRows > 3 + tall ? 2 : Math.ceil(filledRows) + 1);
  const [low, high] = [
    scale.square(row * columns + margin),
    scale.square((row + tall) * columns - 1 - margin),
  ];
  const box = { x: high.x - 1, y: high.y - 1, w: right(low) - high.x + 2, h: bottom(low) - high.y + 2 };
  pen.box(box, 3, { fill: scene.cut ? 'text' : 'panel' });
  pen.text([[text]], centre(box).x, centre(box).y, {
    size,
    align: 'center',
    colour: scene.cut ? 'page' : 'text',
  });
}
