/** The places on a medium that a run writes to, as a grid of cells that turn green as squares land on them. */
import { around, clamp, type Box } from '../draw/pen';
import type { Moment, Production } from '../stage/figure';
import type { Pose } from '../stage/motion';
import { pageTarget } from '../stage/squares';
import type { Square } from '../stage/timetable';

export interface Medium {
  /** From 0 to 1, how far along the places that are in use. */
  shareOf(square: Square): number;
  /** Returns where squares land. */
  draw(moment: Moment, box: Box): (square: Square) => Pose;
}

const [SMALLEST_CELL, LARGEST_CELL] = [13, 58];

/** A block has its own place. The squares of a stream that is counted go round the files that it writes. */
function placesOf({ squares, run }: Production, device: number): Map<Square, number> {
  const own = squares.filter(
    ({ stream, into, submittedNs }) => stream.device === device && !into && submittedNs < Infinity,
  );
  const laps = new Map<unknown, number>();
  const lapOf = ({ stream, bytes }: Square): number => {
    const files = run.opening.view_file.filter((file) => file.task === stream.task && file.device === device);
    const task = run.scenario.tasks[stream.task];
    const count =
      task?.shared_file === true || task?.own_device === true
        ? files.length
        : Number(task?.count) * Number(task?.files ?? 1);
    return Math.ceil(((files.at(-1)?.span_bytes ?? 0) * count) / bytes) || Infinity;
  };
  const addressOf = (square: Square): number => {
    if (square.exact) return square.sector;
    const lap = laps.get(square.stream) ?? lapOf(square);
    laps.set(square.stream, lap);
    return (square.stream.task + 2) * 2 ** 40 + (square.index % lap);
  };
  const addresses = own.map(addressOf);
  const ranks = new Map(
    [...new Set(addresses)].sort((a, b) => a - b).map((address, rank) => [address, rank]),
  );
  return new Map(own.map((square, at) => [square, ranks.get(addresses[at] ?? 0) ?? 0]));
}

export function planMedium(production: Production, device: number, planned: Box): Medium {
  const places = placesOf(production, device);
  const count = [...places.values()].reduce((most, place) => Math.max(most, place + 1), 0);
  const fitting = Math.max(Math.floor(planned.w / SMALLEST_CELL) * Math.floor(planned.h / SMALLEST_CELL), 1);
  const each = Math.max(Math.ceil(count / fitting), 1);
  const cells = Math.max(Math.ceil(count / each), Math.min(6, fitting));
  const pitchFor = (rows: number, { w, h }: Box): number =>
    Math.min(w / Math.ceil(cells / rows), h / rows, LARGEST_CELL);
  let rows = 1;
  for (let tried = 2; tried <= planned.h / SMALLEST_CELL; tried++)
    if (pitchFor(tried, planned) > pitchFor(rows, planned) * (cells <= 12 ? 1.6 : 1.05)) rows = tried;
  const columns = Math.ceil(cells / rows);
  const byRows = [...places.keys()].some(({ bar }) => bar.length > 1);

  /** The square that is the first to land on each place. */
  const firsts: (Square | undefined)[] = [];
  for (const [square, place] of places)
    if (square.storedNs < (firsts[place]?.storedNs ?? Infinity)) firsts[place] = square;

  return {
    shareOf: (square) => (places.get(square) ?? 0) / Math.max(count - 1, 1),
    draw(moment, box) {
      const { sheet, scene, trips, now } = moment;
      const pitch = pitchFor(rows, box);
      const [left, top] = [box.x + (box.w - columns * pitch) / 2, box.y + (box.h - rows * pitch) / 2];
      const poseOf = (cell: number): Pose => ({
        x: left + ((byRows ? cell % columns : Math.floor(cell / rows)) + 0.5) * pitch,
        y: top + ((byRows ? Math.floor(cell / columns) : rows - 1 - (cell % rows)) + 0.5) * pitch,
        size: pitch - clamp(pitch * 0.1, 2, 6),
      });
      const cellOf = (square: Square): number => Math.floor((places.get(square) ?? 0) / each);
      const pending = trips.filter(({ square, lands }) => places.has(square) && now < lands);
      const outdated = new Set(
        pending
          .filter(({ square }) => each === 1 && square.writtenNs <= scene.nowNs)
          .map(({ square }) => cellOf(square)),
      );
      const awaited = new Set(
        pending.filter(({ sent }) => now >= sent && !scene.cut).map(({ square }) => cellOf(square)),
      );
      let empty = '';
      for (let cell = 0; cell < cells; cell++) {
        const pose = poseOf(cell);
        const own = firsts.slice(cell * each, (cell + 1) * each);
        const landed = own.filter((square) => square !== undefined && square.storedNs <= scene.nowNs);
        const { x, y, w } = around(pose, pose.size);
        if (landed.length > 0 && landed.length === own.length)
          sheet.square(pose, { glyph: outdated.has(cell) ? 'stale' : 'durable' });
        else if (pose.size >= 20) sheet.slot(pose);
        else
          empty += `M${Math.round(x) + 0.5} ${Math.round(y) + 0.5}h${Math.round(w) - 1}v${Math.round(w) - 1}h${1 - Math.round(w)}z`;
        const h = (w * landed.length) / Math.max(own.length, 1);
        if (h < w) sheet.box({ x, y: y + w - h, w, h }, 1, { fill: 'durable' });
        if (awaited.has(cell) && moment.blur === 0)
          sheet.box(around(pose, pose.size), pose.size * 0.18, { stroke: 'writing', width: 2 });
        if (landed[0]) pageTarget(moment, landed[0], pose);
      }
      sheet.path(empty, { stroke: 'rule', round: false });
      return (square) => poseOf(cellOf(square));
    },
  };
}
