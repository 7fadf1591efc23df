/**
 * All the memory of a cgroup or of the machine, as a bar: programs, then unsaved data, then clean copies. When it is
 * full, the clean ones are pushed off its end, as fast as reclaim drops them. With none left, a task waits.
 */
import { formatBytes } from '../../scenario/format';
import type { Colour } from '../draw/palette';
import { centre, right, type Box } from '../draw/pen';
import type { Scene } from '../scene';
import type { Moment } from '../stage/figure';
import { drawBadge } from './thread';

export const MEMORY_BAR_HEIGHT = 54;

const [BAR_HEIGHT, CELL] = [16, 14];

/** A bar that is fuller than this share is kept from overflowing by reclaim. */
const FULL = 0.985;

interface Memory {
  readonly titles: readonly string[];
  readonly setting: string;
  /** The whole of it, what is taken of that, and of what is taken, what is not cached data. */
  readonly most: number;
  readonly taken: number;
  readonly heap: number;
  readonly dirty_bytes: number;
  readonly writeback_bytes: number;
  readonly clean_bytes: number;
  readonly reclaimed_bytes: number;
  readonly waiter?: string;
}

function memoryOf({ run, view, tasks }: Scene, group: number): Memory {
  const row = view.view_group[group - 1];
  const name = run.scenario.groups?.[group - 1]?.name ?? '';
  const waiter = (rule: string): string | undefined =>
    tasks.find(({ spell, thread }) => spell.rule === rule && (group === 0 || thread.group === group))?.name;
  if (row)
    return {
      ...row,
      titles: [`Memory of ${name}`, 'Its memory', 'Memory'],
      setting: `${name}.memory_max`,
      most: row.max_bytes || Number(run.scenario.machine.dirtyable),
      taken: row.charged_bytes,
      heap: row.heap_bytes,
      waiter: waiter('group_full'),
    };
  const { heap_bytes = 0, reclaimed_bytes = 0 } = view.view_memory[0] ?? {};
  const { dirty_bytes, writeback_bytes, clean_bytes } = view.machine;
  return {
    ...view.machine,
    titles: ['The machine’s memory', 'Memory'],
    setting: 'machine.dirtyable',
    most: Number(run.scenario.machine.dirtyable),
    taken: heap_bytes + dirty_bytes + writeback_bytes + clean_bytes,
    heap: heap_bytes,
    reclaimed_bytes,
    waiter: waiter('direct_reclaim'),
  };
}

function notesOf({ most, taken, heap, waiter, clean_bytes }: Memory): string[] {
  if (waiter) return [`${waiter} waits: nothing clean to drop`, 'nothing clean to drop', 'full'];
  if (taken >= FULL * most && clean_bytes > 0) return ['full: clean copies make way', 'full'];
  const free = `${formatBytes(Math.max(most - taken, 0))} free`;
  return heap > 0 ? [`programs hold ${formatBytes(heap)}; ${free}`, free] : [free];
}

/** `group` is 0 for the machine. */
export function drawMemoryBar({ sheet, scene, touched }: Moment, group: number, box: Box): void {
  const memory = memoryOf(scene, group);
  const { most, taken, heap, dirty_bytes, writeback_bytes, clean_bytes } = memory;
  const waiting = memory.waiter !== undefined && !scene.cut;
  sheet.fitted(
    memory.titles.map((title) => [[`${title}: ${formatBytes(most)}`]]),
    { x: box.x, y: box.y + 7 },
    { size: 15, room: box.w },
  );
  const bar = { x: box.x, y: box.y + 19, w: Math.min(box.w - 14, 280), h: BAR_HEIGHT };
  sheet.box(bar, 4, { fill: 'panel' });

  // The kernel's own records of the cached pages are shared out among them.
  const scale = bar.w / Math.max(most, taken);
  const cached = (scale * (taken - heap)) / Math.max(dirty_bytes + writeback_bytes + clean_bytes, 1);
  const parts: [Colour, number][] = [
    [scene.cut ? 'panel' : 'muted', heap * scale],
    [scene.cut ? 'lost' : 'dirty', dirty_bytes * cached],
    [scene.cut ? 'lost' : 'writing', writeback_bytes * cached],
  ];
  let x = bar.x;
  for (const [fill, w] of parts) {
    sheet.box({ ...bar, x, w }, 1, { fill });
    x += w;
  }
  const end = scene.cut ? x : x + clean_bytes * cached;
  const pushed = ((memory.reclaimed_bytes * scale) / CELL) % 1;
  const first = bar.x + (Math.floor((x - bar.x) / CELL) - 1 + pushed) * CELL;
  for (let left = first; left < end; left += CELL) {
    const from = Math.max(left + 1, x + 1);
    const cell = { x: from, y: bar.y + 2, w: Math.min(left + CELL - 1, end) - from, h: bar.h - 4 };
    sheet.box(cell, 2, { fill: 'clean', stroke: 'outline', width: 0.6 });
  }
  sheet.box(bar, 4, {
    stroke: waiting ? 'waiting' : touched === memory.setting ? 'text' : 'outline',
    width: waiting || touched === memory.setting ? 3 : 1.5,
  });
  if (waiting) drawBadge(sheet, 'waiting-io', { x: right(bar) + 2, y: centre(bar).y }, 20);
  else if (taken >= FULL * most && end - x > 1 && pushed > 0) {
    const falling = {
      x: right(bar) + 9 * Math.sqrt(pushed),
      y: centre(bar).y + 20 * pushed ** 2,
      size: CELL - 3,
    };
    sheet.faded(1 - pushed, () => sheet.square(falling, { glyph: 'clean' }));
  }
  if (!scene.cut)
    sheet.fitted(
      notesOf(memory),
      { x: box.x, y: box.y + 46 },
      { room: box.w, colour: waiting ? 'text' : undefined },
    );
  sheet.place('memory', { ...box, w: bar.w, h: MEMORY_BAR_HEIGHT });
}
