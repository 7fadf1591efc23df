/** Names, inodes and extents, as memory or the disk has them at some moment. */
import type { Account } from '../../../analysis/crash/states';
import type { Row } from '../../../engine/abi';
import type { Script } from '../../../scenario/script';
import { ROOT } from '../../../scenario/script-tree';
import type { Still } from './stills';

export interface TreeInode {
  /** Its place in `Script.inodes`, and its number on the disk. */
  readonly inode: number;
  readonly number: number;
  readonly directory: boolean;
  /** Its size. */
  readonly blocks: number;
  readonly extents: readonly { first: number; blocks: number; place: number; unwritten: boolean }[];
}

export interface Tree {
  /** It holds from this moment on. */
  readonly ns: number;
  /** Each path, with the number of the inode that it leads to. */
  readonly names: readonly (readonly [path: string, number: number])[];
  readonly inodes: readonly TreeInode[];
}

function treeOf(
  facts: readonly Row<'view_fact'>[],
  script: Script,
  nameOf: (path: string) => string,
): Omit<Tree, 'ns'> {
  const entries = facts.filter(({ kind }) => kind === 'entry');
  const pathOf = ({ directory, name }: Row<'view_fact'>, depth = 0): string => {
    // Without a journal, the directories on a disk may even lie inside one another.
    const parent = depth < entries.length ? entries.find(({ inode }) => inode === directory) : undefined;
    return `${parent ? `${pathOf(parent, depth + 1)}/` : ''}${script.names[name] ?? ''}`;
  };
  return {
    names: entries
      .filter(({ name }) => name in script.names)
      .map((entry) => [nameOf(pathOf(entry)), entry.inode]),
    inodes: facts
      .filter(({ kind, number }) => kind === 'inode' && number > ROOT)
      .map(({ inode, number, blocks }) => ({
        inode: number,
        number: inode,
        directory: script.inodes[number]?.directory ?? false,
        blocks,
        extents: facts
          .filter((fact) => fact.kind === 'extent' && fact.inode === inode)
          .map(({ first, place, ...fact }) => ({
            first,
            blocks: fact.blocks,
            place,
            unwritten: fact.unwritten > 0,
          })),
      })),
  };
}

/** One for each change. */
export function treesOf(
  stills: readonly Still[],
  station: 'memory' | 'home',
  script: Script,
  nameOf: (path: string) => string,
): Tree[] {
  let known = '';
  return stills.flatMap(({ ns, facts }) => {
    const tree = treeOf(
      facts.filter(({ at }) => at === station),
      script,
      nameOf,
    );
    const text = JSON.stringify(tree);
    const changed = text !== known;
    known = text;
    return changed ? [{ ns, ...tree }] : [];
  });
}

export function recoveredTree({ inodes }: Account, ns: number): Tree {
  const own = inodes.filter(({ inode }) => inode > ROOT);
  return {
    ns,
    names: own.flatMap(({ paths, number }) => paths.map((path) => [path, number] as const)),
    inodes: own.map(({ text, ...inode }) => ({ ...inode, blocks: text.length })),
  };
}

/** Where a block of a file lies. Undefined for a hole, and for data that has no block yet. */
export function placeOf(
  { extents }: TreeInode,
  block: number,
): { place: number; unwritten: boolean } | undefined {
  const extent = extents.find(({ first, blocks }) => block >= first && block < first + blocks);
  return extent && { place: extent.place + block - extent.first, unwritten: extent.unwritten };
}
