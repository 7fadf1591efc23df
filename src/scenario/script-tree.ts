/** Follows a script's names as a file system with directories would: which file each call means. */

/** A name in a directory: places in `Script.inodes` and in `Script.names`. */
export interface Entry {
  readonly directory: number;
  readonly name: number;
}

/** A file or a directory, under whatever names it has. A name that is deleted and used again means another one. */
export interface Inode {
  /** The path under which it was made. */
  readonly path: string;
  readonly entry: Entry;
  readonly directory: boolean;
  /** What it holds before the run, if it is there by then. */
  readonly given?: string;
}

export const ROOT = 0;

/** A call that the real one would answer with an error. The message follows the call's text. */
export class CallFails extends Error {}

export const partsOfPath = (path: string): string[] => path.split('/').filter((part) => part && part !== '.');

export class Tree {
  readonly inodes: Inode[] = [{ path: '.', entry: { directory: ROOT, name: 0 }, directory: true }];
  readonly names: string[] = [];
  private readonly entries = new Map<number, Map<number, number>>([[ROOT, new Map()]]);

  /** The file that a call opens, which is made if need be. */
  open(path: string, mayBeDirectory = false): number {
    const inode =
      partsOfPath(path).length === 0 ? ROOT : (this.at(this.entryOf(path)) ?? this.make(path, false));
    if (this.isDirectory(inode) && !mayBeDirectory)
      throw new CallFails(`needs a file, and ${path} is a directory`);
    return inode;
  }

  /** A file that is there before the run. So are the directories above it. */
  give(path: string, text: string): number {
    this.giveDirectory(partsOfPath(path).slice(0, -1).join('/'));
    return this.make(path, false, text);
  }

  giveDirectory(path: string): void {
    const parts = partsOfPath(path);
    for (let depth = 1; depth <= parts.length; depth++) {
      const above = parts.slice(0, depth).join('/');
      if (this.at(this.entryOf(above)) === undefined) this.make(above, true, '');
    }
  }

  mkdir(path: string): { inode: number; entry: Entry } {
    this.make(path, true);
    return this.existing(path);
  }

  rmdir(path: string): { inode: number; entry: Entry } {
    const found = this.existing(path);
    if (this.entries.get(found.inode)?.size !== 0)
      throw new CallFails(`needs an empty directory, which ${path} is not`);
    this.put(found.entry, undefined);
    return found;
  }

  private make(path: string, directory: boolean, given?: string): number {
    const entry = this.unused(path);
    const inode = this.inodes.push({ path: partsOfPath(path).join('/'), entry, directory, given }) - 1;
    if (directory) this.entries.set(inode, new Map());
    this.put(entry, inode);
    return inode;
  }

  unlink(path: string): { inode: number; entry: Entry } {
    const found = this.existing(path);
    if (this.isDirectory(found.inode)) throw new CallFails(`needs a file, and ${path} is a directory`);
    this.put(found.entry, undefined);
    return found;
  }

  link(from: string, path: string): { inode: number; entry: Entry; to: Entry } {
    const { inode, entry } = this.existing(from);
    if (this.isDirectory(inode)) throw new CallFails(`needs a file, and ${from} is a directory`);
    const to = this.unused(path);
    this.put(to, inode);
    return { inode, entry, to };
  }

  rename(from: string, path: string): { inode: number; entry: Entry; to: Entry } {
    const { inode, entry } = this.existing(from);
    const to = this.entryOf(path);
    const replaced = this.at(to);
    // Two names of one file stay as they are.
    if (replaced === inode) return { inode, entry, to };
    if (replaced !== undefined && (this.isDirectory(inode) || this.isDirectory(replaced)))
      throw new CallFails(`can only replace a file with a file, and ${path} exists`);
    if (`${partsOfPath(path).join('/')}/`.startsWith(`${partsOfPath(from).join('/')}/`))
      throw new CallFails('would move a directory into itself');
    this.put(entry, undefined);
    this.put(to, inode);
    return { inode, entry, to };
  }

  private isDirectory(inode: number): boolean {
    return this.entries.has(inode);
  }

  private at({ directory, name }: Entry): number | undefined {
    return this.entries.get(directory)?.get(name);
  }

  private put({ directory, name }: Entry, inode: number | undefined): void {
    if (inode === undefined) this.entries.get(directory)?.delete(name);
    else this.entries.get(directory)?.set(name, inode);
  }

  private existing(path: string): { inode: number; entry: Entry } {
    const entry = this.entryOf(path);
    const inode = this.at(entry);
    if (inode === undefined) throw new CallFails(`names ${path}, which does not exist by then`);
    return { inode, entry };
  }

  private unused(path: string): Entry {
    const entry = this.entryOf(path);
    if (this.at(entry) !== undefined) throw new CallFails(`makes ${path}, which exists already`);
    return entry;
  }

  private entryOf(path: string): Entry {
    const parts = partsOfPath(path);
    const last = parts.pop();
    if (last === undefined || [...parts, last].includes('..'))
      throw new CallFails('needs a name inside the program’s directory');
    let directory = ROOT;
    parts.forEach((part, depth) => {
      const inner = this.at({ directory, name: this.names.indexOf(part) });
      if (inner === undefined || !this.isDirectory(inner))
        throw new CallFails(`needs the directory ${parts.slice(0, depth + 1).join('/')}: make it with mkdir`);
      directory = inner;
    });
    const known = this.names.indexOf(last);
    return { directory, name: known < 0 ? this.names.push(last) - 1 : known };
  }
}
