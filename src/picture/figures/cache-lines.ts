/** The CPUs' own caches, and the two sets of lines that every throttled writer needs. Each is in one at a time. */
import { formatCount } from '../../scenario/format';
import { around, type Box } from '../draw/pen';
import type { Moment } from '../stage/figure';

export const CACHE_LINES_ROOM = 50;

export function drawCacheLines({ sheet, scene, touched }: Moment, box: Box): void {
  const [lines] = scene.view.view_cache_lines;
  if (!lines) return;
  const cpus = Number(scene.run.scenario.machine.cpus);
  const pitch = Math.min(box.w / cpus, 76);
  const fetched = [formatCount(lines.fetched)] as const;
  sheet.fitted(
    [
      [fetched, ' cache lines moved between CPUs'],
      [fetched, ' cache lines moved'],
    ],
    { x: box.x, y: box.y + 10 },
    { size: 14, room: box.w },
  );
  for (let cpu = 0; cpu < cpus; cpu++) {
    const chip = { x: box.x + cpu * pitch, y: box.y + 22, w: pitch * 0.92, h: 24 };
    const held = [cpu === lines.lists_cpu && 'file list', cpu === lines.counters_cpu && 'counters'].filter(
      Boolean,
    );
    const has = held.length > 0 && !scene.cut;
    const middle = { x: chip.x + chip.w / 2, y: chip.y + chip.h / 2 };
    sheet.box(chip, 5, {
      fill: 'panel',
      stroke: has ? 'text' : 'outline',
      width: touched === 'machine.bounce_time' ? 3 : 1.5,
    });
    const words = has ? [[held.length > 1 ? 'both' : held.join()] as const] : `CPU ${cpu + 1}`;
    if (chip.w >= 60) sheet.text(words, middle, { align: 'center', room: chip.w - 4 });
    else if (has) sheet.box(around(middle, chip.w * 0.6, 8), 2, { fill: 'text' });
  }
}
