/** The inside of an SSD: every block of a small one; of a large one the two at work, and a census of the rest. */
import { drawGlyph } from '../../../picture/draw/glyphs';
import { bottom, centre, right, type Box } from '../../../picture/draw/pen';
import { pageAmount } from '../../../picture/words/chain';
import type { DeviceScene } from '../../../picture/scene';
import { cleaningIsBlurred } from '../../../picture/words/storage-caption';
import { formatBytes, formatCount, plural } from '../../../scenario/format';
import { arrowhead, type Sheet } from '../parts';
import { cellsOf, drawBlock, drawPageName, drawStale, gridIn, progressOf, type Ftl } from './blocks';

/** The page that is being moved or programmed, on its way. */
function drawTraveller(sheet: Sheet, ftl: Ftl, cards: ReadonlyMap<number, Box>, inlet: Box): void {
  const { pen, scene } = sheet;
  const locate = (unit: number): { box: Box; index: number } | undefined => {
    const block = Math.floor(unit / ftl.block_units);
    const [card, cells] = [cards.get(block), cellsOf(sheet, ftl, block)];
    const index = Math.floor((unit % ftl.block_units) / (cells[0]?.units ?? 1));
    return card && { box: gridIn(card, cells.length)(index), index };
  };
  const [source, target] = [locate(ftl.unit), locate(ftl.to_unit)];
  if (scene.cut || ftl.ends_ns - ftl.began_ns < scene.speed * 1e8) return;
  if (ftl.phase === 'reading' && source) drawGlyph(pen, 'reading', source.box);
  const from = ftl.phase === 'copying' ? source?.box : ftl.phase === 'programming' ? inlet : undefined;
  if (!from || !target) return;
  const share = progressOf(ftl, scene.nowNs);
  const box = {
    ...target.box,
    x: from.x + (target.box.x - from.x) * share,
    y: from.y + (target.box.y - from.y) * share,
  };
  pen.line([centre(from), centre(target.box)], {
    stroke: ftl.phase === 'copying' ? 'erase' : 'writing',
    width: 1.5,
    dash: [4, 3],
  });
  pen.box(target.box, 2, { stroke: ftl.phase === 'copying' ? 'erase' : 'writing', width: 2 });
  if (ftl.phase === 'programming') {
    drawGlyph(pen, 'writing', box);
    return;
  }
  const cell = cellsOf(sheet, ftl, ftl.block)[source?.index ?? 0];
  pen.box(box, 2, { fill: 'erase', stroke: 'panel' });
  if (cell && ftl.blocks <= 16) drawPageName(sheet, cell, box, 'panel');
}

/** How many blocks are how full. Cleaning is cheap only if some are far to the left. */
function drawCensus({ pen, scene }: Sheet, ftl: Ftl, box: Box): void {
  const [free, ...tiers] = scene.view.view_flash_tier.filter(({ device }) => device === ftl.device);
  const most = Math.max(...tiers.map(({ blocks }) => blocks), 1);
  const [step, foot] = [box.w / tiers.length, bottom(box)];
  pen.text([[plural(ftl.blocks, 'block')], `, ${formatCount(free?.blocks ?? 0)} free`], box.x, box.y + 10, {
    size: 12,
    room: box.w,
  });
  tiers.forEach(({ blocks }, tier) => {
    const h = blocks && Math.max(((box.h - 22) * blocks) / most, 2);
    const bar = { x: box.x + tier * step, y: foot - h, w: step - 2, h };
    const live = (h * (tier + 0.5)) / tiers.length;
    pen.rects([bar], { fill: 'clean' });
    pen.rects([{ ...bar, y: foot - live, h: live }], { fill: 'durable' });
  });
  pen.line(
    [
      { x: box.x, y: foot },
      { x: right(box), y: foot },
    ],
    { stroke: 'outline' },
  );
  pen.text('all stale', box.x, foot + 9, { size: 12 });
  pen.text('all live', right(box), foot + 9, { size: 12, align: 'right' });
}

/** Too fast to follow: what the flash has programmed so far, for the host and for itself. */
function drawAverages({ pen }: Sheet, ftl: Ftl, box: Box): void {
  const parts = [
    ['for the host', ftl.host_pages, 'writing'],
    ['to empty blocks', ftl.copied_pages, 'erase'],
  ] as const;
  parts.forEach(([label, pages, fill], index) => {
    const y = box.y + (index * box.h) / 2;
    pen.text([[pageAmount(pages)], ` programmed ${label}`], box.x, y + 10, { room: box.w });
    pen.box(
      {
        x: box.x,
        y: y + 22,
        w: (box.w * pages) / Math.max(ftl.host_pages, ftl.copied_pages, 1),
        h: Math.min(box.h / 2 - 28, 26),
      },
      3,
      { fill },
    );
  });
}

/** Where each logical page is, if there are few enough to list. */
function mapOf({ scene, layout }: Sheet, ftl: Ftl): string | undefined {
  const cells = scene.view.view_flash_cell.filter(({ device }) => device === ftl.device);
  const entries = cells.flatMap(({ live, logical }, physical) =>
    live ? [[logical, physical] as const] : [],
  );
  if (layout.narrow || ftl.blocks > 16 || ftl.units > 14 || entries.length === 0) return undefined;
  return `page→place  ${entries
    .sort(([a], [b]) => a - b)
    .map((entry) => entry.join('→'))
    .join('  ')}`;
}

function drawKey({ pen, layout }: Sheet): void {
  const { x } = layout.threads;
  const y = layout.groundY + 39 + 3 * 19 + 4;
  drawStale(pen, { x: x + 0.5, y: y - 6.5, w: 13, h: 13 });
  pen.text('stale flash', x + 20, y);
}

export function drawSsd(sheet: Sheet, device: DeviceScene, box: Box): void {
  const { pen, scene, layout } = sheet;
  const { ftl, name } = device;
  if (!ftl) return;
  const blocks = scene.view.view_flash_block.filter((row) => row.device === ftl.device);
  const blockPages = ftl.block_units * ftl.unit_pages;
  const cellPages = Math.ceil(ftl.block_units / 64) * ftl.unit_pages;
  const scale =
    cellPages === 1
      ? (mapOf(sheet, ftl) ?? '1 square = 1 page')
      : `blocks of ${formatBytes(blockPages * 4096)}; 1 square = ${pageAmount(cellPages)}`;
  const grain = ftl.unit_pages > 1 && !layout.narrow ? `; simulated ${ftl.unit_pages} pages at a time` : '';
  const gain = ftl.host_pages > 0 ? `×${(ftl.programs / ftl.host_pages).toFixed(2)}` : '–';
  pen.box(box, 7, { stroke: sheet.touched.startsWith(`${name}.`) ? 'text' : 'outline', width: 1.5 });
  const width = pen.text([layout.narrow ? '' : 'write amplification ', [gain]], right(box) - 10, box.y + 13, {
    align: 'right',
  });
  pen.text([[name], `  ${scale}${grain}`], box.x + 10, box.y + 13, { room: box.w - width - 30 });
  if (!layout.narrow) drawKey(sheet);

  const room = { x: box.x + 10, y: box.y + 28, w: box.w - 20, h: box.h - 50 };
  const cards = new Map<number, Box>();
  if (ftl.blocks <= 16) {
    const step = Math.min(room.w / ftl.blocks, 220);
    for (const { block } of blocks)
      cards.set(block, { ...room, x: room.x + block * step, w: step - (step > 60 ? 8 : 3) });
  } else {
    const third = layout.narrow ? room.w / 2 : room.w / 3;
    const [left, middle] = [0, 1].map((place) => ({
      ...room,
      x: room.x + place * third,
      w: third - (layout.narrow ? 10 : 30),
    })) as [Box, Box];
    if (!layout.narrow) drawCensus(sheet, ftl, { ...room, x: room.x + 2 * third, w: third });
    if (cleaningIsBlurred(scene, device)) {
      drawAverages(sheet, ftl, { ...left, w: right(middle) - left.x });
      return;
    }
    for (const { block } of blocks) cards.set(block, block === ftl.current ? middle : left);
    if (blocks.length === 1)
      pen.text('No block needs cleaning.', centre(left).x, centre(left).y, { align: 'center', room: left.w });
    if (ftl.phase === 'copying' && !layout.narrow)
      arrowhead(pen, { x: middle.x - 7, y: centre(room).y }, 0, 'erase', 18);
  }
  for (const block of blocks) {
    const card = cards.get(block.block);
    if (card) drawBlock(sheet, ftl, block, card);
  }
  drawTraveller(sheet, ftl, cards, { x: right(box) - 30, y: box.y + 20, w: 20, h: 20 });
}
