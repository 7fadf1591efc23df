/** Recovers from one cut, and says what happened on the way. */
import { fsck, inodesInUse } from './fsck';
import type { History } from './history';
import { filesAfter, liveFiles } from './program';
import { Disk } from './recovery';
import type { Account, Block, Files, Loss, RecoveredInode, Witness } from './types';

export function filesOn(disk: Disk): Files {
  const files: [string, string][] = [];
  disk.walk((path, inode) => {
    if (inode.fact.place === 0) files.push([path, disk.text(inode)]);
  });
  return Object.fromEntries(files.sort(([a], [b]) => (a < b ? -1 : 1)));
}

function storedBlocks({ requests }: History, { stored, missing, torn }: Witness): Block[] {
  return requests
    .slice(0, stored)
    .flatMap(({ blocks }, at) =>
      missing.includes(at) ? [] : blocks.slice(0, at === stored - 1 ? torn : undefined),
    );
}

function transactionsOn(disk: Disk): Account['transactions'] {
  const { logStart, logEnd, history } = disk;
  const found = new Map<number, Block[]>();
  for (let sequence = Math.max(logStart, 0), left = history.layout.log_blocks; left > 0; sequence++, left--) {
    const block = disk.logged(sequence);
    if (!block?.log) continue;
    const blocks = found.get(block.log.transaction) ?? [];
    blocks.push(block);
    found.set(block.log.transaction, blocks);
  }
  return [...found].map(([transaction, blocks]) => {
    const [first, last] = [blocks[0]?.log, blocks.at(-1)?.log];
    const copies = blocks.filter(({ log }) => log?.role === 'copy');
    if (last && last.sequence < logEnd) return { transaction, copies, fate: 'replayed' };
    if (last?.role !== 'commit') return { transaction, copies, fate: 'no-commit-block' };
    const isNext =
      logStart >= 0 &&
      transaction === (disk.logged(logEnd - 1)?.log?.transaction ?? Math.min(...found.keys()) - 1) + 1;
    return {
      transaction,
      copies,
      fate: isNext && first?.sequence !== logEnd ? 'no-descriptor' : 'after-a-gap',
    };
  });
}

function inodesOn(disk: Disk): RecoveredInode[] {
  const paths = new Map<number, string[]>();
  disk.walk((path, { fact }) => paths.set(fact.inode, [...(paths.get(fact.inode) ?? []), path]));
  return inodesInUse(disk)
    .filter(({ fact }) => fact.links > 0)
    .map((inode) => ({
      number: inode.fact.inode,
      inode: inode.fact.number,
      directory: inode.fact.place > 0,
      paths: inode.fact.number === 0 ? ['.'] : (paths.get(inode.fact.inode) ?? []),
      extents: inode.extents
        .map(({ first, blocks, place, unwritten }) => ({ first, blocks, place, unwritten: unwritten > 0 }))
        .sort((a, b) => a.first - b.first),
      text: disk.text(inode),
    }));
}

/** The newest version of each block of data among some blocks. */
function newestOf(blocks: readonly (Block | undefined)[]): (inode: number, block: number) => number {
  const versions = new Map<string, number>();
  const newest = (inode: number, block: number): number => versions.get(`${inode} ${block}`) ?? 0;
  for (const { data, version } of blocks.filter((block) => block !== undefined))
    if (data) versions.set(`${data.inode} ${data.block}`, Math.max(version, newest(data.inode, data.block)));
  return newest;
}

/** The data that an inode leads to in the right place. A block that it merely shares with another file is not that. */
const ownBlocks = (disk: Disk, { inode, extents, text }: RecoveredInode): (Block | undefined)[] =>
  extents.flatMap(({ first, blocks, place, unwritten }) =>
    Array.from({ length: unwritten ? 0 : Math.min(blocks, text.length - first) }, (_, at) => {
      const block = disk.read(place + at);
      return block?.data?.inode === inode && block.data.block === first + at ? block : undefined;
    }),
  );

export function accountOf(history: History, witness: Witness): Account {
  const disk = new Disk(history);
  const blocks = storedBlocks(history, witness);
  disk.store(blocks);
  const inodes = inodesOn(disk);
  const recovered = newestOf(inodes.flatMap((inode) => ownBlocks(disk, inode)));
  const stored = newestOf([...history.given, ...blocks]);
  const sent = newestOf(
    history.requests.flatMap((request) => (request.done_s <= witness.at_s ? request.blocks : [])),
  );
  const lost = liveFiles(history.script, witness.calls_returned)
    .filter(({ inode }, at, all) => all.findIndex((other) => other.inode === inode) === at)
    .flatMap(({ path, inode, blocks: written }) =>
      written.flatMap((live, block): Loss[] => {
        if (!live || recovered(inode, block) >= live.version) return [];
        const where =
          stored(inode, block) >= live.version
            ? 'medium'
            : sent(inode, block) >= live.version
              ? 'drive'
              : 'memory';
        return [{ path, block, letter: live.letter, where }];
      }),
    );
  return {
    inMemory: filesAfter(history.script, witness.calls_returned),
    lost,
    transactions: transactionsOn(disk),
    repairs: [...fsck(disk)],
    inodes,
    files: filesOn(disk),
  };
}
