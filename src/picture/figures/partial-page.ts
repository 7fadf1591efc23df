/** The page that a write() changes only a part of. The rest has to come up from the device first. */
import { formatBytes } from '../../scenario/format';
import { counterIn } from '../../scenario/parts/measures';
import { PAGE_BYTES } from '../../scenario/settings';
import { bottom, centre, clamp, right, type Box } from '../draw/pen';
import type { TaskScene } from '../scene';
import type { Berth, Moment, Production } from '../stage/figure';
import { curveThrough } from '../stage/motion';

export function readsBeforeWriting({ run: { scenario, report }, focus }: Production): boolean {
  const task = scenario.tasks[focus];
  return (
    Boolean(counterIn(report, 'partial_page_reads')) &&
    task?.type !== 'read' &&
    Number(task?.write_size ?? task?.block ?? 0) % PAGE_BYTES !== 0
  );
}

const pageIn = (box: Box): Box => {
  const side = clamp(box.h - 8, 18, 44);
  return { x: right(box) - side - 2, y: box.y + 4, w: side, h: side };
};

const isReading = ({ spell }: TaskScene): boolean => spell.work === 'partial_write';

export function drawPartialPage({ sheet, scene }: Moment, task: TaskScene, box: Box): void {
  const page = pageIn(box);
  const bytes = Number(task.settings.write_size ?? task.settings.block) % PAGE_BYTES;
  const missing = isReading(task) && !scene.cut;
  sheet.box(page, 5, {
    fill: missing ? 'panel' : 'clean',
    stroke: missing ? 'waiting' : 'outline',
    width: 2,
    dash: missing ? [3, 4] : undefined,
  });
  sheet.box({ ...page, h: Math.max((page.h * bytes) / PAGE_BYTES, 4) }, 2, { fill: 'dirty' });
  sheet.label(
    `${formatBytes(bytes)} of a page`,
    missing ? 'the rest is read first' : 'the rest must be in memory',
    { x: page.x - 10, y: centre(page).y - 8 },
    { size: 15, align: 'right', room: box.w - page.w - 14 },
  );
}

/** The way from the queue up to that page. A read that lasts long enough to be seen is at its start. */
export function drawRead({ sheet, scene }: Moment, task: TaskScene, box: Box, { tube, railY }: Berth): void {
  if (!isReading(task) || scene.cut || box.h < 18) return;
  const page = pageIn(box);
  const from = { x: tube.x + 14, y: centre(tube).y };
  const to = { x: centre(page).x, y: bottom(page) + 4 };
  const bend = [to.x + 30, to.x].map((x) => ({ x, y: railY }));
  sheet.line(
    [
      from,
      { x: tube.x - 30, y: railY },
      ...curveThrough([...bend, { ...to, y: Math.max(railY - 30, to.y) }]),
      to,
    ],
    { stroke: 'outline', width: 2, dash: [5, 6] },
  );
  sheet.arrowhead(to, -Math.PI / 2, 'outline');
  const at = task.spell.live ? from : { ...centre(page), y: centre(page).y + 2 };
  sheet.square({ ...at, size: clamp(page.w - 12, 12, 24) }, { glyph: 'reading' });
}
