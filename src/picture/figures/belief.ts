/** A copy's progress bar, which tells two stories on one scale: what the program believes, and what is on the device. */
import { clamp, right, type Box } from '../draw/pen';
import type { Brief, Moment, Production } from '../stage/figure';
import { widthOf } from '../stage/sheet';

export const isCopying = ({ run, focus }: Brief): boolean =>
  run.scenario.tasks[focus]?.type === 'copy' &&
  run.opening.view_file.filter(({ task }) => task === focus).length >=
    (run.opening.view_task[focus]?.copies ?? 1);

export function drawBelief({ sheet, scene }: Moment, { type, narrow }: Production, box: Box): void {
  const [task] = scene.tasks;
  const device = scene.devices.find(({ row }) => row.device === task?.thread.device);
  if (!task || !device) return;
  const { moved_bytes, total_bytes } = task.totals;
  const durable = scene.view.view_file
    .filter((file) => file.task === task.totals.task && file.device === device.row.device)
    .reduce((total, file) => total + file.durable_bytes, 0);
  const believed = Math.min(moved_bytes / Math.max(total_bytes, 1), 1);
  const safe = Math.min(durable / Math.max(total_bytes, 1), believed);
  const roomy = box.h > 80;
  const size = roomy ? type + 2 : Math.max(type - 2, 13);
  const bar = { ...box, y: box.y + (roomy ? 40 : 24), h: roomy ? 20 : 12 };
  sheet.box(bar, 5, { fill: 'panel', stroke: 'outline' });
  sheet.box({ ...bar, w: bar.w * believed }, 5, { fill: scene.cut ? 'lost' : 'dirty' });
  sheet.box({ ...bar, w: bar.w * safe }, 5, { fill: 'durable' });
  const say = (words: string, share: number, above: boolean): void => {
    const x = bar.x + bar.w * share;
    sheet.line(
      [
        { x, y: bar.y - (above ? 5 : 0) },
        { x, y: bar.y + bar.h + (above ? 0 : 5) },
      ],
      { stroke: 'text', width: 2 },
    );
    const width = Math.min(widthOf([[words.replace(/\d+%/, '100%')]], size), bar.w);
    const y = above ? bar.y - size * 0.7 - 4 : bar.y + bar.h + size * 0.7 + 3;
    // The upper words wait at the left end until their mark has passed them.
    const trailing = above && x - bar.x > 0.96 * widthOf([[words]], size);
    const at = trailing ? x : above ? bar.x : clamp(x, bar.x, right(bar) - width);
    sheet.text([[words]], { x: at, y }, { size, align: trailing ? 'right' : 'left', room: bar.w });
  };
  const percent = (share: number): string => `${Math.floor(100 * share)}%`;
  say(
    `What ${task.name} believe${scene.cut ? 'd' : 's'}: ${percent(believed)}${narrow ? '' : ' copied'}`,
    believed,
    true,
  );
  say(`What is on ${device.name}: ${percent(safe)}`, safe, false);
}
