/** The inside of an SSD: every block of a small one; of a large one the two at work, and a census of the rest. */
import type { Row } from '../../engine/abi';
import { formatBytes, formatCount, plural } from '../../scenario/format';
import { PAGE_BYTES } from '../../scenario/settings';
import { around, bottom, centre, clamp, right, type Box } from '../draw/pen';
import type { DeviceScene, Scene } from '../scene';
import type { DeviceFigure, Moment, Production } from '../stage/figure';
import { mix, travel, type Pose } from '../stage/motion';
import { DIES_HIGH, drawDies } from './dies';
import { FOOT, HEAD, STEP_SEEN_S, cardIn, drawPage, type Card } from './flash-block';
import { drawTally, drawWipe } from './wear';

type Ftl = Row<'view_ftl'>;
type Namer = (scene: Scene, logical: number, version: number) => string | undefined;

/** The engine describes every block of a drive that has no more, each in at most so many cells. */
const [BLOCKS_SHOWN, CELLS_MOST] = [16, 64];

/** Single blocks that fill sooner than this are not drawn. */
const BLOCK_SEEN_S = 0.7;

const unitsInCell = (ftl: Ftl): number => Math.ceil(ftl.block_units / CELLS_MOST);
const cellsOf = (ftl: Ftl): number => Math.ceil(ftl.block_units / unitsInCell(ftl));

/** How far the step under way has got, if it lasts long enough to be seen. */
function progressOf({ began_ns, ends_ns, phase }: Ftl, { scene }: Moment): number | undefined {
  if (phase === 'idle' || scene.cut || ends_ns - began_ns < scene.speed * STEP_SEEN_S * 1e9) return undefined;
  return clamp((scene.nowNs - began_ns) / (ends_ns - began_ns), 0, 1);
}

function roleOf(
  ftl: Ftl,
  block: Row<'view_flash_block'>,
  dies: readonly Row<'view_die'>[],
): [words: string, colour: 'erase' | 'writing' | 'outline'] {
  const onItsDie = dies.some((die) => die.device === ftl.device && die.block === block.block);
  if (onItsDie || (ftl.block === block.block && ftl.phase === 'erasing')) return ['being erased', 'erase'];
  if (ftl.block === block.block && ftl.phase === 'copying') return ['being emptied', 'erase'];
  if (!block.used) return ['unused', 'outline'];
  return block.block === ftl.current && block.written < ftl.block_units
    ? ['being filled', 'writing']
    : ['', 'outline'];
}

function drawBlock(
  moment: Moment,
  { type }: Production,
  ftl: Ftl,
  block: Row<'view_flash_block'>,
  { face, cell }: Card,
  room: number,
  nameOf: Namer,
): void {
  const { sheet, scene } = moment;
  const [role, stroke] = scene.cut ? ['', 'outline' as const] : roleOf(ftl, block, scene.view.view_die);
  const progress = ftl.block === block.block ? progressOf(ftl, moment) : undefined;
  const number = formatCount(block.block);
  sheet.box(face, 10, {
    stroke,
    width: stroke === 'outline' ? 1.5 : 3,
    dash: block.used || role !== 'unused' ? undefined : [4, 5],
  });
  const brief = role
    .replace('being ', '')
    .replace(/ied$/, 'ying')
    .replace(/(?<!unus)ed$/, 'ing');
  const names = [
    [[`Block ${number}`], `  ${role}`],
    [[number], `  ${brief}`],
    [[`Block ${number}`]],
    [[number]],
  ] as const;
  sheet.fitted(names, { x: face.x, y: face.y - HEAD / 2 }, { size: type - 2, room });
  scene.view.view_flash_cell
    .filter((row) => row.device === ftl.device && row.block === block.block)
    .forEach(({ live, stale, units, logical, version }, index) => {
      const letter = nameOf(scene, logical, version);
      const named = logical >= 0 && ftl.blocks <= BLOCKS_SHOWN;
      const names = [...(letter ? [`${logical}:${letter}`] : []), String(logical)];
      drawPage(
        sheet,
        cell(index),
        block.used ? live / units : 0,
        block.used === 1 && stale > 0,
        named ? names : [],
      );
    });
  const erasing = ftl.phase === 'erasing' && progress !== undefined;
  if (erasing) drawWipe(sheet, { x: face.x + 2, y: face.y + 2, w: face.w - 4, h: face.h - 4 }, progress);
  // The engine counts an erase when it begins, and the stroke is made as it ends.
  const wear = erasing ? block.erases - 1 + clamp(5 * progress - 4, 0, 0.99) : block.erases;
  drawTally(sheet, Math.max(wear, 0), { x: face.x, y: bottom(face) + FOOT / 2 + 2 }, type - 3, room);
  sheet.target(face, `Flash block ${number}`, {
    inspected: { kind: 'block', device: ftl.device, block: block.block },
  });
  if (role !== '' || block.block === 0) sheet.place('flash-block', face);
}

/** Live pages on their way out of a block, and the pages of a whole block that is read or written back. */
function drawStep(moment: Moment, ftl: Ftl, poseOf: (unit: number) => Pose | undefined): void {
  const { sheet } = moment;
  const progress = progressOf(ftl, moment);
  if (progress === undefined) return;
  for (let index = 0; index < ftl.count; index += unitsInCell(ftl)) {
    const [from, to] = [poseOf(ftl.unit + index), poseOf(ftl.to_unit + index)];
    const reached = index < progress * ftl.count;
    if (ftl.phase === 'reading' && from && reached) sheet.square(from, { glyph: 'reading' });
    if (ftl.phase === 'programming' && to && reached && ftl.count === ftl.block_units)
      sheet.square(to, { glyph: 'writing' });
    if (ftl.phase !== 'copying' || !from || !to) continue;
    const pose = travel(progress, from, [
      { to, at: 1, takes: 1, via: [{ x: mix(from.x, to.x, 0.5), y: Math.min(from.y, to.y) - to.size }] },
    ]);
    sheet.box(around(from, from.size + 2), 3, { fill: 'panel' });
    drawPage(sheet, from, 0, true);
    sheet.box(around(pose, pose.size + 7), pose.size * 0.26, { fill: 'panel', stroke: 'erase', width: 3 });
    sheet.square(pose, { glyph: 'durable' });
  }
}

/** Blocks come and go too fast to be followed, so each card stands for all those so far. */
function drawTypical(
  { sheet }: Moment,
  { type }: Production,
  ftl: Ftl,
  cleaned: Card,
  filled: Card,
  room: number,
): void {
  const cells = cellsOf(ftl);
  const moved = ftl.copied_pages / Math.max(ftl.programs, 1);
  const percent = `${Math.round(100 * moved)}%`;
  const words = [
    [
      cleaned,
      ['A typical block that is cleaned', 'Cleaned'],
      moved > 0 ? [`${percent} of it is still live`, `${percent} live`] : ['none has live pages', ''],
    ],
    [
      filled,
      ['What the flash is filled with', 'Filled'],
      moved > 0 ? [`${percent} is old data, moved`, `${percent} moved`] : ['only new data', ''],
    ],
  ] as const;
  for (const [{ face }, titles, notes] of words) {
    sheet.box(face, 10, { stroke: 'outline', width: 1.5 });
    sheet.fitted(
      titles.map((title) => [[title]]),
      { x: face.x, y: face.y - HEAD / 2 },
      { size: type - 2, room },
    );
    sheet.fitted(
      notes,
      { x: face.x, y: bottom(face) + FOOT / 2 + 2 },
      { size: type - 3, room, colour: 'text' },
    );
  }
  for (let index = 0; index < cells; index++) {
    const old = index < Math.round(moved * cells);
    drawPage(sheet, cleaned.cell(index), Number(old), true);
    sheet.square(filled.cell(index), { glyph: old ? 'erase' : 'durable', alpha: ftl.programs > 0 ? 1 : 0.1 });
  }
  const tip = { x: filled.face.x - 6, y: centre(filled.face).y };
  if (moved === 0 || tip.x - right(cleaned.face) < 18) return;
  sheet.line([{ x: right(cleaned.face) + 6, y: tip.y }, tip], { stroke: 'erase', width: 2 });
  sheet.arrowhead(tip, 0, 'erase');
}

/** How many blocks are how full. Cleaning is cheap only if some are far to the left. */
function drawCensus({ sheet, scene }: Moment, { type }: Production, ftl: Ftl, box: Box): void {
  const [free, ...tiers] = scene.view.view_flash_tier.filter(({ device }) => device === ftl.device);
  const most = Math.max(...tiers.map(({ blocks }) => blocks), 1);
  const [step, foot] = [box.w / tiers.length, bottom(box) - FOOT];
  const all = [`All ${plural(ftl.blocks, 'block')}`] as const;
  sheet.fitted(
    [[all, `  ${formatCount(free?.blocks ?? 0)} free`], [all]],
    { x: box.x, y: box.y + HEAD / 2 },
    { size: type - 2, room: box.w },
  );
  tiers.forEach(({ blocks }, tier) => {
    const h = blocks && Math.max(((foot - box.y - HEAD - 6) * blocks) / most, 2);
    const bar = { x: box.x + tier * step, y: foot - h, w: step - 2, h };
    const live = (h * (tier + 0.5)) / tiers.length;
    sheet.box(bar, 2, { fill: 'clean' });
    sheet.box({ ...bar, y: foot - live, h: live }, 2, { fill: 'durable' });
  });
  sheet.line(
    [
      { x: box.x, y: foot },
      { x: right(box), y: foot },
    ],
    { stroke: 'outline' },
  );
  sheet.text('all stale', { x: box.x, y: foot + FOOT / 2 + 2 });
  sheet.text('all live', { x: right(box), y: foot + FOOT / 2 + 2 }, { align: 'right' });
}

/** Returns the room inside it. */
function drawChip(moment: Moment, { type }: Production, device: DeviceScene, ftl: Ftl, box: Box): Box {
  const { sheet, touched } = moment;
  const { title, note } = moment.deviceLabel(device);
  const touches = touched.startsWith(`${device.settings.name}.`);
  sheet.box(box, 12, { fill: 'panel', stroke: touches ? 'text' : 'outline', width: touches ? 3 : 2 });
  sheet.target(box, `Device ${device.name}`, { inspected: { kind: 'device', device: ftl.device } });
  sheet.place('device', box);
  const gain = [ftl.host_pages > 0 ? `×${(ftl.programs / ftl.host_pages).toFixed(2)}` : '–'] as const;
  const at = { x: right(box) - 12, y: box.y + 16 };
  const width = sheet.fitted([['write amplification ', gain], ['writes ', gain], [gain]], at, {
    size: type - 2,
    align: 'right',
    room: box.w * 0.45,
  });
  const cellBytes = unitsInCell(ftl) * ftl.unit_pages * PAGE_BYTES;
  const scale = `1 square here = ${cellBytes === PAGE_BYTES ? '1 page' : formatBytes(cellBytes)}`;
  sheet.heading(title, [`${note}; ${scale}`, note], { ...at, x: box.x + 12 }, type, box.w - width - 36);
  const inside = { x: box.x + 12, y: box.y + 32, w: box.w - 24, h: box.h - 36 };
  if (Number(device.settings.dies) === 1) return inside;
  drawDies(moment, type, ftl, { ...inside, h: DIES_HIGH });
  return { ...inside, y: inside.y + DIES_HIGH, h: inside.h - DIES_HIGH };
}

/** Equal places in as many rows as make the pages largest. */
function placesIn(room: Box, count: number, cells: number): Box[] {
  const laidOut = (rows: number): Box[] => {
    const columns = Math.ceil(count / rows);
    const [w, h] = [room.w / columns, room.h / rows];
    return Array.from({ length: count }, (_, at) => ({
      x: room.x + (at % columns) * w + 3,
      y: room.y + Math.floor(at / columns) * h,
      w: w - 6,
      h,
    }));
  };
  const sizeIn = ([place = room]: Box[]): number => cardIn(place, cells).cell(0).size;
  return [2, 3]
    .map(laidOut)
    .reduce((best, tried) => (sizeIn(tried) > 1.15 * sizeIn(best) ? tried : best), laidOut(1));
}

/** `nameOf` gives the character that a page holds, if that is known. */
export const ssdFigure = (nameOf: Namer): DeviceFigure => ({
  need: ({ narrow }) => ({
    volatile: false,
    unstable: false,
    above: 0,
    below: { least: narrow ? 230 : 190, weight: 4, most: 400 },
  }),
  plan:
    (production) =>
    (moment, device, { below }) => {
      const { sheet, scene } = moment;
      const { ftl, row } = device;
      if (!ftl) return { medium: () => ({ ...centre(below), size: 0 }) };
      const room = drawChip(moment, production, device, ftl, below);
      const blocks = scene.view.view_flash_block.filter((block) => block.device === ftl.device);
      const cells = cellsOf(ftl);
      const cards = new Map<number, Card>();
      const poseOf = (unit: number): Pose | undefined =>
        cards
          .get(Math.floor(unit / ftl.block_units))
          ?.cell(Math.floor((unit % ftl.block_units) / unitsInCell(ftl)));
      const show = (block: Row<'view_flash_block'>, place: Box): void => {
        const card = cardIn(place, cells);
        cards.set(block.block, card);
        drawBlock(moment, production, ftl, block, card, right(place) - card.face.x, nameOf);
      };
      const over = (): void => drawStep(moment, ftl, poseOf);
      if (ftl.blocks <= BLOCKS_SHOWN) {
        const places = placesIn(room, blocks.length, cells);
        blocks.forEach((block, at) => show(block, places[at] ?? room));
        return { over, medium: ({ place }) => poseOf(place) ?? { ...centre(room), size: 0 } };
      }

      const census = room.w > 600 ? room.w * 0.28 : 0;
      const w = (room.w - census) / 2 - (census ? 24 : 6);
      const [left, middle] = [
        { ...room, w },
        { ...room, x: room.x + (room.w - census) / 2, w },
      ];
      const filled = cardIn(middle, cells);
      if (census) drawCensus(moment, production, ftl, { ...room, x: right(room) - census, w: census });
      const blockS = (ftl.block_units * ftl.unit_pages * PAGE_BYTES) / row.rate_bytes_s;
      if (blockS < scene.speed * BLOCK_SEEN_S)
        drawTypical(moment, production, ftl, cardIn(left, cells), filled, right(middle) - filled.face.x);
      else {
        for (const block of blocks) show(block, block.block === ftl.current ? middle : left);
        if (blocks.length === 1)
          sheet.fitted(['No block needs cleaning yet.', 'None to clean'], centre(left), {
            size: 14,
            align: 'center',
            room: w,
          });
      }
      return { over, medium: () => ({ ...centre(filled.face), size: Math.min(filled.cell(0).size, 7) }) };
    },
});
