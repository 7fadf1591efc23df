/** A script's calls around the one that it is at. Short ones stand in several columns. */
import type { Part } from '../../scenario/scenario';
import { readScript } from '../../scenario/script';
import { clamp, type Box } from '../draw/pen';
import type { TaskScene } from '../scene';
import type { Moment } from '../stage/figure';
import { SMALLEST_TYPE, widthOf } from '../stage/sheet';

const LINE = 19;

const known = new WeakMap<Part, string[]>();

export function stepsOf(task: Part): string[] {
  const steps =
    known.get(task) ??
    (task.commands === undefined ? [] : readScript(String(task.commands)).steps.map(({ text }) => text));
  known.set(task, steps);
  return steps;
}

export function drawScript({ sheet }: Moment, { settings, thread }: TaskScene, box: Box): void {
  const steps = stepsOf(settings);
  const lengthOf = (text: string): number => widthOf(text, SMALLEST_TYPE, true) + 10;
  const width = Math.min(
    steps.reduce((most, text) => Math.max(most, lengthOf(text) + 4), 1),
    box.w,
  );
  const columns = Math.floor(box.w / width);
  const all = Math.ceil(steps.length / columns);
  const lines = Math.min(Math.floor(box.h / LINE), all);
  const current = thread.step - 1;
  const first = columns * clamp(Math.floor(current / columns) - Math.floor((lines - 1) / 2), 0, all - lines);
  steps.slice(first, first + lines * columns).forEach((text, place) => {
    const [x, y] = [box.x + (place % columns) * width, box.y + Math.floor(place / columns) * LINE];
    const ahead = first + place - current;
    const inside = ahead === 0 && thread.call !== 'none';
    if (ahead === 0)
      sheet.box(
        { x, y, w: Math.min(width, lengthOf(text)), h: LINE - 1 },
        5,
        inside ? { fill: 'text' } : { stroke: 'text', width: 1.3 },
      );
    const colour = inside ? 'page' : ahead <= 0 ? 'text' : 'muted';
    sheet.text(text, { x: x + 5, y: y + LINE / 2 - 1 }, { mono: true, room: width - 6, colour });
  });
}
