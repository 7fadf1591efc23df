/**
 * The medium after a cut, and what mounting it does: do_one_pass() of fs/jbd2/recovery.c, and then a
 * walk from the root. It is given blocks and nothing else, so it cannot know what a program meant.
 */
import type { Fact, History } from './history';
import { Metadata, type StoredInode } from './metadata';
import { GARBAGE, ZEROS } from './program';
import type { Block } from './types';

export const ROOT_INODE = 2;

/** A transaction as the log has it. `next` is the block after its commit block, if it has one. */
export interface Scan {
  readonly copies: readonly Block[];
  readonly skipped: number;
  readonly next?: number;
}

/** How far the log has been replayed. A new superblock starts that afresh. */
interface Replay {
  readonly copies: (Block | undefined)[];
  readonly next: number;
  readonly skipped: number;
}

export class Disk {
  readonly metadata: Metadata;
  private readonly blocks: (Block | undefined)[] = [];
  private replay: Replay = { copies: [], next: -1, skipped: 0 };
  private undo?: (() => void)[];
  /** By inode number. A change to any block that it has ever had drops its text. */
  private texts: ({ readonly of: StoredInode; readonly text: string } | undefined)[] = [];

  constructor(readonly history: History) {
    this.metadata = new Metadata(history);
    this.store(history.given);
  }

  /** Puts blocks on the medium, and replays what that makes whole. */
  store(blocks: readonly Block[]): void {
    for (const block of blocks) {
      this.put(this.blocks, block.place, block);
      if (block.place !== this.history.layout.journal_superblock) continue;
      this.replay = { copies: [], next: block.version - 1, skipped: 0 };
      this.texts = [];
    }
    for (let scan = this.scan(this.replay.next); scan.next !== undefined; scan = this.scan(scan.next)) {
      for (const copy of scan.copies) this.put(this.replay.copies, copy.log?.home ?? 0, copy);
      this.replay = { ...this.replay, next: scan.next, skipped: this.replay.skipped + scan.skipped };
    }
  }

  /** Looks at the disk as it would be with these blocks too, and then takes them off again. */
  supposing<T>(blocks: readonly Block[], look: () => T): T {
    const { replay } = this;
    const undo: (() => void)[] = (this.undo = []);
    this.store(blocks);
    const seen = look();
    this.undo = undefined;
    for (const step of undo.reverse()) step();
    if (this.replay.copies !== replay.copies) this.texts = [];
    this.replay = replay;
    return seen;
  }

  /** The blocks of the log that the journal's superblock starts at, and that replay stops at. -1 if it says that the log is empty. */
  get logStart(): number {
    return (this.blocks[this.history.layout.journal_superblock]?.version ?? 0) - 1;
  }

  get logEnd(): number {
    return this.replay.next;
  }

  /** Copies that were missing from transactions that were replayed. */
  get skipped(): number {
    return this.replay.skipped;
  }

  /** A block that is left from an earlier lap of the log does not count. */
  logged(sequence: number): Block | undefined {
    const { journal_superblock, log_blocks } = this.history.layout;
    const block = sequence < 0 ? undefined : this.blocks[journal_superblock + 1 + (sequence % log_blocks)];
    return block?.log?.sequence === sequence ? block : undefined;
  }

  /** What a place holds once the log has been replayed. That overwrites even a newer block at home. */
  read(place: number): Block | undefined {
    return this.replay.copies[place] ?? this.blocks[place];
  }

  versionAt(place: number): number {
    return this.read(place)?.version ?? this.history.layout.version;
  }

  /** Undefined if it is free. One that has no links is an orphan, which mounting deletes. */
  inode(number: number): StoredInode | undefined {
    const inode = this.metadata.inodes.get(number);
    return inode?.at(this.versionAt(inode.place));
  }

  entries({ fact }: StoredInode): readonly Fact[] {
    return (fact.place > 0 && this.metadata.directories.get(fact.place)?.(this.versionAt(fact.place))) || [];
  }

  /** Visits every name that leads to an inode, in one order for all disks. Names of free inodes are dropped. */
  walk(visit: (path: string, inode: StoredInode) => void): void {
    const seen = new Set<number>();
    const descend = (directory: StoredInode, prefix: string): void => {
      seen.add(directory.fact.inode);
      for (const entry of this.entries(directory)) {
        const inode = this.inode(entry.inode);
        if (!inode?.fact.links || (inode.fact.place > 0 && seen.has(entry.inode))) continue;
        const path = prefix + (this.history.script.names[entry.name] ?? '');
        visit(path, inode);
        if (inode.fact.place > 0) descend(inode, `${path}/`);
      }
    };
    const root = this.inode(ROOT_INODE);
    if (root) descend(root, '');
  }

  /** Up to the stored size. Holes and unwritten blocks are zeros, and the rest what their place holds. */
  text(inode: StoredInode): string {
    const known = this.texts[inode.fact.inode];
    if (known?.of === inode) return known.text;
    const size = inode.fact.blocks;
    const letters = new Array<string>(size).fill(ZEROS);
    for (const { first, blocks, place, unwritten } of inode.extents)
      for (let at = 0; !unwritten && at < blocks && first + at < size; at++)
        letters[first + at] = this.read(place + at)?.data?.letter ?? GARBAGE;
    const text = letters.join('');
    this.texts[inode.fact.inode] = { of: inode, text };
    return text;
  }

  private scan(from: number): Scan {
    const copies: Block[] = [];
    let skipped = 0;
    for (let sequence = from; ;) {
      const log = this.logged(sequence)?.log;
      if (log?.role !== 'descriptor') return { copies, skipped, next: log && sequence + 1 };
      for (const end = ++sequence + log.copies; sequence < end; sequence++) {
        const copy = this.logged(sequence);
        if (copy) copies.push(copy);
        else skipped++;
      }
    }
  }

  private put(blocks: (Block | undefined)[], place: number, block: Block | undefined): void {
    const old = blocks[place];
    this.undo?.push(() => {
      this.put(blocks, place, old);
    });
    blocks[place] = block;
    for (const owner of this.metadata.owners[place] ?? []) this.texts[owner] = undefined;
  }
}
