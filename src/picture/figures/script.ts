/** A script's calls around the one that it is at. Short ones stand in several columns. */
import type { Part } from '../../scenario/scenario';
import { readScript } from '../../scenario/script';
import { clamp, type Box } from '../draw/pen';
import type { TaskScene } from '../scene';
import type { Moment } from '../stage/figure';
import { widthOf } from '../stage/sheet';

const LINE = 19;

const known = new WeakMap<Part, string[]>();

export function stepsOf(task: Part): string[] {
  const steps =
    known.get(task) ??
    (task.commands === undefined ? [] : readScript(String(task.commands)).steps.map(({ text }) => text));
  known.set(task, steps);
  return steps;
}

/** A call that is too long for its line goes on in the next. */
function linesOf(call: string, letters: number): string[] {
  const lines: string[] = [];
  for (const word of call.split(/ (?<!\bat )/)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= letters)
      lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(last === undefined ? word : ` ${word}`);
  }
  return lines;
}

export function drawScript({ sheet }: Moment, { settings, thread }: TaskScene, box: Box): void {
  const lengthOf = (text: string): number => widthOf(text, sheet.smallest, true) + 10;
  const letters = (box.w - 10) / widthOf('m', sheet.smallest, true);
  const calls = stepsOf(settings);
  const steps = calls.flatMap((whole, call) =>
    (whole.length > letters ? linesOf(whole, letters) : [whole]).map((text) => ({ text, call })),
  );
  const width = Math.min(
    steps.reduce((most, { text }) => Math.max(most, lengthOf(text) + 4), 1),
    box.w,
  );
  const columns = steps.length > calls.length ? 1 : Math.floor(box.w / width);
  const all = Math.ceil(steps.length / columns);
  const lines = Math.min(Math.floor(box.h / LINE), all);
  const current = thread.step - 1;
  const line = Math.floor(steps.findIndex(({ call }) => call === current) / columns);
  const first = columns * clamp(line - Math.floor((lines - 1) / 2), 0, all - lines);
  steps.slice(first, first + lines * columns).forEach(({ text, call }, place) => {
    const [x, y] = [box.x + (place % columns) * width, box.y + Math.floor(place / columns) * LINE];
    const inside = call === current && thread.call !== 'none';
    if (call === current)
      sheet.box(
        { x, y, w: Math.min(width, lengthOf(text)), h: LINE - 1 },
        5,
        inside ? { fill: 'text' } : { stroke: 'text', width: 1.3 },
      );
    const colour = inside ? 'page' : call <= current ? 'text' : 'muted';
    sheet.text(text, { x: x + 5, y: y + LINE / 2 - 1 }, { mono: true, room: width - 6, colour });
  });
}
