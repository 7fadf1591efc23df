/** A device's I/O queue, as an open tube that empties toward the durability line, with the flusher that fills it. */
import { formatCount, plural } from '../../scenario/format';
import { around, bottom, centre, clamp, right, type Point } from '../draw/pen';
import type { DeviceScene } from '../scene';
import type { Berth, Moment, Production } from '../stage/figure';
import { lineLabelWidth, type Column, type Layout } from '../stage/layout';
import { arrive, curveThrough, type Pose } from '../stage/motion';
import type { Square } from '../stage/timetable';
import type { Trip } from '../stage/trips';
import { initialOf } from '../words/names';
import { drawThread } from './thread';

export interface LaneStations extends Berth {
  /** The side of a square here. */
  readonly size: number;
  /** Squares turn into the tube at its mouth, and fall from its end across the line. */
  readonly mouthX: number;
  readonly chuteX: number;
  readonly lineY: number;
  /** How far a square is from the middle of its request. */
  readonly offsetInBar: (square: Square) => number;
  readonly waiting: (trip: Trip) => Pose;
  /** Points that squares bend toward from the rail, if gates stand between the mouth and the tube. */
  readonly approach?: readonly Point[];
  /** Draws what goes over the squares. */
  readonly over?: () => void;
}

/** A device's queue, with all that stands at it. */
export interface LaneFigure {
  /** The height that it needs beyond the usual. */
  readonly extra: number;
  readonly draw: (
    moment: Moment,
    device: DeviceScene | undefined,
    layout: Layout,
    cacheSize: number,
  ) => LaneStations;
}

type Flusher = NonNullable<DeviceScene['flusher']>;

const GAP = 5;
const TILE = 32;
const LABEL_WIDTH = 200;

function stateOf({ row, requests, writing, reading }: DeviceScene, { scene }: Moment): string[] {
  if (scene.cut) return ['no power'];
  if (row.plugged && row.writes_held > 0)
    return [`plugged, with ${plural(row.writes_held, 'request')}`, 'plugged'];
  if (reading && row.writes_before_read > 0 && requests.some(({ op }) => op === 'read'))
    return [`a read waits behind ${plural(row.writes_before_read, 'write')}`, 'a read waits'];
  if (!writing) return reading ? ['only reads', 'reads'] : ['empty'];
  if (row.writes_held >= row.slots * 0.9) return [`full: ${plural(row.slots, 'request')}`, 'full'];
  return row.writes_held > 0
    ? [`${formatCount(row.writes_held)} of ${formatCount(row.slots)} slots`, 'in use']
    : ['in use'];
}

/** How far each request stands behind the head. They close up like a deck of cards when the tube is too short. */
function placesOf(trips: readonly Trip[], now: number, pitchOf: (square: Square) => number) {
  const behind = new Map<unknown, number>();
  let length = 0;
  const queued = trips
    .filter(({ leaves, arrives }) => now >= leaves && now < arrives)
    .sort(({ square: a }, { square: b }) => a.startedNs - b.startedNs || a.submittedNs - b.submittedNs);
  for (const { square, queued: joins, sent } of queued) {
    if (!behind.has(square.bar)) behind.set(square.bar, length);
    const present = Math.max(arrive(now, joins, 0.4) - arrive(now, sent + 0.45, 0.4), 0);
    length += (pitchOf(square) + GAP / square.bar.length) * present;
  }
  return { behind, length };
}

/** The dirty files in the order of the flusher's visits, from its side. The one in hand fills as its turn is used up. */
function drawFiles(
  { sheet, scene }: Moment,
  { job, files }: Flusher,
  room: Point & { readonly w: number },
): void {
  const count = Math.min(Math.floor((room.w - 110) / TILE), files.length, 8);
  if (count < 2) return;
  files.slice(0, count).forEach(({ file, task, copy, dirty_bytes }, index) => {
    const box = around({ x: room.x + room.w - (index + 0.5) * TILE, y: room.y + 4 }, TILE - 4, 26);
    const inHand = file === job.file;
    const whole = job.turn_bytes < 0 ? job.turn_done_bytes + dirty_bytes : job.turn_bytes;
    const owner = scene.run.scenario.tasks[task];
    sheet.box(box, 4, { fill: 'panel', stroke: inHand ? 'text' : 'dirty', width: inHand ? 2.5 : 1.5 });
    if (inHand)
      sheet.box({ ...box, w: box.w * clamp(job.turn_done_bytes / Math.max(whole, 1), 0, 1) }, 4, {
        fill: 'writing',
        alpha: 0.4,
      });
    sheet.fitted([owner?.count === 1 ? initialOf(owner.name) : String(copy + 1), ''], centre(box), {
      align: 'center',
      room: box.w,
    });
  });
  const at = { x: room.x + room.w - count * TILE - 8, y: room.y + 4 };
  sheet.fitted([plural(job.listed_files, 'dirty file'), ''], at, {
    size: 14,
    align: 'right',
    room: at.x - room.x,
  });
}

export function planLane({ narrow, squares, type }: Production, column: Column) {
  const longest = squares.reduce(
    (most, { bar, stream }) => (stream.device === column.device ? Math.max(most, bar.length) : most),
    1,
  );
  return (
    moment: Moment,
    device: DeviceScene | undefined,
    layout: Layout,
    cacheSize: number,
  ): LaneStations => {
    const { sheet, scene, now, touched } = moment;
    const band = layout.lanes;
    const tall = band.h > 90;
    const roomy = column.w > 330;
    const size = Math.min(cacheSize, tall ? 30 : 22, column.w / 5.5);
    const railY = band.y + (tall ? 20 : 15);
    const y = bottom(band) - (tall ? 49 : 42);
    const chuteX = column.x + column.w - size / 2;
    const end = chuteX - size / 2 - 8;
    const radius = clamp(size * 0.62, 12, column.minor ? 14 : 19);
    const flusherRoom = device?.flusher ? 2 * radius + size + 12 : size / 2;
    const most = end - column.x - flusherRoom - (roomy && device?.flusher ? 120 : 0);
    const w = Math.max(
      Math.min((size + GAP) * clamp(longest + 1, column.minor ? 3 : 6, 10), most),
      size + GAP,
    );
    const tube = { x: end - w, y: y - size / 2 - 5, w, h: size + 10 };
    const mouthX = tube.x - size / 2;
    const pitchOf = ({ bar }: Square): number =>
      Math.min(size, (w - GAP - size) / Math.max(bar.length - 1, 1));
    const offsetInBar = (square: Square): number =>
      (square.bar.indexOf(square) - (square.bar.length - 1) / 2) * pitchOf(square);
    const own = moment.trips.filter(({ square }) => square.stream.device === column.device);
    const { behind, length } = placesOf(own, now, pitchOf);
    const squeeze = Math.min((w - size - GAP) / Math.max(length - size - GAP, 1), 1);
    const waiting = ({ square }: Trip): Pose => {
      const back =
        (behind.get(square.bar) ?? 0) + ((square.bar.length - 1) / 2) * pitchOf(square) - offsetInBar(square);
      return { x: Math.max(end - size / 2 - 3 - back * squeeze, tube.x + size / 2), y, size };
    };
    const before = { ...tube, x: column.x, w: mouthX - size / 2 - 6 - column.x };
    const stations = { size, tube, before, railY, mouthX, chuteX, lineY: layout.lineY, offsetInBar, waiting };
    if (!device) return stations;

    const { row, flusher } = device;
    const corner = { x: chuteX, y };
    const fall = { x: chuteX, y: layout.groundOf(column).above.y + 14 };
    sheet.route(curveThrough([{ x: end, y }, corner, corner, fall]));
    if (!column.minor) {
      const bend = { x: mouthX, y: railY };
      const turn = curveThrough([{ x: mouthX - 24, y: railY }, bend, { x: mouthX, y }, { x: tube.x, y }]);
      sheet.route([{ x: Math.min(layout.cache.x + 24, mouthX - 24), y: railY }, ...turn]);
    }
    sheet.box(tube, 0, { fill: 'panel' });
    const filled = scene.cut || !device.writing ? 0 : (w * Math.min(row.writes_held, row.slots)) / row.slots;
    sheet.box({ ...tube, x: end - filled, w: filled }, 0, { fill: 'writing', alpha: 0.16 });
    sheet.path(`M${tube.x - 6} ${tube.y - 5}l6 5H${end}M${tube.x - 6} ${bottom(tube) + 5}l6-5H${end}`, {
      stroke: 'outline',
      width:
        /\.(queue_\w+|scheduler|max_request)$/.test(touched) && touched.startsWith(device.settings.name)
          ? 4
          : 2,
    });
    if (row.plugged && !scene.cut)
      sheet.box({ x: end, y: tube.y - 3, w: 6, h: tube.h + 6 }, 2, { fill: 'text' });
    if (column.main) sheet.place('queue', tube);
    const [request] = device.requests;
    if (request)
      sheet.target(tube, `The next request to ${device.name}`, {
        inspected: { kind: 'request', request, atNs: scene.nowNs },
      });
    if (!column.minor) {
      const room = end - Math.max(column.x, band.x + lineLabelWidth(narrow || column.w < 400));
      const states = stateOf(device, moment);
      const wordings = [...states.map((state) => [['I/O queue'] as const, `  ${state}`]), ...states, ''];
      sheet.fitted(
        wordings,
        { x: right(tube), y: bottom(band) - 13 },
        { size: type - 3, align: 'right', room },
      );
    }
    const journal = scene.actors.find(({ thread }) => thread.thread === device.journal?.thread);
    // The daemons that fill it stand at its mouth, each with its label to its left.
    let x = mouthX - size / 2 - radius - 6;
    for (const [daemon, letter] of [
      [flusher, 'F'],
      [journal, 'J'],
    ] as const) {
      if (!daemon || x - radius < column.x - 4) continue;
      const at = { x, y: tall ? y + 4 : y };
      if (daemon === flusher && /^vm\.dirty_(expire|writeback)_/.test(touched))
        sheet.circle(at, radius + 5, { stroke: 'text', width: 3 });
      drawThread(moment, daemon, letter, at, radius);
      if (column.main) sheet.place('flusher', around(at, 2 * radius));
      const { title, note } = moment.threadLabel(daemon);
      const room = Math.min(x - radius - 10 - column.x, LABEL_WIDTH);
      if (room > 100)
        sheet.label(title, note, { x: x - radius - 10, y: y - 4 }, { size: type - 1, align: 'right', room });
      x -= 2 * radius + 20 + (room > 100 ? room : 0);
    }
    if (flusher && flusher.job.listed_files > 1 && !scene.cut)
      drawFiles(moment, flusher, { x: column.x, y, w: x + radius - column.x });
    return stations;
  };
}
