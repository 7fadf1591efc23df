/** A script's calls around the one that it is at. Short ones stand in several columns. */
import type { Box } from '../../picture/draw/pen';
import type { TaskScene } from '../../picture/scene';
import { stepsOfTask } from '../../picture/words/storage-caption';
import type { Sheet } from './parts';

const LINE = 17;
const LETTER = 7.3;
/** A letter's width, as a share of the type's size. */
const MONO_WIDTH = 0.6;

/** A call that is too long for its column goes on in further lines, indented. */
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

/** Returns the height used. */
export function drawScript({ pen, layout }: Sheet, task: TaskScene, box: Box): number {
  const size = layout.narrow ? 11 : 12;
  const letters = (box.w - 4) / (size * MONO_WIDTH);
  const steps = stepsOfTask(task).flatMap(({ text }, call) =>
    (text.length > letters ? linesOf(text, letters) : [text]).map((line) => ({ text: line, call })),
  );
  const width = Math.min(
    LETTER * steps.reduce((most, { text }) => Math.max(most, text.length), 0) + 10,
    box.w,
  );
  const columns = steps.length > stepsOfTask(task).length ? 1 : Math.floor(box.w / width);
  const lines = Math.max(Math.min(Math.floor(box.h / LINE), Math.ceil(steps.length / columns)), 0);
  const current = task.thread.step - 1;
  const firstLine = Math.max(
    Math.min(
      Math.floor(steps.findIndex(({ call }) => call === current) / columns) - Math.floor((lines - 1) / 2),
      Math.ceil(steps.length / columns) - lines,
    ),
    0,
  );
  steps.slice(firstLine * columns, (firstLine + lines) * columns).forEach(({ text, call }, place) => {
    const [x, y] = [box.x + (place % columns) * width, box.y + Math.floor(place / columns) * LINE];
    const ahead = call - current;
    const inside = ahead === 0 && task.thread.call !== 'none';
    if (ahead === 0)
      pen.box(
        { x: x - 4, y, w: Math.min(width, LETTER * text.length + 8), h: LINE - 1 },
        4,
        inside ? { fill: 'text' } : { stroke: 'text', width: 1.3 },
      );
    pen.text(text, x, y + LINE / 2 - 1, {
      mono: true,
      size,
      room: width - 4,
      colour: inside ? 'page' : ahead <= 0 ? 'text' : 'muted',
    });
  });
  return lines * LINE;
}
