/** The system calls that change names, and those that show which names exist. */
import { flagsIn, pathIn } from './arguments';
import { each, type Context, type Handlers } from './context';
import { learnSize, NAMELESS } from './data-calls';
import { inodeAt, type Inode } from './names';

/** The index of the path, for the calls that can show that a name is free or taken. */
const PATH_AT = new Map([
  ...'open stat stat64 lstat lstat64 access unlink readlink mkdir'
    .split(' ')
    .map((name) => [name, 0] as const),
  ...'openat openat2 newfstatat fstatat64 statx faccessat faccessat2 unlinkat readlinkat mkdirat'
    .split(' ')
    .map((name) => [name, 1] as const),
  ['renameat2', 3],
]);

export function learnFromFailure(context: Context): void {
  const { name, error } = context.call;
  const index = PATH_AT.get(name);
  const place = index === undefined ? undefined : context.place(index);
  if (!place || ['.', '..'].includes(place.name)) return;
  const known = place.parent.children.get(place.name);
  if (error === 'ENOENT' && name !== 'renameat2' && !known?.changed && known?.target === undefined)
    context.changes.vacate(place);
  const inode = error === 'EEXIST' ? inodeAt(place) : undefined;
  if (inode) inode.seen = true;
}

function learnFromStat(inode: Inode | undefined, status: string, byName: boolean): void {
  if (!inode) return;
  if (byName) inode.seen = true;
  const [, kind] = /_mode=(S_IF[A-Z]+)/.exec(status) ?? [];
  // A link whose end is unknown is taken to be the file that it leads to.
  if (kind === 'S_IFLNK') return;
  if (kind && inode.kind === 'unknown')
    inode.kind = kind === 'S_IFREG' ? 'file' : kind === 'S_IFDIR' ? 'directory' : 'other';
  const [, size] = /\bstx?_size=(\d{1,15})/.exec(status) ?? [];
  if (size) learnSize(inode, Number(size));
}

function statAt(context: Context, status: string, flags: string): void {
  if (pathIn(context.arg(1)) === '') learnFromStat(context.file(0)?.inode, status, false);
  else learnFromStat(context.inode(1, !flagsIn(flags)('AT_SYMLINK_NOFOLLOW')), status, true);
}

function rename(context: Context, fromIndex: number, toIndex: number): void {
  const { changes } = context;
  const has = flagsIn(context.arg(4));
  const [from, to] = [context.changedPlace(fromIndex), context.changedPlace(toIndex)];
  if (!from || !to) return;
  if (has('RENAME_NOREPLACE')) changes.vacate(to);
  if (!has('RENAME_EXCHANGE')) {
    changes.move('rename', from, to);
    return;
  }
  const spare = { parent: to.parent, name: `(exchanged-${changes.line})` };
  changes.vacate(spare);
  changes.move(inodeAt(to)?.kind === 'directory' ? 'rename' : 'link', to, spare);
  changes.move('rename', from, to);
  changes.move('rename', spare, from);
  changes.note(
    'not-followed',
    `The exchange of ${changes.nameAt(from)} and ${changes.nameAt(to)} is one step. It is taken as three.`,
  );
}

function link(context: Context, fromIndex: number, toIndex: number): void {
  const [from, to] = [context.changedPlace(fromIndex), context.changedPlace(toIndex)];
  if (!from || !to) return;
  context.changes.vacate(to);
  context.changes.move(from.name.startsWith(NAMELESS) ? 'rename' : 'link', from, to);
}

function remove(context: Context, index: number, verb: 'unlink' | 'rmdir'): void {
  const place = context.changedPlace(index);
  if (place) context.changes.remove(place, verb);
}

function make(context: Context, index: number, kind: Inode['kind']): Inode | undefined {
  const place = context.changedPlace(index);
  return place && context.changes.make(place, kind);
}

function symlink(context: Context, index: number): void {
  const inode = make(context, index, 'other');
  if (!inode) return;
  inode.target = pathIn(context.arg(0));
  context.changes.note(
    'not-followed',
    `The symbolic link ${context.changes.nameOf(inode)} is left out of the verdict.`,
  );
}

function changeDirectory({ process }: Context, inode: Inode | undefined): void {
  process.directory.current = inode;
  if (inode?.kind === 'unknown') inode.kind = 'directory';
}

export const NAME_CALLS: Handlers = {
  ...each('stat stat64', (context) => learnFromStat(context.inode(0), context.arg(1), true)),
  ...each('lstat lstat64', (context) => learnFromStat(context.inode(0, false), context.arg(1), true)),
  ...each('fstat fstat64', (context) => learnFromStat(context.file(0)?.inode, context.arg(1), false)),
  ...each('newfstatat fstatat64', (context) => statAt(context, context.arg(2), context.arg(3))),
  statx: (context) => statAt(context, context.arg(4), context.arg(2)),
  access: (context) => learnFromStat(context.inode(0), '', true),
  ...each('faccessat faccessat2', (context) => learnFromStat(context.inode(1), '', true)),
  rename: (context) => rename(context, 0, 1),
  ...each('renameat renameat2', (context) => rename(context, 1, 3)),
  link: (context) => link(context, 0, 1),
  linkat: (context) => link(context, 1, 3),
  unlink: (context) => remove(context, 0, 'unlink'),
  rmdir: (context) => remove(context, 0, 'rmdir'),
  unlinkat: (context) => remove(context, 1, flagsIn(context.arg(2))('AT_REMOVEDIR') ? 'rmdir' : 'unlink'),
  mkdir: (context) => void make(context, 0, 'directory'),
  mkdirat: (context) => void make(context, 1, 'directory'),
  mknod: (context) => void make(context, 0, 'other'),
  mknodat: (context) => void make(context, 1, 'other'),
  symlink: (context) => symlink(context, 1),
  symlinkat: (context) => symlink(context, 2),
  chdir: (context) => changeDirectory(context, context.inode(0)),
  fchdir: (context) => changeDirectory(context, context.file(0)?.inode),
};
