/** A hard disk: a platter with a track for each file, and an arm that stands where the head is. */
import { centre, right, type Box, type Point } from '../../picture/draw/pen';
import type { DeviceScene } from '../../picture/scene';
import type { Sheet } from './parts';

const WHOLE = 65_536;
const [OUTERMOST, INNERMOST] = [0.9, 0.32];

/** Above this speed the platter would only strobe, so it is drawn still. */
const TURNING_SPEED = 0.012;

export function drawDisk({ pen, scene }: Sheet, { row, requests }: DeviceScene, box: Box): void {
  const rx = Math.min(box.w / 2 - 16, box.h * 1.75);
  const ry = box.h / 2 - 2;
  const hub = { x: right(box) - 30 - rx, y: centre(box).y - 2 };
  const ring =
    (share: number, from = 0, to = 2 * Math.PI, drop = 0) =>
    (context: CanvasRenderingContext2D) =>
      context.ellipse(hub.x, hub.y + drop, rx * share, ry * share, 0, from, to);
  const trackOf = (stroke: number): number => OUTERMOST - (OUTERMOST - INNERMOST) * stroke;

  pen.shape(ring(1, 0, 2 * Math.PI, 5), { fill: 'clean', stroke: 'outline', width: 1.3 });
  pen.shape(ring(1), { fill: 'panel', stroke: 'outline', width: 1.3 });
  for (const share of [0.82, 0.64, 0.46]) pen.shape(ring(share), { stroke: 'clean' });
  const turn = scene.speed <= TURNING_SPEED ? (2 * Math.PI * row.angle) / WHOLE : 0;
  for (const file of scene.view.view_file.filter(
    ({ device, span_bytes }) => device === row.device && span_bytes > 0,
  )) {
    const track = trackOf(file.sector / row.sectors);
    const from = turn + file.file * 2.4;
    const arc = (bytes: number): number => from + (4.2 * bytes) / file.span_bytes;
    pen.shape(ring(track, from, arc(file.span_bytes)), { stroke: 'clean', width: 4 });
    if (file.durable_bytes > 0)
      pen.shape(ring(track, from, arc(file.durable_bytes)), { stroke: 'durable', width: 4 });
  }
  pen.shape(ring(0.17), { fill: 'clean', stroke: 'outline' });
  pen.shape(ring(0.05), { fill: 'muted' });

  const pivot = { x: right(box) - 12, y: centre(box).y };
  const track = trackOf(row.head / WHOLE);
  const head: Point = { x: hub.x + rx * track * Math.cos(0.9), y: hub.y + ry * track * Math.sin(0.9) };
  pen.line([{ x: pivot.x, y: pivot.y - 6 }, head, { x: pivot.x, y: pivot.y + 6 }], {
    fill: 'muted',
    stroke: 'muted',
    width: 1.5,
  });
  pen.circle(pivot, 8, { fill: 'clean', stroke: 'outline', width: 1.3 });
  const writing = requests.some(
    ({ op, started_ns, transfer_ns }) => op === 'write' && started_ns >= 0 && transfer_ns <= scene.nowNs,
  );
  pen.circle(head, 3.5, { fill: writing && !scene.blurred ? 'writing' : 'text', stroke: 'panel' });
}

/** What the head is doing at this instant, if it has a request. */
export function headActivity({ requests }: DeviceScene, nowNs: number): string | undefined {
  const request = requests.find(({ started_ns }) => started_ns >= 0);
  if (!request || nowNs >= request.transfer_ns) return undefined;
  return nowNs < request.seek_end_ns ? 'seeking' : 'waiting for its sector';
}
