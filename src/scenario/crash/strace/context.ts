/** One system call in its process: turns its arguments into files and places. */
import { AT_FDCWD, descriptorIn, pathIn } from './arguments';
import type { Changes } from './changes';
import type { SystemCall } from './lines';
import { inodeAt, type Inode, type Place } from './names';
import type { OpenFile, Process } from './processes';

const STANDARD_STREAMS = 3;
const TAKES_A_DIRECTORY =
  /^(?:(?:open|(?:new)?fstat|faccess|(?:un|read|sym)?link|mkdir|mknod|rename)at|statx)/;

export class Context {
  constructor(
    readonly call: SystemCall,
    readonly process: Process,
    readonly changes: Changes,
  ) {}

  get result(): number {
    return this.call.result ?? 0;
  }

  arg(index: number): string {
    return this.call.args[index] ?? '';
  }

  /** The open file that an argument names. Where `-y` gives a path, that makes up for an open that was missed. */
  file(index: number): OpenFile | undefined {
    const { number, target, deleted } = descriptorIn(this.arg(index));
    const known = this.process.get(number);
    if (target === undefined || deleted) return known;
    const inode = target.startsWith('/') ? this.changes.names.at(target) : undefined;
    if (known && (known.inode === inode || (known.inode && !inode && target.startsWith('/')))) return known;
    // What a program prints is not what it saves, even if the shell has sent it to a file.
    if (!known && number < STANDARD_STREAMS && !inode?.changed) return undefined;
    const file = { inode, append: false, writable: true, descriptors: 0 };
    this.process.set(number, file);
    return file;
  }

  /** The same for a call that changes the file, so that it matters if the file is unknown. */
  changed(index: number): (OpenFile & { inode: Inode }) | undefined {
    const file = this.file(index);
    const { number, target } = descriptorIn(this.arg(index));
    if (!file && number >= STANDARD_STREAMS && target === undefined)
      this.changes.note(
        'not-followed',
        `Descriptor ${number} is used, but the trace does not show what it stands for. Give strace -f and -y.`,
      );
    if (!file && target?.startsWith('/') && !target.startsWith('/dev/'))
      this.changes.note('assumed', 'What the program prints to its standard output and error is left out.');
    return file?.inode && file.inode.kind !== 'other' ? (file as OpenFile & { inode: Inode }) : undefined;
  }

  /** The place that a path names. In the calls that end in "at", the argument before it is its directory. */
  place(index: number, follow = false): Place | undefined {
    const path = pathIn(this.arg(index));
    if (path === undefined) return undefined;
    const own = /^\/(?:proc\/(?:self|thread-self|\d+)|dev)\/fd\/(\d+)$/.exec(path);
    if (own) return this.process.get(Number(own[1]))?.inode?.names[0];
    const from = TAKES_A_DIRECTORY.test(this.call.name)
      ? this.directory(index - 1)
      : this.process.directory.current;
    return path === '' ? from?.names[0] : this.changes.names.find(from, path, follow);
  }

  /** The same for a call that changes the name. */
  changedPlace(index: number, follow = false): Place | undefined {
    const place = this.place(index, follow);
    if (place && !['.', '..'].includes(place.name)) return place;
    this.changes.note(
      'not-followed',
      `The trace does not show where ${this.call.name} finds ${this.arg(index).slice(0, 100)}. Give strace -f and -y.`,
    );
    return undefined;
  }

  inode(index: number, follow = true): Inode | undefined {
    const place = this.place(index, follow);
    return place && inodeAt(place);
  }

  private directory(index: number): Inode | undefined {
    const { number, target } = descriptorIn(this.arg(index));
    if (number !== AT_FDCWD) return this.file(index)?.inode;
    const { directory } = this.process;
    if (target?.startsWith('/')) directory.current = this.changes.names.at(target) ?? directory.current;
    return directory.current;
  }
}

export type Handlers = Readonly<Record<string, (context: Context) => void>>;

/** Gives several calls one handler. */
export const each = (names: string, handler: Handlers[string]): Handlers =>
  Object.fromEntries(names.split(' ').map((name) => [name, handler]));
