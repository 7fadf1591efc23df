/** A queue request by request, as the engine has it at this instant. They leave at the right. */
import type { Row } from '../../../engine/abi';
import { formatCount, plural } from '../../../scenario/format';
import { bottom, centre, clamp, right, type Box } from '../../draw/pen';
import type { DeviceScene } from '../../scene';
import type { Moment } from '../../stage/figure';
import { commonest } from '../../words/cost';
import { arrive } from '../../stage/motion';
import { KIND_LETTERS } from '../../stage/squares';

type Request = Row<'view_request'>;

/** Between these rates, in requests for each second of watching, they stop sliding. */
const [SLIDE_UP_TO, STILL_FROM] = [22, 36];

/** Narrower slots are not told apart. */
const SLAT_FROM = 4;

export interface Line {
  /** The middle of a request, and how many are to be served before it. */
  readonly placeOf: (request: Request) => { readonly x: number; readonly ahead: number };
  /** Those that the View lists, by their places. */
  readonly listed: readonly (Request | undefined)[];
  /** How far the first has been served, by which all have moved up. Both fall to 0 where requests outrun the eye. */
  readonly slide: number;
  readonly calm: number;
}

/** The drive serves its own in order. Of the rest, a scheduler that sorts takes flushes and reads first. */
export function lineOf({ scene }: Moment, { row, requests, traffic }: DeviceScene, tube: Box): Line {
  const inDrive = requests.filter(({ in_drive }) => in_drive);
  const favour = ({ op, bytes }: Request): number =>
    row.keeps_order ? 0 : bytes === 0 ? -2 : op === 'read' ? -1 : 0;
  const waiting = requests
    .filter(({ in_drive }) => !in_drive)
    .sort((a, b) => favour(a) - favour(b) || a.id - b.id);
  const listed: (Request | undefined)[] = [...inDrive];
  waiting.forEach((request, at) => {
    listed[row.keeps_order ? Math.max(request.ahead, row.in_drive + at) : row.in_drive + at] = request;
  });
  const [head] = inDrive;
  const lengthNs = head && head.started_ns >= 0 ? head.ends_ns - head.started_ns : 0;
  const rate = (scene.speed * 1e9) / Math.max(traffic[0]?.usual_ns ?? lengthNs, 1);
  const calm = clamp((STILL_FROM - rate) / (STILL_FROM - SLIDE_UP_TO), 0, 1);
  const slide = head && lengthNs > 0 ? calm * clamp((scene.nowNs - head.started_ns) / lengthNs, 0, 1) : 0;
  return {
    listed,
    slide,
    calm,
    placeOf(request) {
      const known = listed.findIndex((other) => other?.id === request.id);
      const ahead = known < 0 ? request.ahead : known;
      const moves = row.keeps_order || request.in_drive;
      const place = Math.min(ahead, row.slots - 1) - (moves ? slide : 0);
      return { x: right(tube) - ((place + 0.5) * tube.w) / row.slots, ahead };
    },
  };
}

export function drawRequests(
  moment: Moment,
  device: DeviceScene,
  { listed, slide, calm }: Line,
  tube: Box,
): void {
  const { sheet, scene, now, secondsAt } = moment;
  const { row } = device;
  const pitch = tube.w / row.slots;
  const held = Math.min(row.writes_held + row.reads_held, row.slots);
  const fill = scene.cut ? 'lost' : 'writing';
  const [y, h] = [tube.y + 5, tube.h - 10];
  if (pitch < SLAT_FROM) {
    const w = Math.max(held * pitch, Math.min(held, 2));
    sheet.box({ x: right(tube) - w, y, w, h }, 2, { fill, alpha: 0.4 });
    return;
  }
  const gap = clamp(pitch * 0.16, 1.5, 5);
  const slatAt = (place: number): Box => {
    const x = right(tube) - (place + 1) * pitch + gap / 2;
    return { x, y, w: Math.min(pitch - gap, right(tube) - x), h };
  };
  for (let place = Math.max(held - 1, 0); place < row.slots && pitch > 12; place++)
    sheet.box(slatAt(place), 4, { stroke: 'rule', width: 1.5, alpha: place < held ? slide : 1 });
  for (let place = 0; place < held; place++) {
    const request = listed[place];
    const box = slatAt(place - (row.keeps_order || place < row.in_drive ? slide : 0));
    const shown = request && slide > 0 ? arrive(now, secondsAt(request.queued_ns) + 0.1, 0.1) : 1;
    const reads = request?.op === 'read';
    sheet.box(box, Math.min(4, pitch / 4), {
      fill: reads ? 'clean' : fill,
      stroke: reads ? 'outline' : undefined,
      alpha: shown * (reads ? 1 : 0.42),
    });
    const letter = request && KIND_LETTERS[request.kind];
    if (letter && box.w > 14 && calm > 0) sheet.text([[letter]], centre(box), { align: 'center' });
    if (request)
      sheet.target(box, `Request ${place + 1} in the queue of ${device.name}`, {
        inspected: { kind: 'request', request, atNs: scene.nowNs },
      });
  }
}

export function drawWalls({ sheet, touched }: Moment, { row, settings }: DeviceScene, tube: Box): void {
  const governed = /\.(queue_\w+|scheduler|max_request|async_depth)$/.test(touched);
  const end = right(tube);
  sheet.path(`M${tube.x - 6} ${tube.y - 5}l6 5H${end}M${tube.x - 6} ${bottom(tube) + 5}l6-5H${end}`, {
    stroke: 'outline',
    width: governed && touched.startsWith(settings.name) ? 4 : 2,
  });
  // The drive's own part has thick walls: no scheduler can reach in there.
  const depth = Number(settings.queue_depth);
  if (depth === 0 || depth >= row.slots) return;
  const x = end - (tube.w * depth) / row.slots;
  sheet.path(`M${x} ${tube.y}H${end}M${x} ${bottom(tube)}H${end}`, { stroke: 'muted', width: 4.5 });
}

/** What is said under the tube, the longest first. */
export function wordsFor({ scene }: Moment, { row, requests, settings }: DeviceScene): string[] {
  const held = row.writes_held + row.reads_held;
  if (scene.cut) return ['no power'];
  const some = `${formatCount(held)} of ${formatCount(row.slots)}`;
  const full = held >= row.slots * 0.85;
  const [size, count] =
    held === 0
      ? ['empty', 'empty']
      : full
        ? [`full: ${plural(row.slots, 'request')}`, 'full']
        : [`${some} slots`, some];
  const typical = commonest(requests, ({ task }) => task) ?? -1;
  const owned = requests.filter(({ task }) => task === typical).length;
  const owner = owned > 2 && owned > requests.length / 2 && scene.run.scenario.tasks[typical]?.name;
  const whose = owner ? `${size}, mostly ${owner}’s` : size;
  const depth = Number(settings.queue_depth);
  return [
    ...(depth > 0 && depth < row.slots ? [`${whose}; the drive holds the first ${formatCount(depth)}`] : []),
    whose,
    size,
    count,
  ];
}
