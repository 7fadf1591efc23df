/** The system calls that open a file, move its offset, change what it holds or make it durable. */
import { descriptorIn, flagsIn, numberIn } from './arguments';
import { each, type Context, type Handlers } from './context';
import { inodeAt, pathOf, type Inode, type Place } from './names';

/** The name that a file opened with O_TMPFILE has in the program, until it is given one. */
export const NAMELESS = '(no-name-';

/** Where an open led. The path that `-y` prints has its symbolic links resolved, which shows where they lead. */
function opened(context: Context, index: number): Place | undefined {
  const named = context.place(index, true);
  const { target, deleted } = descriptorIn(context.call.returned);
  if (target === undefined || deleted) return named;
  const { names } = context.changes;
  const real = target.startsWith('/') ? names.find(undefined, target, false) : undefined;
  if (named && real && named.name === real.name && named.parent !== real.parent && !named.parent.changed)
    named.parent.target = pathOf(real.parent.names[0]);
  return real;
}

function open(context: Context, index: number, flags: string): void {
  const has = flagsIn(flags);
  const { changes, process, result } = context;
  const writable = has('O_WRONLY') || has('O_RDWR');
  const place = has('O_TMPFILE') ? context.place(index, true) : opened(context, index);
  let inode = place && inodeAt(place);
  if (has('O_TMPFILE'))
    inode &&= changes.make({ parent: inode, name: `${NAMELESS}${changes.line})` }, 'file');
  else if (place && has('O_CREAT') && (has('O_EXCL') || !inode)) inode = changes.make(place, 'file');
  else if (inode) {
    if (!has('O_CREAT')) inode.seen = true;
    if (has('O_DIRECTORY') && inode.kind === 'unknown') inode.kind = 'directory';
    if (has('O_TRUNC')) changes.truncate(inode, 0);
  } else if (writable && !context.call.returned.includes(':['))
    changes.note(
      'not-followed',
      `The trace does not show where ${context.arg(index).slice(0, 100)} comes from.`,
    );
  if (inode && writable && has('O_DIRECT') && inode.kind !== 'other')
    changes.note(
      'not-followed',
      `${changes.nameOf(inode)} is opened with O_DIRECT. Its writes are taken to go through the cache.`,
    );
  const sync = has('O_SYNC') ? 'fsync' : has('O_DSYNC') ? 'fdatasync' : undefined;
  process.set(
    result,
    { inode, offset: 0, append: has('O_APPEND'), sync, writable, descriptors: 0 },
    has('O_CLOEXEC'),
  );
}

/** `at` is the offset, for the calls that take one and leave the descriptor's alone. */
function write(context: Context, index: number, at?: number, flags = ''): void {
  const { changes, result } = context;
  const file = result > 0 ? context.changed(index) : undefined;
  if (!file) return;
  const has = flagsIn(flags);
  const given = at !== undefined && at >= 0 ? at : undefined;
  // On Linux, O_APPEND overrides even the offset of a pwrite.
  const from =
    (file.append || has('RWF_APPEND') ? undefined : (given ?? file.offset)) ?? changes.sizeOf(file.inode);
  changes.write(file.inode, from, result);
  if (given === undefined) file.offset = from + result;
  const sync = has('RWF_SYNC') ? 'fsync' : (file.sync ?? (has('RWF_DSYNC') ? 'fdatasync' : undefined));
  if (sync) changes.sync(sync, file.inode);
}

function read(context: Context, index: number, at?: number): void {
  const file = context.file(index);
  const from = at !== undefined && at >= 0 ? at : file?.offset;
  if (!file?.inode || from === undefined) return;
  if (from !== at) file.offset = from + context.result;
  if (context.result > 0) file.inode.reach = Math.max(file.inode.reach, from + context.result);
}

export function learnSize(inode: Inode, size: number): void {
  if (inode.size === undefined) inode.size = inode.oldSize = size;
  if (size > 0) inode.seen = true;
}

function seek(context: Context, position: number | undefined, whence: string): void {
  const file = context.file(0);
  if (!file || position === undefined) return;
  file.offset = position;
  if (file.inode && /SEEK_END|^(0x)?2$/.test(whence))
    learnSize(file.inode, position - (numberIn(context.arg(1)) ?? 0));
}

function truncate(context: Context, inode: Inode | undefined): void {
  const length = numberIn(context.arg(1));
  if (!inode || length === undefined || length < 0) return;
  if (length !== inode.size || length === 0) context.changes.truncate(inode, length);
}

function allocate(context: Context): void {
  const { changes } = context;
  const inode = context.changed(0)?.inode;
  const end = (numberIn(context.arg(2)) ?? 0) + (numberIn(context.arg(3)) ?? 0);
  if (!inode || /^(FALLOC_FL_KEEP_SIZE|0x1|1)$/.test(context.arg(1))) return;
  if (!/^(0|FALLOC_FL_ALLOCATE_RANGE)$/.test(context.arg(1)))
    notFollowed(context, inode, `fallocate with ${context.arg(1)}`);
  else if (end > changes.sizeOf(inode)) changes.truncate(inode, end);
}

function notFollowed({ changes }: Context, inode: Inode | undefined, what: string): void {
  const name = inode && inode.kind !== 'other' ? changes.nameOf(inode) : undefined;
  if (name !== undefined)
    changes.note('not-followed', `${name} is changed through ${what}, which is not followed.`);
}

function map(context: Context): void {
  const has = flagsIn(context.arg(3));
  if (!has('MAP_SHARED') && !has('MAP_SHARED_VALIDATE')) return;
  const file = context.file(4);
  const name = file?.inode && file.inode.kind !== 'other' ? context.changes.nameOf(file.inode) : undefined;
  if (name !== undefined && flagsIn(context.arg(2))('PROT_WRITE'))
    context.changes.note(
      'not-followed',
      `${name} is mapped for writing with mmap. A trace does not show what is stored through a mapping.`,
    );
}

function sync(verb: 'fsync' | 'fdatasync'): Handlers[string] {
  return (context) => {
    const file = context.changed(0);
    if (file) context.changes.sync(verb, file.inode);
  };
}

export const DATA_CALLS: Handlers = {
  open: (context) => open(context, 0, context.arg(1)),
  creat: (context) => open(context, 0, 'O_WRONLY|O_CREAT|O_TRUNC'),
  ...each('openat openat2', (context) => open(context, 1, context.arg(2))),
  ...each('write writev', (context) => write(context, 0)),
  ...each('pwrite pwrite64 pwritev pwritev2', (context) =>
    write(context, 0, numberIn(context.arg(3)), context.arg(4)),
  ),
  ...each('read readv', (context) => read(context, 0)),
  ...each('pread pread64 preadv preadv2', (context) => read(context, 0, numberIn(context.arg(3)))),
  ...each('copy_file_range splice', (context) => {
    read(context, 0, numberIn(context.arg(1)));
    write(context, 2, numberIn(context.arg(3)));
  }),
  ...each('sendfile sendfile64', (context) => {
    read(context, 1, numberIn(context.arg(2)));
    write(context, 0);
  }),
  lseek: (context) => seek(context, context.result, context.arg(2)),
  _llseek: (context) => seek(context, numberIn(context.arg(2)), context.arg(3)),
  ...each('truncate truncate64', (context) => truncate(context, context.inode(0))),
  ...each('ftruncate ftruncate64', (context) => truncate(context, context.changed(0)?.inode)),
  fallocate: allocate,
  fsync: sync('fsync'),
  fdatasync: sync('fdatasync'),
  ...each('sync syncfs', ({ changes }) => changes.sync('sync')),
  ...each('sync_file_range sync_file_range2', ({ changes }) =>
    changes.note(
      'not-followed',
      'sync_file_range is left out. It starts writes early, but makes nothing durable.',
    ),
  ),
  ...each('mmap mmap2', map),
  ...each('io_uring_setup io_uring_enter', ({ changes }) =>
    changes.note(
      'not-followed',
      'The program uses io_uring. A trace does not show what it submits that way.',
    ),
  ),
  io_submit: ({ changes }) =>
    changes.note('not-followed', 'What the program submits with io_submit is not followed.'),
  ioctl: (context) => {
    if (/FICLONE/.test(context.arg(1))) notFollowed(context, context.file(0)?.inode, 'a reflink (FICLONE)');
  },
};
