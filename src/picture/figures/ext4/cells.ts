/** Gives each block of a script's files its letter, and its place in the picture. */
import type { Script } from '../../../scenario/script';
import { PAGE_BYTES } from '../../../scenario/settings/types';

/** A file has one lane of cells. If it is truncated and written again, the new blocks get a second. */
export interface Cell {
  /** The file's place in `Script.inodes`. */
  readonly inode: number;
  readonly lane: 0 | 1;
  readonly block: number;
  /** Empty for a write that gives only its size. */
  readonly letter: string;
}

/** By file and block. A hole has none. */
export type Cells = ReadonlyMap<number, readonly (Cell | undefined)[]>;

/** The files' cells after each number of calls, from 0 on. */
export function cellsAfterCalls({ inodes, steps }: Script): Cells[] {
  const lanes = new Map<number, Cell['lane']>();
  let cells: Cells = new Map(
    inodes.map(({ given = '' }, inode) => [
      inode,
      Array.from(given, (letter, block) => ({ inode, lane: 0, block, letter })),
    ]),
  );
  const all = [cells];
  for (const { call, inode, offset, amount, letters } of steps) {
    const own = [...(cells.get(inode) ?? [])];
    const [first, end] = [Math.floor(offset / PAGE_BYTES), Math.ceil((offset + amount) / PAGE_BYTES)];
    if (call === 'truncate' && own.splice(first).length > 0) lanes.set(inode, lanes.get(inode) ? 0 : 1);
    if (call === 'write')
      for (let block = first; block < end; block++) {
        const lane = own[block]?.lane ?? lanes.get(inode) ?? 0;
        own[block] = { inode, lane, block, letter: letters?.[block - first] ?? '' };
      }
    all.push((cells = new Map(cells).set(inode, own)));
  }
  return all;
}

/** "BBB", unless they have no letters or too many. */
export function nameOfCells(cells: readonly Cell[]): string {
  const text = cells.map(({ letter }) => letter).join('');
  return text.length === cells.length && text.length <= 8 ? text : 'the new data';
}
