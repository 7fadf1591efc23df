/**
 * Which of the writes since the last flush to leave out. There are 2^n ways, so all are tried among the
 * latest few, and further back one write at a time. How few is settled for a whole run, to bound its cost.
 */
import type { Request } from './types';

const SUBSETS_AT_LEAST = 800;
const SINGLES_IN_ALL = 500;
const REACH_MAX = 24;
const SUBSETS_PER_REQUEST = 3;
const DEPTH_MAX = 10;

export interface Effort {
  /** Every subset of so many is tried. */
  readonly depth: number;
  /** A write that is further back than this is taken to be stored. */
  readonly reach: number;
  readonly exhaustive: boolean;
}

export const isFlush = ({ blocks }: Request): boolean => blocks.length === 0;

export function effortFor(requests: readonly Request[]): Effort {
  let unflushed = 0;
  const windows = requests.map((request) => {
    const before = isFlush(request) ? 0 : unflushed;
    unflushed = isFlush(request) ? 0 : unflushed + Number(!request.fua);
    return before;
  });
  const budget = Math.max(SUBSETS_AT_LEAST, SUBSETS_PER_REQUEST * requests.length);
  const cost = (depth: number): number => windows.reduce((sum, size) => sum + 2 ** Math.min(size, depth), 0);
  let depth = DEPTH_MAX;
  while (depth > 2 && cost(depth) > budget) depth--;
  const reach = Math.max(depth, Math.min(Math.floor(SINGLES_IN_ALL / requests.length), REACH_MAX));
  return { depth, reach, exhaustive: windows.every((size) => size <= depth) };
}

/** The first is the empty one. `writes` are in order of time, and those with data are also left out together. */
export function subsetsOf(
  writes: readonly number[],
  depth: number,
  requests: readonly Request[],
): number[][] {
  const split = Math.max(writes.length - depth, 0);
  const all = writes
    .slice(split)
    .reduce<number[][]>(
      (subsets, write) => [...subsets, ...subsets.map((subset) => [...subset, write])],
      [[]],
    );
  if (split === 0) return all;
  const data = writes.filter((write) => requests[write]?.blocks.some((block) => block.data && !block.log));
  if (data.length > 1) all.push(data);
  return [...all, ...writes.slice(0, split).flatMap((write, at) => [[write], writes.slice(at)])];
}
