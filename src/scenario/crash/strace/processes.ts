/** The descriptors of the traced processes, through dup, fork, exec and exit. */
import type { Inode } from './names';

/** An open file, which several descriptors of several processes may share. */
export interface OpenFile {
  /** A pipe or a socket has none. */
  readonly inode?: Inode;
  /** It is unknown for a file that was opened before the trace began. */
  offset?: number;
  append: boolean;
  /** The call that O_SYNC or O_DSYNC adds to each write. */
  readonly sync?: 'fsync' | 'fdatasync';
  readonly writable: boolean;
  descriptors: number;
}

interface Table {
  readonly slots: Map<number, { file: OpenFile; closeOnExec: boolean }>;
  users: number;
}

export class Process {
  constructor(
    private readonly onLastClose: (file: OpenFile) => void,
    private table: Table = { slots: new Map(), users: 0 },
    /** Threads share this object, and so each other's chdir. */
    readonly directory: { current?: Inode } = {},
    /** The same object for all the threads of one process. */
    readonly threads = new Set<Process>(),
  ) {
    table.users++;
    threads.add(this);
  }

  get(descriptor: number): OpenFile | undefined {
    return this.table.slots.get(descriptor)?.file;
  }

  set(descriptor: number, file: OpenFile | undefined, closeOnExec = false): void {
    const old = this.get(descriptor);
    if (file) {
      file.descriptors++;
      this.table.slots.set(descriptor, { file, closeOnExec });
    } else this.table.slots.delete(descriptor);
    if (old && --old.descriptors === 0) this.onLastClose(old);
  }

  descriptorsFrom(first: number, last = Infinity): number[] {
    return [...this.table.slots.keys()].filter((descriptor) => descriptor >= first && descriptor <= last);
  }

  fork(shares: { files: boolean; directory: boolean; process: boolean }): Process {
    const directory = shares.directory ? this.directory : { ...this.directory };
    const child = new Process(
      this.onLastClose,
      this.table,
      directory,
      shares.process ? this.threads : undefined,
    );
    if (!shares.files) child.unshare();
    return child;
  }

  exec(): void {
    for (const thread of this.threads) if (thread !== this) thread.exit();
    this.unshare();
    for (const [descriptor, { closeOnExec }] of this.table.slots)
      if (closeOnExec) this.set(descriptor, undefined);
  }

  exit(): void {
    if (!this.threads.delete(this)) return;
    if (--this.table.users === 0)
      for (const descriptor of this.descriptorsFrom(0)) this.set(descriptor, undefined);
  }

  get alive(): boolean {
    return this.threads.has(this);
  }

  private unshare(): void {
    const shared = this.table;
    if (shared.users === 1) return;
    shared.users--;
    this.table = { slots: new Map(), users: 1 };
    for (const [descriptor, { file, closeOnExec }] of shared.slots) this.set(descriptor, file, closeOnExec);
  }
}
