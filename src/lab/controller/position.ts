/** The position ratio: how the level scales each writer's base rate. */
import { scaleLinear } from 'd3-scale';
import { bottom, right } from '../../picture/draw/pen';
import { gaugeOfGroup, gaugeOfTask } from '../../picture/gauge';
import { formatBytes } from '../../scenario/format';
import { PAGE_BYTES } from '../../scenario/settings';
import { absent, plotOf, tick } from './plot';

export const drawPosition = plotOf('Position ratio', (plot) => {
  const { pen, scene, box } = plot;
  const { view_curve, view_reckoning } = scene.view;
  const [task] = scene.tasks;
  const sum = view_reckoning.find((row) => row.thread === task?.thread.thread);
  const { group, level, marks } =
    sum && task?.throttled ? gaugeOfGroup(scene, sum.group) : gaugeOfTask(scene, task);
  const { freerun = 0, setpoint = 0, limit = 1 } = marks;
  const where = group ? ` in ${group}` : '';
  if (view_curve.length === 0) return absent(plot, 'Full speed, or a dead stop');
  const x = scaleLinear([freerun, limit], [box.x + 5, right(box) - 5]).clamp(true);
  const y = scaleLinear([0, 2048], [bottom(box), box.y + 5]).clamp(true);
  // A group's curve is the machine's, between its own marks.
  const along = x.copy().domain([scene.marks.freerun ?? 0, scene.marks.limit ?? 1]);
  const curve = view_curve.map(({ level_bytes, ratio }) => ({ x: along(level_bytes), y: y(ratio) }));
  pen.line([{ x: x(freerun), y: y(0) }, ...curve], { fill: 'waiting', alpha: 0.12 });
  pen.line(
    [
      { x: box.x, y: y(1024) },
      { x: right(box), y: y(1024) },
    ],
    { stroke: 'outline', dash: [2, 3] },
  );
  pen.line(
    [
      { x: x(setpoint), y: box.y },
      { x: x(setpoint), y: y(0) },
    ],
    { stroke: 'outline', dash: [2, 3] },
  );
  pen.line(curve, { stroke: 'waiting', width: 2 });
  pen.text('× 1', right(box) - 2, y(1024) - 8, { align: 'right' });
  tick(plot, box.x, 'free-run');
  tick(plot, x(setpoint), 'setpoint');
  tick(plot, right(box), 'limit');

  if (level <= freerun) return `${formatBytes(level)}${where} is below free-run`;
  pen.line(
    [
      { x: x(level), y: y(0) },
      { x: x(level), y: box.y },
    ],
    { stroke: 'dirty', width: 1.5 },
  );
  if (!sum) return `at ${formatBytes(level)}`;
  // The device's own share moves the point off the curve.
  pen.circle({ x: x(sum.dirty * PAGE_BYTES), y: y(sum.pos_ratio) }, 5.5, {
    fill: 'waiting',
    stroke: 'page',
    width: 1.5,
  });
  return [[`× ${(sum.pos_ratio / 1024).toFixed(2)}`], ` at ${formatBytes(sum.dirty * PAGE_BYTES)}${where}`];
});
