/**
 * What a trace shows of the file system. It starts unknown: a name is taken to stand for something that was
 * there before, unless a call has shown that it does not.
 */
import { NOT_IN_A_NAME } from '../words';

export interface Inode {
  /** `other` is what is not followed: a device, a pipe, a symbolic link, a file that is not on a disk. */
  kind: 'unknown' | 'file' | 'directory' | 'other';
  /** Its absolute path before the program, if it existed then. */
  readonly origin?: string;
  /** Whether a call has shown that it existed. */
  seen: boolean;
  readonly names: { parent: Inode; name: string }[];
  /** What a directory holds. A name that is known to be free has null. */
  readonly children: Map<string, Inode | null>;
  /** Where a symbolic link leads. */
  target?: string;
  /** In bytes, now and before the program, once a call has shown it or something had to be assumed. */
  size?: number;
  oldSize?: number;
  /** How far reads and writes have reached while the size was unknown. */
  reach: number;
  /** Whether a change that is kept names it. */
  changed: boolean;
}

/** A name in a directory, which may be free. */
export interface Place {
  readonly parent: Inode;
  readonly name: string;
}

/** Stands for the working directory if the trace never names it. No real path can hold these names. */
export const SOMEWHERE = '/\0/\0/\0/\0/\0/\0/\0/\0';
const NOT_ON_A_DISK = /^\/(?:dev|proc|sys|run)(?:\/(?!media\b)|$)/;
const LINKS_MAX = 40;
const DEPTH_MAX = 100;

export function newInode(kind: Inode['kind'], origin?: string): Inode {
  const size = origin === undefined ? 0 : undefined;
  return { kind, origin, seen: false, names: [], children: new Map(), size, reach: 0, changed: false };
}

export function bind({ parent, name }: Place, inode: Inode | null): void {
  const names = parent.children.get(name)?.names;
  names?.splice(
    names.findIndex((one) => one.parent === parent && one.name === name),
    1,
  );
  parent.children.set(name, inode);
  inode?.names.push({ parent, name });
}

/** What a name stands for, if anything. */
export function inodeAt({ parent, name }: Place): Inode | undefined {
  if (name === '.') return parent;
  if (name === '..') return parent.names[0]?.parent ?? parent;
  if (!parent.children.has(name) && parent.origin !== undefined) {
    const origin = `${parent.origin}/${name}`;
    bind({ parent, name }, newInode(NOT_ON_A_DISK.test(origin) ? 'other' : 'unknown', origin));
  }
  return parent.children.get(name) ?? undefined;
}

/** The absolute path of a place, unless a directory above it has been removed. */
export function pathOf(place: Place | undefined): string | undefined {
  let path = '';
  for (let at = place, depth = 0; at && depth < DEPTH_MAX; at = at.parent.names[0], depth++) {
    path = `/${at.name}${path}`;
    if (at.parent.origin === '') return path;
  }
  return undefined;
}

export class Names {
  readonly root = newInode('directory', '');

  /** `start` is the directory in which the traced program began. */
  constructor(readonly start: string) {}

  /** Walks a path. With `follow`, a symbolic link at its end is followed too. */
  find(from: Inode | undefined, path: string, follow: boolean): Place | undefined {
    let parent = path.startsWith('/') ? this.root : from;
    const split = (text: string): string[] => text.split('/').filter(Boolean).reverse();
    const parts = split(path);
    for (let links = 0; parent && links < LINKS_MAX && parts.length < DEPTH_MAX;) {
      const place: Place = { parent, name: parts.pop() ?? '.' };
      const target = parent.children.get(place.name)?.target;
      if (target !== undefined && (follow || parts.length > 0)) {
        links++;
        parts.push(...split(target));
        if (target.startsWith('/')) parent = this.root;
      } else if (parts.length === 0) return place;
      else parent = inodeAt(place);
    }
    return undefined;
  }

  at(path: string): Inode | undefined {
    const place = this.find(this.root, path, true);
    return place && inodeAt(place);
  }

  /** A path as the program will name it: from the starting directory, if it lies in that. */
  shown(path: string): string {
    const inside = this.start === '/' ? '/' : `${this.start}/`;
    let name = `${path}/`.startsWith(inside) ? path.slice(inside.length) || '.' : path || '/';
    const unknownLevels = name.split('\0').length - 1;
    if (unknownLevels > 0)
      name = '../'.repeat(SOMEWHERE.length / 2 - unknownLevels) + name.slice(2 * unknownLevels + 1);
    return name.replace(/(.)\/$/, '$1').replace(NOT_IN_A_NAME, encodeURIComponent);
  }
}
