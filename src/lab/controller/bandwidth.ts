/** The kernel's estimate of a device's bandwidth, and what the device really did, over the whole run. */
import { scaleLinear } from 'd3-scale';
import { bottom, right } from '../../picture/draw/pen';
import { deviceColumn, headColumn } from '../../engine/series';
import { formatNs, formatRate } from '../../scenario/format';
import { drawPlayhead, veilFuture } from '../timeline/geometry';
import { plotOf, tick } from './plot';

const POINTS = 60;

export const drawBandwidth = plotOf('Bandwidth', (plot) => {
  const { pen, scene, box } = plot;
  const { series, endNs } = scene.run;
  const [device] = scene.devices;
  if (!device) return '';
  const time = headColumn(series, 'at_ns');
  const written = deviceColumn(series, device.row.device, 'written_bytes');
  const estimate = deviceColumn(series, device.row.device, 'estimate_bytes_s');
  const rowOf = (point: number): number => Math.round((point * (series.length - 1)) / POINTS);
  const points = Array.from({ length: POINTS }, (_, point) => {
    const [from, to] = [rowOf(point), rowOf(point + 1)];
    return {
      ns: time(to),
      real: ((written(to) - written(from)) * 1e9) / Math.max(time(to) - time(from), 1),
      estimate: estimate(to),
    };
  });
  const estimated = device.flusher?.job.estimate_bytes_s ?? -1;
  const most = Math.max(...points.flatMap((point) => [point.real, estimated < 0 ? 1 : point.estimate]));
  const x = scaleLinear([0, Math.max(endNs, 1)], [box.x, right(box)]);
  const y = scaleLinear([0, most], [bottom(box), box.y + 16]);
  pen.line(
    points.map(({ ns, real }) => ({ x: x(ns), y: y(real) })),
    { stroke: 'writing', width: 2 },
  );
  if (estimated >= 0)
    pen.line(
      points.map((point) => ({ x: x(point.ns), y: y(point.estimate) })),
      { stroke: 'text', width: 1.6, dash: [4, 3] },
    );
  veilFuture(pen, box, x(scene.nowNs));
  drawPlayhead(pen, box, x(scene.nowNs));
  pen.text(`top ${formatRate(most)}`, right(box) - 2, box.y + 6, { align: 'right' });
  tick(plot, box.x, '0');
  tick(plot, right(box), formatNs(endNs));
  const real = formatRate(device.row.recent_write_bytes_s);
  return estimated < 0
    ? ['true ', [real], '; no estimate']
    : [
        'true ',
        [real.replace(/ .*/, (unit) => (formatRate(estimated).endsWith(unit) ? '' : unit))],
        ', est. ',
        [formatRate(estimated)],
      ];
});
