/** A page cache with so little in it that each page has a place of its own, where a clean copy stays behind. */
import { bottom, clamp, right } from '../draw/pen';
import type { CacheFigure, Production } from '../stage/figure';
import { arrive, type Pose } from '../stage/motion';
import { pageTarget } from '../stage/squares';
import type { Square } from '../stage/timetable';
import { SECONDS } from '../stage/trips';
import { drawAmount, drawVessel, headingHeight } from './vessel';

const [PLACES_LEAST, PLACES_MOST] = [12, 72];

const COLUMNS = [6, 8, 10, 12, 16];

const nameOf = ({ file, block }: Square): string => `${file}:${block}`;

/** Each page's versions, with the pages in the order in which they are first written. */
function pagesOf({ squares }: Production): Map<string, Square[]> {
  const pages = new Map<string, Square[]>();
  for (const square of squares) {
    if (square.into || square.stream.direct) continue;
    const versions = pages.get(nameOf(square)) ?? [];
    pages.set(nameOf(square), versions);
    versions.push(square);
  }
  return pages;
}

export const fitsShelf = (production: Production): boolean =>
  production.squares.every(({ exact }) => exact) && pagesOf(production).size <= PLACES_MOST;

const planShelf: CacheFigure['plan'] = (production, planned) => {
  const { narrow, run } = production;
  const pages = pagesOf(production);
  const places = new Map([...pages.keys()].map((name, index) => [name, index]));
  const count = Math.max(pages.size, PLACES_LEAST);
  const expireNs = Number(run.scenario.sysctls['vm.dirty_expire_centisecs'] ?? 0) * 1e7;
  const pitchFor = (columns: number, { w, h } = planned): number =>
    Math.min(
      (w - (narrow ? 96 : 210)) / columns,
      (h - headingHeight(production) - (narrow ? 16 : 50)) / Math.ceil(count / columns),
      68,
    );
  const best = Math.max(...COLUMNS.map((tried) => pitchFor(tried)));
  const columns = COLUMNS.find((tried) => pitchFor(tried) >= 0.75 * best) ?? 0;

  return (moment, box) => {
    const { sheet, scene, now, secondsAt } = moment;
    const pitch = pitchFor(columns, box);
    const size = pitch * 0.84;
    const rim = box.y + headingHeight(production);
    const vessel = { x: box.x, y: rim, w: columns * pitch + 12, h: bottom(box) - rim };
    const cell = (index: number): Pose => ({
      x: vessel.x + 6 + ((index % columns) + 0.5) * pitch,
      y: bottom(vessel) - 6 - (Math.floor(index / columns) + 0.5) * pitch,
      size,
    });
    const inlet = drawVessel(moment, production, vessel, box);
    for (let index = 0; index < Math.ceil(count / columns) * columns; index++) sheet.slot(cell(index));
    const kept = !scene.cut && scene.view.machine.clean_bytes + scene.level > 0;
    [...pages.values()].forEach((versions, index) => {
      const latest = versions.findLast(({ writtenNs }) => writtenNs <= scene.nowNs);
      if (!kept || !latest || latest.completedNs === Infinity) return;
      const clean = arrive(now, secondsAt(latest.completedNs), SECONDS.sink);
      sheet.faded(clean, () => sheet.square(cell(index), { glyph: 'clean' }));
      if (clean === 1) pageTarget(moment, latest, cell(index));
    });
    const beside = right(vessel) + (narrow ? 10 : 28);
    drawAmount(moment, production, { ...vessel, x: beside, w: right(box) - beside });
    sheet.place('dirty', vessel);
    return {
      size,
      inlet,
      rest: (square) => cell(places.get(nameOf(square)) ?? 0),
      look: ({ square }) =>
        expireNs > 0 && size > 26 ? { age: clamp((scene.nowNs - square.writtenNs) / expireNs, 0, 1) } : {},
    };
  };
};

export const SHELF: CacheFigure = {
  unit: () => 0,
  need: ({ narrow }) => ({ least: narrow ? 170 : 160, weight: 3 }),
  plan: planShelf,
};
