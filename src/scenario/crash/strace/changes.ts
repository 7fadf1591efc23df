/** The record of what a traced program did to its files, in bytes, and of what could not be followed. */
import { formatCount } from '../../format';
import { CRASH_LIMITS, ProgramError, type Note } from '../language';
import { bind, inodeAt, newInode, pathOf, type Inode, type Names, type Place } from './names';

export const BLOCK_BYTES = 4096;
/** A longer run of writes, each starting where the last one ended, is kept as this many. */
const RUN_MAX = 4;
const NOTES_MAX = 40;

export interface Change {
  readonly line: number;
  readonly verb: 'create' | 'write' | 'truncate' | 'fsync' | 'fdatasync' | 'sync' | 'close' | NameVerb;
  /** Only a sync has none. */
  readonly inode?: Inode;
  /** The names as they were at the time. */
  readonly file: string;
  readonly to?: string;
  /** The bytes that a write covers. A truncation has its length in both. */
  readonly from: number;
  end: number;
}

type NameVerb = 'rename' | 'link' | 'unlink' | 'mkdir' | 'rmdir';

export class Changes {
  readonly list: Change[] = [];
  /** What the changes name or replace, and the directories that hold those. */
  readonly inodes = new Set<Inode>();
  /** The line of the trace that is being followed. */
  line = 1;
  private readonly noted = new Map<string, Note>();
  /** The files that the program being made holds open. */
  private readonly open = new Set<Inode>();
  private run = 0;

  constructor(readonly names: Names) {}

  get notes(): Note[] {
    return [...this.noted.values()].sort((a, b) => b.kind.localeCompare(a.kind) || a.line - b.line);
  }

  note(kind: Note['kind'], text: string, line = this.line): void {
    const count = [...this.noted.values()].filter((note) => note.kind === kind).length;
    const said = count < NOTES_MAX ? text : 'There is more of this kind, from here on.';
    if (!this.noted.has(kind + said)) this.noted.set(kind + said, { kind, line, text: said });
  }

  nameOf(inode: Inode): string | undefined {
    return inode === this.names.root ? this.names.shown('') : this.nameAt(inode.names[0]);
  }

  nameAt(place: Place | undefined): string | undefined {
    const path = pathOf(place);
    return path === undefined ? undefined : this.names.shown(path);
  }

  /** Makes something under a name, which the call has thereby shown to be free. */
  make(place: Place, kind: Inode['kind']): Inode {
    this.vacate(place);
    const inode = newInode(place.parent.kind === 'other' ? 'other' : kind);
    bind(place, inode);
    this.add(kind === 'directory' ? 'mkdir' : 'create', inode);
    return inode;
  }

  write(inode: Inode, from: number, length: number): void {
    const end = from + length;
    if (inode.size === undefined) inode.reach = Math.max(inode.reach, end);
    else inode.size = Math.max(inode.size, end);
    const last = this.list.at(-1);
    const continues = last?.verb === 'write' && last.inode === inode && last.end === from;
    if (continues && this.run >= RUN_MAX) {
      last.end = end;
      this.note('assumed', `A long run of writes to ${last.file} is kept as ${RUN_MAX} writes.`);
    } else if (this.add('write', inode, { from, end })) this.run = continues ? this.run + 1 : 1;
  }

  truncate(inode: Inode, length: number): void {
    if (inode.size === undefined) inode.oldSize = Math.max(inode.reach, length, 1);
    inode.size = length;
    this.add('truncate', inode, { from: length, end: length });
  }

  /** The size that an append starts from. */
  sizeOf(inode: Inode): number {
    inode.size ??= inode.oldSize = Math.max(inode.reach, BLOCK_BYTES);
    return inode.size;
  }

  sync(verb: 'fsync' | 'fdatasync' | 'sync', inode?: Inode): void {
    if (inode) this.add(verb, inode);
    else this.push({ line: this.line, verb, file: '', from: 0, end: 0 });
  }

  close(inode: Inode): void {
    if (this.open.delete(inode)) this.add('close', inode);
  }

  remove(place: Place, verb: 'unlink' | 'rmdir'): void {
    const inode = inodeAt(place);
    if (!inode) return;
    inode.seen = true;
    if (verb === 'rmdir' && inode.kind !== 'other') inode.kind = 'directory';
    this.add(verb, inode, { file: this.nameAt(place) });
    this.open.delete(inode);
    bind(place, null);
  }

  move(verb: 'rename' | 'link', from: Place, to: Place): void {
    const inode = inodeAt(from);
    if (!inode) {
      this.note('not-followed', `The trace does not show where ${this.nameAt(from)} comes from.`);
      return;
    }
    inode.seen = true;
    // Only an empty directory can be replaced, and that is rare, so none is assumed.
    if (verb === 'link' || inode.kind === 'directory' || inode.kind === 'other') this.vacate(to);
    const replaced = inodeAt(to);
    if (replaced === inode) return;
    const [file, target] = [this.nameAt(from), this.nameAt(to)];
    if (to.parent.kind === 'other' || target === undefined) {
      if (verb === 'rename') this.remove(from, 'unlink');
      return;
    }
    if (this.add(verb, inode, { file, to: target })) {
      this.keep(to.parent, 'directory');
      if (replaced && replaced.kind !== 'other') this.keep(replaced, 'file');
    }
    if (verb === 'rename') bind(from, null);
    bind(to, inode);
  }

  /** Notes that a name is free. If a followed file had it, the trace has missed its removal. */
  vacate(place: Place): void {
    const inode = place.parent.children.get(place.name);
    if (inode?.changed) this.remove(place, inode.kind === 'directory' ? 'rmdir' : 'unlink');
    else bind(place, null);
  }

  /** Records a change, unless it is to something that has no name or is not followed. */
  private add(verb: Change['verb'], inode: Inode, more: Partial<Change> = {}): boolean {
    const file = more.file ?? this.nameOf(inode);
    if (inode.kind === 'other' || file === undefined) return false;
    this.keep(inode, ['write', 'truncate'].includes(verb) ? 'file' : inode.kind);
    if (['create', 'write', 'truncate'].includes(verb)) this.open.add(inode);
    this.push({ line: this.line, verb, inode, from: 0, end: 0, ...more, file });
    return true;
  }

  private keep(inode: Inode, kind: Inode['kind']): void {
    if (inode.kind === 'unknown') inode.kind = kind;
    if (inode.changed) return;
    inode.changed = true;
    this.inodes.add(inode);
    for (const { parent } of inode.names) this.keep(parent, 'directory');
  }

  private push(change: Change): void {
    // Files without names are left out later, so there is some room here.
    if (this.list.push(change) <= 4 * CRASH_LIMITS.calls) return;
    const problem = `The trace goes past the limit of ${formatCount(CRASH_LIMITS.calls)} calls that change files. Trace a shorter run, such as one save.`;
    throw new ProgramError(this.line, 1, 1, problem);
  }
}
