/** What a script's files hold as the program itself sees them, with no crash. */
import type { Script, Step } from '../../scenario/script';
import { ROOT, type Entry } from '../../scenario/script-tree';
import { PAGE_BYTES } from '../../scenario/settings';
import type { Files } from './types';

export const ZEROS = '.';
export const GARBAGE = '?';

/** A file under one of its names. Each block that was written has its letter, and how often it has been written to. */
export interface LiveFile {
  readonly path: string;
  readonly inode: number;
  readonly blocks: readonly ({ readonly letter: string; readonly version: number } | undefined)[];
}

const STAND_INS = 'abcdefghijklmnopqrstuvwxyz';

/** A write of a size has no letters of its own, so it gets one by its place in the script. */
function* blocksOf({ offset, amount, letters }: Step, index: number): Generator<[number, string]> {
  const first = Math.floor(offset / PAGE_BYTES);
  const own = letters && /^[\p{L}\p{N}]+$/u.test(letters) && letters.length * PAGE_BYTES === amount;
  for (let block = first; block * PAGE_BYTES < offset + amount; block++)
    yield [block, own ? letters.charAt(block - first) : STAND_INS.charAt(index % STAND_INS.length)];
}

/** The letter of a version of a block. `inode` is a place in `Script.inodes`, and versions count from 1. */
export type Letters = (inode: number, block: number, version: number) => string;

export function lettersOf({ inodes, steps }: Script): Letters {
  const written = inodes.map(({ given = '' }) => given.split(''));
  steps.forEach((step, index) => {
    const blocks = written[step.inode];
    if (step.call === 'write' && blocks)
      for (const [block, letter] of blocksOf(step, index)) blocks[block] = (blocks[block] ?? '') + letter;
  });
  return (inode, block, version) => written[inode]?.[block]?.[version - 1] ?? GARBAGE;
}

/** The files once so many steps are done, in order of path. */
export function liveFiles({ inodes, steps, names }: Script, calls: number): LiveFile[] {
  const directories = inodes.map(() => new Map<number, number>());
  const contents = inodes.map(({ given = '' }): LiveFile['blocks'][number][] =>
    given.split('').map((letter) => ({ letter, version: 1 })),
  );
  const versions = contents.map((blocks) => blocks.map(() => 1));
  const made = new Set([ROOT]);
  const at = ({ directory, name }: Entry): number | undefined => directories[directory]?.get(name);
  const make = (inode: number, entry: Entry | undefined): void => {
    if (entry && !made.has(inode)) directories[entry.directory]?.set(entry.name, inode);
    made.add(inode);
  };
  inodes.forEach(({ given, entry }, inode) => {
    if (given !== undefined) make(inode, entry);
  });
  steps.slice(0, calls).forEach((step, index) => {
    const { call, inode, entry, to } = step;
    const [blocks = [], counts = []] = [contents[inode], versions[inode]];
    make(inode, entry);
    if (call === 'truncate') blocks.length = step.offset / PAGE_BYTES;
    if (call === 'write')
      for (const [block, letter] of blocksOf(step, index))
        blocks[block] = { letter, version: (counts[block] = (counts[block] ?? 0) + 1) };
    if (to && at(to) === inode) return;
    if (entry && (call === 'unlink' || call === 'rename')) directories[entry.directory]?.delete(entry.name);
    if (to) directories[to.directory]?.set(to.name, inode);
  });
  const under = (directory: number, prefix: string): LiveFile[] =>
    [...(directories[directory] ?? [])].flatMap(([name, inode]) => {
      const path = prefix + String(names[name]);
      return inodes[inode]?.directory
        ? under(inode, `${path}/`)
        : [{ path, inode, blocks: contents[inode] ?? [] }];
    });
  return under(ROOT, '').sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** The same as texts: with 0 what is given, and with all of the steps what the program means to leave. */
export const filesAfter = (script: Script, calls: number): Files =>
  Object.fromEntries(
    liveFiles(script, calls).map(({ path, blocks }) => [
      path,
      Array.from(blocks, (block) => block?.letter ?? ZEROS).join(''),
    ]),
  );
