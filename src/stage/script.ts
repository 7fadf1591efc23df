/** A script's calls around the one that it is at. */
import type { Box } from '../drawing/pen';
import type { TaskScene } from '../narration/scene';
import { stepsOfTask } from '../narration/storage-caption';
import type { Sheet } from './parts';

const LINE = 17;

/** Returns the height used. */
export function drawScript({ pen, layout }: Sheet, task: TaskScene, box: Box): number {
  const steps = stepsOfTask(task);
  const lines = Math.max(Math.min(Math.floor(box.h / LINE), steps.length), 0);
  const current = task.thread.step - 1;
  const first = Math.max(Math.min(current - Math.floor(lines / 2), steps.length - lines), 0);
  steps.slice(first, first + lines).forEach(({ text }, line) => {
    const y = box.y + line * LINE;
    const at = first + line === current;
    const inside = at && task.thread.call !== 'none';
    if (at)
      pen.box(
        { x: box.x - 4, y, w: Math.min(box.w, 7.3 * text.length + 8), h: LINE - 1 },
        4,
        inside ? { fill: 'text' } : { stroke: 'text', width: 1.3 },
      );
    pen.text(text, box.x, y + LINE / 2 - 1, {
      mono: true,
      size: layout.narrow ? 11 : 12,
      room: box.w - 6,
      colour: inside ? 'page' : first + line <= current ? 'text' : 'muted',
    });
  });
  return lines * LINE;
}
