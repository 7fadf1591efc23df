/** The files as a running program sees them, with no disk and no time. It tells what is old and what is new. */
import { formatCount } from '../format';
import { CRASH_LIMITS, type Action, type Files } from './language';
import { writeName } from './words';

/** A file or a directory, whatever its names are. */
export interface Node {
  readonly directory: boolean;
  text: string;
}

/** Why a call would fail, and which of its names is at fault. */
export interface Failure {
  readonly problem: string;
  readonly name: 'file' | 'to';
}

export function parentOf(name: string): string {
  const slash = name.lastIndexOf('/');
  return slash < 0 ? '.' : name.slice(0, slash) || '/';
}

export const isWithin = (name: string, directory: string): boolean => name.startsWith(`${directory}/`);

/** The directories that are always there: `.`, `/`, `..` and those above it. */
export const isRoot = (name: string): boolean => name === '.' || name === '/' || /^\.\.(\/\.\.)*$/.test(name);

export class Tree {
  readonly nodes = new Map<string, Node>([['.', { directory: true, text: '' }]]);
  /** Every name that has stood for something, and whether it has ever stood for a file. */
  readonly names = new Map<string, boolean>();

  get files(): Files {
    return Object.fromEntries(
      [...this.nodes].flatMap(([name, node]) => (node.directory ? [] : [[name, node.text]])),
    );
  }

  /** Carries out an action, or says why a real system would refuse it. */
  apply(action: Action): Failure | undefined {
    if (action.verb === 'sync' || action.verb === 'sleep') return undefined;
    const problem = 'to' in action ? this.checkSource(action) : this.change(action);
    if (problem) return { problem, name: 'file' };
    const later = 'to' in action ? this.move(action) : undefined;
    return later ? { problem: later, name: 'to' } : undefined;
  }

  private change(action: Exclude<Action, { to: string } | { verb: 'sync' | 'sleep' }>): string | undefined {
    const { file } = action;
    if (isRoot(file)) this.presume(file);
    if (action.verb === 'given') this.presume(action.directory ? file : parentOf(file));
    const [node, shown] = [this.nodes.get(file), writeName(file)];
    switch (action.verb) {
      case 'given':
        if (action.directory && node?.directory) return undefined;
        return node ? `${shown} is given already.` : this.add(file, { directory: false, text: action.text });
      case 'create':
      case 'mkdir':
        return node
          ? `${shown} exists already.`
          : this.add(file, { directory: action.verb === 'mkdir', text: '' });
      case 'write':
      case 'truncate': {
        if (node?.directory) return `${shown} is a directory.`;
        const target = node ?? { directory: false, text: '' };
        target.text = changedText(target.text, action);
        if (target.text.length > CRASH_LIMITS.fileBlocks)
          return `${shown} grows past the limit of ${formatCount(CRASH_LIMITS.fileBlocks)} blocks.`;
        return node ? undefined : this.add(file, target);
      }
      case 'rmdir':
        if (!node) return `There is no directory ${shown} at this line.`;
        if (isRoot(file) || !node.directory) return `${shown} is not a directory that can be removed.`;
        if (this.holdsAnything(file)) return `${shown} is not empty.`;
        this.nodes.delete(file);
        return undefined;
      case 'unlink':
        if (node?.directory) return `${shown} is a directory. Use rmdir.`;
        return this.nodes.delete(file) ? undefined : this.missing(file);
      default:
        // These open the file if it is not open, and to open a file makes it.
        return node ? undefined : this.add(file, { directory: false, text: '' });
    }
  }

  private checkSource({ verb, file }: Extract<Action, { to: string }>): string | undefined {
    const node = this.nodes.get(file);
    if (isRoot(file) || (node?.directory && verb === 'link'))
      return `${verb} cannot take the directory ${writeName(file)}.`;
    return node ? undefined : this.missing(file);
  }

  private move({ verb, file, to }: Extract<Action, { to: string }>): string | undefined {
    const [node, replaced] = [this.nodes.get(file), this.nodes.get(to)];
    if (replaced && verb === 'link') return `${writeName(to)} exists already.`;
    if (!node || node === replaced) return undefined;
    if (isRoot(to) || isWithin(to, file) || (replaced && (replaced.directory || node.directory)))
      return `${writeName(file)} cannot take the place of ${writeName(to)}.`;
    const problem = this.add(to, node);
    if (problem || verb === 'link') return problem;
    this.nodes.delete(file);
    for (const [name, inside] of node.directory ? [...this.nodes] : []) {
      if (!isWithin(name, file)) continue;
      this.nodes.delete(name);
      this.bind(to + name.slice(file.length), inside);
    }
    return undefined;
  }

  private holdsAnything(directory: string): boolean {
    return [...this.nodes.keys()].some((name) => isWithin(name, directory));
  }

  private missing(name: string): string {
    return this.names.has(name)
      ? `${writeName(name)} no longer exists at this line.`
      : `There is no ${writeName(name)} at this line. Write it first, or add: given ${writeName(name)} "AAA"`;
  }

  private add(name: string, node: Node): string | undefined {
    const parent = parentOf(name);
    if (isRoot(parent)) this.presume(parent);
    if (!this.nodes.get(parent)?.directory)
      return `There is no directory ${writeName(parent)} at this line. Make it with mkdir, or add: given ${writeName(`${parent}/`)}`;
    this.bind(name, node);
    return undefined;
  }

  private bind(name: string, node: Node): void {
    this.nodes.set(name, node);
    this.names.set(name, !node.directory || this.names.get(name) === true);
  }

  /** The directories that hold something given are given too. */
  private presume(directory: string): void {
    if (this.nodes.has(directory)) return;
    if (!isRoot(directory)) this.presume(parentOf(directory));
    if (isRoot(directory) || this.nodes.get(parentOf(directory))?.directory)
      this.bind(directory, { directory: true, text: '' });
  }
}

/** What a file holds after a write or a truncation. A hole reads as zeros. */
export function changedText(text: string, action: Extract<Action, { verb: 'write' | 'truncate' }>): string {
  if (action.verb === 'truncate') return text.slice(0, action.blocks).padEnd(action.blocks, '.');
  const at = action.at ?? text.length;
  return text.slice(0, at).padEnd(at, '.') + action.text + text.slice(at + action.text.length);
}
