/**
 * Cuts written data into squares, and gives each the times at which the engine moved it.
 *
 * Where a square is one block, it is that very block in that very version. A larger square k of a stream stands for
 * its bytes from k to k + 1 units, and passes a stage when the stream's count there passes the middle of them.
 */
import type { Member } from '../../engine/abi';
import type { FlowStep, Stream } from '../../engine/flow';

export interface Square {
  readonly stream: Stream;
  /** Its place among its stream's squares; and the same, leaving out those that end in another. */
  readonly serial: number;
  readonly index: number;
  readonly bytes: number;
  /** It is smaller than the unit, since its stream would hardly ever fill one. */
  readonly small: boolean;
  /** It is the block below, and not just an amount of which that block is a sample. */
  readonly exact: boolean;
  readonly file: number;
  readonly block: number;
  readonly kind: Member<'buffer_kind'>;
  /** It changes data that is dirty already, so it ends in that square. */
  readonly into?: Square;
  sector: number;
  /** Where it came to lie, on a device that chooses that itself. Otherwise -1. */
  place: number;
  version: number;
  /** Infinity for what does not happen in this run. */
  readonly writtenNs: number;
  /** The last time that it is written to. */
  touchedNs: number;
  submittedNs: number;
  startedNs: number;
  completedNs: number;
  storedNs: number;
  /** ext4 puts whole extents under writeback before it submits them, and ends that later. Kept for counted squares. */
  takenNs?: number;
  cleanedNs?: number;
  /** It was deleted, or a newer version took its place in the device's cache. */
  goneNs: number;
  /** The squares that make one request with it, in order of sector. */
  bar: readonly Square[];
}

export interface Timetable {
  readonly unit: number;
  readonly streams: readonly Stream[];
  /** In the order in which they were written. */
  readonly squares: readonly Square[];
}

const TIMES = {
  submitted: 'submittedNs',
  started: 'startedNs',
  completed: 'completedNs',
  stored: 'storedNs',
  superseded: 'goneNs',
  taken: 'takenNs',
  cleaned: 'cleanedNs',
} as const;

/** A stream of small squares has no more than this many, or they would outrun the large ones. */
const SMALL_SQUARES_MAX = 256;

/** A buffer cache's metadata is followed block by block if no more than this many are written. */
const NAMED_BLOCKS_MAX = 1024;

/** The same for as long as the run and the unit are. */
export const keyOf = ({ stream, serial }: Square): string => `${stream.task}/${stream.device}/${serial}`;

export const powerOfTwoFrom = (value: number): number => 2 ** Math.ceil(Math.log2(Math.max(value, 1)));

const NO_BAR: readonly Square[] = [];

type Birth = (step: FlowStep, block: number, into?: Square) => Square;

/** With `quiet`, a change to what is dirty already has no square. */
function followBlocks(stream: Stream, born: Birth, quiet: boolean): void {
  /** Each block's versions that have yet to be both completed and stored, oldest first. */
  const files = new Map<number, Map<number, Square[]>>();
  for (let index = 0; index < stream.length; index++) {
    const step = stream.step(index);
    const { stage, at_ns, file, first_block, blocks, version } = step;
    if (stage === 'taken' || stage === 'cleaned') continue;
    let open = files.get(file);
    if (!open) files.set(file, (open = new Map<number, Square[]>()));
    if (stage === 'deleted') {
      for (const square of [...open.values()].flat()) {
        const within = square.block >= first_block && square.block < first_block + blocks;
        if (within && square.submittedNs > at_ns) square.goneNs = Math.min(square.goneNs, at_ns);
      }
      continue;
    }
    for (let block = first_block; block < first_block + blocks; block++) {
      let versions = open.get(block);
      if (!versions) open.set(block, (versions = []));
      let dirty: Square | undefined;
      let kept = 0;
      for (const square of versions) {
        if (square.goneNs <= at_ns || Math.max(square.storedNs, square.completedNs) <= at_ns) continue;
        if (square.submittedNs > at_ns) dirty ??= square;
        versions[kept++] = square;
      }
      if (kept < versions.length) versions.length = kept;
      if (stage === 'rewritten') {
        if (dirty) dirty.touchedNs = at_ns;
        if (dirty && !quiet) born(step, block, dirty);
      } else if (stage === 'written') {
        if (!dirty || stream.direct) versions.push(born(step, block));
      } else {
        const time = TIMES[stage];
        const square =
          stage === 'submitted'
            ? dirty
            : versions.find((one) => one.version === version && one[time] > at_ns);
        if (square) {
          square[time] = at_ns;
          square.version = version;
          if (step.place >= 0) square.place = step.place + block - first_block;
          square.sector = step.sector + ((block - first_block) * step.block_bytes) / 512;
        }
      }
    }
  }
}

function countBytes(stream: Stream, bytes: number, born: Birth, quiet: boolean): void {
  const standing: Square[] = [];
  const passed = { submittedNs: 0, startedNs: 0, completedNs: 0, storedNs: 0, takenNs: 0, cleanedNs: 0 };
  let rewritten = 0;
  for (const step of stream.stepsEvery(bytes / 2)) {
    const count = Math.floor(step.total_bytes / bytes + 0.5);
    if (step.stage === 'written') {
      while (standing.length < count) standing.push(born(step, step.first_block));
    } else if (step.stage === 'deleted') {
      for (const square of standing.splice(count)) square.goneNs = step.at_ns;
    } else if (step.stage === 'rewritten') {
      const newest = standing.length > passed.submittedNs ? standing.at(-1) : undefined;
      if (count > rewritten && newest && !quiet) born(step, step.first_block, newest);
      rewritten = count;
    } else {
      const time = step.stage === 'superseded' ? 'storedNs' : TIMES[step.stage];
      for (const square of standing.slice(passed[time], count)) {
        square[time] = step.at_ns;
        if (time === 'takenNs') square.cleanedNs ??= Infinity;
        if (time === 'startedNs') square.sector = step.sector;
        if (time === 'storedNs') square.place = step.place;
      }
      passed[time] = count;
    }
  }
}

/** Blocks that lie side by side and were started at the same instant are one request. So may `counted` squares be. */
function joinBars(squares: readonly Square[], counted: boolean): void {
  const started = squares
    .filter(({ exact, small, startedNs }) => (exact || counted) && !small && startedNs < Infinity)
    .sort((a, b) => a.stream.device - b.stream.device || a.startedNs - b.startedNs || a.sector - b.sector);
  let bar: Square[] = [];
  for (const square of started) {
    const last = bar.at(-1);
    const continues =
      last?.stream.device === square.stream.device &&
      last.startedNs === square.startedNs &&
      last.completedNs === square.completedNs &&
      (!square.exact || last.sector + last.bytes / 512 === square.sector);
    if (continues) bar.push(square);
    else bar = [square];
    square.bar = bar;
  }
}

function squaresOf(stream: Stream, unit: number, buffers: boolean): Square[] {
  const own = powerOfTwoFrom(Math.max(stream.peakBytes, stream.totalBytes / SMALL_SQUARES_MAX));
  const metadata = buffers && stream.task < 0;
  const named = metadata && stream.totalBytes <= NAMED_BLOCKS_MAX * stream.blockBytes;
  const wanted = stream.peakBytes < unit / 2 ? Math.min(own, unit) : unit;
  const bytes = Math.max(named ? 0 : wanted, stream.finestBytes);
  const exact = bytes === stream.blockBytes;
  const squares: Square[] = [];
  let count = 0;
  const born: Birth = ({ at_ns, file, kind }, block, into) => {
    const square: Square = {
      stream,
      serial: squares.length,
      index: into?.index ?? count++,
      bytes,
      small: bytes < unit,
      exact,
      file,
      block,
      kind,
      into,
      sector: 0,
      place: -1,
      version: -1,
      writtenNs: at_ns,
      touchedNs: at_ns,
      submittedNs: Infinity,
      startedNs: Infinity,
      completedNs: Infinity,
      storedNs: Infinity,
      goneNs: Infinity,
      bar: NO_BAR,
    };
    square.bar = [square];
    squares.push(square);
    return square;
  };
  if (exact) followBlocks(stream, born, metadata);
  else countBytes(stream, bytes, born, metadata);
  return squares;
}

/** The unit is the one that is wanted, unless a stream that fills it was counted more coarsely. */
export function timetableOf(streams: readonly Stream[], wantedBytes: number, buffers = false): Timetable {
  const peak = Math.max(0, ...streams.map(({ peakBytes }) => peakBytes));
  const large = streams.filter(({ peakBytes }) => peakBytes >= Math.min(wantedBytes, peak) / 2);
  const unit = Math.max(powerOfTwoFrom(wantedBytes), ...large.map(({ finestBytes }) => finestBytes));
  const squares = streams
    .flatMap((stream) => squaresOf(stream, unit, buffers))
    .sort((a, b) => a.writtenNs - b.writtenNs);
  joinBars(squares, buffers);
  return { unit, streams, squares };
}
