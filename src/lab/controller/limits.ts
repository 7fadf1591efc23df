/** A bar for each writer that is shown: its speed lately, under a line at its rate limit. */
import { bottom, centre, right } from '../../picture/draw/pen';
import { nameOfCopy } from '../../picture/scene';
import { formatCount, formatRate } from '../../scenario/format';
import { isWriter } from '../../scenario/scenario';
import { absent, plotOf, tick } from './plot';

export const drawLimits = plotOf('Rate limits', (plot) => {
  const { pen, scene, box } = plot;
  const { run, view } = scene;
  const writers = view.view_thread.filter(({ task }) => isWriter(run.scenario.tasks[task] ?? {}));
  const followed = scene.tasks[0]?.thread;
  if (writers.length === 0) return absent(plot, 'No task writes');
  const wanted = Math.max(...writers.map((row) => row.recent_bytes_s), followed?.allowed_bytes_s ?? 0, 1);
  // A limit far above that, as on an idle device, holds nobody back and would flatten the rest.
  const limits = writers.map((row) => row.allowed_bytes_s).filter((rate) => rate <= 4 * wanted);
  const most = Math.max(wanted, ...limits);
  // The scale moves in steps, so that the bars can be seen to move against it.
  const top = 2 ** Math.ceil(Math.log2(most * 1.05));
  const y = (rate: number): number => bottom(box) - (rate / top) * (box.h - 16);
  const step = Math.min(box.w / writers.length, 80);
  const names = writers.map(({ task, copy }) => nameOfCopy(run, task, copy));
  const named = names.every((name) => pen.measure(name, 13) + 6 < step);
  const left = centre(box).x - (step * writers.length) / 2;
  writers.forEach((row, index) => {
    const bar = { x: left + (index + 0.12) * step, y: y(row.recent_bytes_s), w: step * 0.76 };
    pen.rects([{ ...bar, h: bottom(box) - bar.y }], { fill: 'dirty', alpha: row === followed ? 1 : 0.45 });
    if (row.allowed_bytes_s >= 0 && row.allowed_bytes_s <= most && row.state !== 'finished')
      pen.rects([{ x: left + index * step, y: y(row.allowed_bytes_s) - 1, w: step - 1, h: 2.5 }], {
        fill: 'waiting',
      });
    if (named) tick(plot, bar.x + bar.w / 2, names[index] ?? '');
  });
  pen.text('bar: speed; line: limit', right(box) - 2, box.y + 6, { align: 'right' });
  const all = run.scenario.tasks.reduce(
    (total, task) => total + (isWriter(task) ? Number(task.count) : 0),
    0,
  );
  if (!named)
    tick(
      plot,
      centre(box).x,
      all > writers.length ? `${writers.length} of ${formatCount(all)} writers` : 'a bar for each writer',
    );
  if (!followed || followed.allowed_bytes_s < 0) return 'No limit; bars are speeds';
  return [
    `${nameOfCopy(run, followed.task, followed.copy)}${box.w < 200 ? ': limit' : ' is allowed'} `,
    [formatRate(followed.allowed_bytes_s)],
  ];
});
