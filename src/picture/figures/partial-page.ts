/** The page that a write() changes only a part of. The rest has to come up from the device first. */
import { formatBytes } from '../../scenario/format';
import { counterIn } from '../../scenario/parts/measures';
import { PAGE_BYTES } from '../../scenario/settings';
import { bottom, centre, clamp, right, type Box } from '../draw/pen';
import type { TaskScene } from '../scene';
import type { Berth, Moment, Production } from '../stage/figure';
import { curveThrough, travel } from '../stage/motion';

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
  return { x: box.x + 2, y: box.y + 4, w: side, h: side };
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
    { x: right(page) + 10, y: centre(page).y - 8 },
    { size: 15, room: box.w - page.w - 14 },
  );
}

/** The read's way from the queue up to that page. A read that lasts long enough to be seen travels along it. */
export function drawRead({ sheet, scene }: Moment, task: TaskScene, box: Box, { tube, railY }: Berth): void {
  if (!isReading(task) || scene.cut || box.h < 18) return;
  const page = pageIn(box);
  const from = { x: tube.x, y: centre(tube).y, size: 22 };
  const to = { x: centre(page).x, y: bottom(page) + 4, size: 22 };
  const corner = { x: to.x, y: railY };
  const via = [{ x: tube.x - 40, y: railY }, corner, corner, corner];
  sheet.line(curveThrough([from, ...via, to]), { stroke: 'outline', width: 2, dash: [5, 6] });
  sheet.arrowhead(to, -Math.PI / 2, 'outline');
  const { live, usualNs } = task.spell;
  const share = live && usualNs > 0 ? Math.min((scene.nowNs - live.since_ns) / usualNs, 1) : 1;
  const home = { ...centre(page), y: centre(page).y + 2, size: Math.min(page.w - 12, 26) };
  const pose = travel(share, from, [{ to: home, at: 1, takes: 1, via }]);
  sheet.square(pose, { glyph: 'reading' });
}
