/** The little language of a `script` task. docs/durability.md describes it. */
import { formatCount } from './format';
import { InputError, quote } from './input-error';
import { LIMITS } from './limits';
import { CallFails, partsOfPath, ROOT, Tree, type Entry, type Inode } from './script-tree';
import { GiB, HOUR, PAGE_BYTES, TiB } from './settings/types';
import { parseQuantity } from './units';

const ON_A_FILE = ['fsync', 'fdatasync', 'close', 'unlink'] as const;
const ON_TWO_NAMES = ['rename', 'link'] as const;
const ON_ALL = ['sync', 'unmount'] as const;

export interface Step {
  readonly text: string;
  /** Lines count from 1. Several calls may share one. */
  readonly line: number;
  /** `none` is a sleep. `rmdir` is an `unlink`. */
  readonly call:
    | 'none'
    | 'write'
    | 'read'
    | 'trim'
    | 'truncate'
    | 'mkdir'
    | (typeof ON_A_FILE)[number]
    | (typeof ON_TWO_NAMES)[number]
    | (typeof ON_ALL)[number];
  /** Its place in `Script.files`. On flat files, a name is a file. */
  readonly file: number;
  /** Its place in `Script.inodes`: the file that the name means by then, on a file system with names. */
  readonly inode: number;
  /** The name that the call makes its file under, or takes away; and the one that `rename` or `link` gives it. */
  readonly entry?: Entry;
  readonly to?: Entry;
  /** For a truncation, the length that it leaves. */
  readonly offset: number;
  /** Bytes, or for a sleep nanoseconds. */
  readonly amount: number;
  /** What `w0:a` or `write FILE "TEXT"` writes. One letter fills one block. */
  readonly letters?: string;
}

/** What is wrong with one call. An editor can show `problem` beside the line. */
export class ScriptError extends InputError {
  readonly line: number;

  constructor(
    name: string,
    { line, text, place }: Command,
    readonly problem: string,
  ) {
    super(`${name}: ${place}, ${quote(text)}, ${problem}.`);
    this.line = line;
  }
}

interface Command {
  readonly text: string;
  readonly line: number;
  /** As a message gives it. */
  readonly place: string;
}

/** Why some kind of file system cannot run a script. */
export type Objection = readonly [command: Command, problem: string];

export interface Script {
  /** Its calls. A `given` line is not among them: see `Inode.given`. */
  readonly steps: readonly Step[];
  /** The paths that it uses, in order of first use. */
  readonly files: readonly string[];
  /** The files and directories that those come to mean. The first is the directory that it runs in. */
  readonly inodes: readonly Inode[];
  /** The parts of those paths. */
  readonly names: readonly string[];
  /** Its first call that flat files cannot serve, and its first that a file system with names cannot. */
  readonly onFlatFiles?: Objection;
  readonly withNames?: Objection;
}

type Call = Omit<Step, 'text' | 'line'>;

const DEFAULT_FILE = 'file';
const PAGE_CALLS = { w: 'write', r: 'read', t: 'trim' } as const;
const FORMS =
  'write FILE "TEXT" at BLOCK, write FILE SIZE at OFFSET, read, fsync, fdatasync, close, unlink, truncate, rename, link, mkdir, rmdir, given, sync, unmount, sleep TIME, w0:a, r0 or t0';
const BARE = { file: 0, inode: ROOT, offset: 0, amount: 0 };

/** A path does not begin as a number does, so that it cannot be taken for a size. */
const PATH_AND_MORE = /^(?:((?!\.?\d)[\p{L}_./][\p{L}\p{N}_./~+@#=-]*)(?:\s+|$))?(.*)$/su;

class Reader {
  readonly files: string[] = [];
  readonly tree = new Tree();
  onFlatFiles?: Objection;
  withNames?: Objection;
  /** By file: where its next read and its next write of a size go, and how long it is. */
  private readonly cursors = new Map<number, { read: number; write: number; size: number }>();
  private last = DEFAULT_FILE;
  private called = false;
  private command: Command = { text: '', line: 0, place: '' };

  /** A call, or what is wrong with it. A `given` line has nothing to return. */
  read(command: Command): Call | string | undefined {
    this.command = command;
    const page = /^([wrt])(\d{1,9})(?:\s*:\s*(\S))?$/u.exec(command.text);
    const [, word = '', rest = ''] = /^(\S+?)(?:\(\))?(?:\s+(.*))?$/s.exec(command.text) ?? [];
    const verb = word.toLowerCase();
    if (verb === 'given') return this.given(rest);
    this.called = true;
    return page ? this.page(page) : this.call(verb, rest);
  }

  private page([, initial, block, letters]: RegExpExecArray): Call | string {
    const call = PAGE_CALLS[initial as keyof typeof PAGE_CALLS];
    if ((call === 'write') !== (letters !== undefined))
      return call === 'write' ? 'needs one character to write, as in w0:a' : 'takes no value';
    if (call === 'trim') this.withNames ??= [this.command, 'trims a page, which only flat files allow'];
    const [opened, offset] = [this.open(DEFAULT_FILE), Number(block) * PAGE_BYTES];
    if (call === 'write') this.grow(opened.inode, offset + PAGE_BYTES);
    return { ...opened, call, offset, amount: PAGE_BYTES, letters };
  }

  private call(verb: string, rest: string): Call | string {
    const onAll = ON_ALL.find((call) => call === verb);
    if (onAll) return rest ? 'takes nothing more' : { ...BARE, call: onAll };
    if (verb === 'sleep') {
      const seconds = parseQuantity('seconds', rest) ?? 0;
      return seconds >= 1e-9 && seconds <= 24 * HOUR
        ? { ...BARE, call: 'none', amount: Math.round(seconds * 1e9) }
        : 'needs a time of up to 24 h, as in sleep 2s';
    }
    const [, path, more = ''] = PATH_AND_MORE.exec(rest) ?? [];
    const onTwo = ON_TWO_NAMES.find((call) => call === verb);
    if (onTwo) return this.onTwoNames(onTwo, path, more);
    if (verb === 'truncate') return this.truncate(path ?? this.last, more);
    if (verb === 'mkdir' || verb === 'rmdir')
      return path && !more ? this.onDirectory(verb, path) : `needs one name, as in ${verb} logs`;
    const onFile = ON_A_FILE.find((call) => call === verb);
    if (onFile) return more ? 'takes only a file’s name' : this.onFile(onFile, path ?? this.last);
    if (verb === 'write' && /["“”']/.test(more)) return this.writeText(path ?? this.last, more);
    return verb === 'write' || verb === 'read'
      ? this.transfer(verb, path ?? this.last, more)
      : `is none of ${FORMS}`;
  }

  private given(rest: string): string | undefined {
    const [, path, more = ''] = PATH_AND_MORE.exec(rest) ?? [];
    const isDirectory = path?.endsWith('/') && !more;
    const letters = isDirectory ? '' : /^"([^"]*)"$/.exec(more)?.[1];
    if (!path || letters === undefined) return 'needs a file and its text, as in given config "AAA"';
    if (this.called) return 'must come before the first call';
    const problem = problemWith(letters);
    if (problem) return problem;
    this.needsNames();
    this.numberOf(path);
    if (isDirectory) this.attempt(() => this.tree.giveDirectory(path));
    else
      this.attempt(() => (this.cursorOf(this.tree.give(path, letters)).size = letters.length * PAGE_BYTES));
    return undefined;
  }

  private onFile(call: (typeof ON_A_FILE)[number], path: string): Call {
    if (call !== 'unlink') return { ...BARE, call, ...this.open(path, true) };
    if (path.includes('/')) this.needsNames();
    return { ...BARE, call, file: this.numberOf(path), ...this.attempt(() => this.tree.unlink(path)) };
  }

  private onDirectory(verb: 'mkdir' | 'rmdir', path: string): Call {
    this.needsNames();
    const found = this.attempt(() => this.tree[verb](path));
    return { ...BARE, call: verb === 'mkdir' ? verb : 'unlink', file: this.numberOf(path), ...found };
  }

  private truncate(path: string, more: string): Call | string {
    const [fits, blocks = '0'] = /^(?:to\s+(\d{1,8}))?$/i.exec(more) ?? [];
    if (fits === undefined)
      return 'takes a file’s name, and after “to” the blocks to leave, as in truncate log to 2';
    this.needsNames();
    const [opened, size] = [this.open(path), Number(blocks) * PAGE_BYTES];
    this.cursors.set(opened.inode, { read: 0, write: size, size });
    return { ...BARE, ...opened, call: 'truncate', offset: size };
  }

  private onTwoNames(
    call: (typeof ON_TWO_NAMES)[number],
    from: string | undefined,
    more: string,
  ): Call | string {
    const [, to, extra] = PATH_AND_MORE.exec(more) ?? [];
    if (!from || !to || extra) return `needs two names, as in ${call} tmp config`;
    this.needsNames();
    const file = this.numberOf(from);
    this.numberOf(to);
    return { ...BARE, call, file, ...this.attempt(() => this.tree[call](from, to)) };
  }

  private writeText(path: string, text: string): Call | string {
    const [, letters, block] = /^"([^"]+)"(?:\s+at\s+(\d{1,8}))?$/i.exec(text) ?? [];
    if (letters === undefined)
      return 'needs letters between straight quotes, and after “at” a block’s number, as in write config "BBB" at 0';
    const problem = problemWith(letters);
    if (problem) return problem;
    const opened = this.open(path);
    const cursor = this.cursorOf(opened.inode);
    const offset = Number(block ?? Math.ceil(cursor.size / PAGE_BYTES)) * PAGE_BYTES;
    const amount = letters.length * PAGE_BYTES;
    cursor.write = this.grow(opened.inode, offset + amount);
    return { ...opened, call: 'write', offset, amount, letters };
  }

  private transfer(call: 'write' | 'read', path: string, text: string): Call | string {
    const [size = '', place, ...extra] = text.split(/\s+at\s+/i);
    const amount = parseQuantity('bytes', size) ?? 0;
    if (!Number.isInteger(amount) || amount < 1 || amount > GiB)
      return `needs a size from 1 B to 1 GiB, as in ${call} notes 16KiB`;
    const opened = this.open(path);
    const cursor = this.cursorOf(opened.inode);
    const offset = place === undefined ? cursor[call] : (parseQuantity('bytes', place) ?? -1);
    if (!Number.isInteger(offset) || offset < 0 || offset > TiB || extra.length > 0)
      return 'needs an offset from 0 to 1 TiB after “at”';
    cursor[call] = offset + amount;
    if (call === 'write') this.grow(opened.inode, offset + amount);
    return { ...opened, call, offset, amount };
  }

  private open(path: string, mayBeDirectory = false): Pick<Call, 'file' | 'inode' | 'entry'> {
    const inode = this.attempt(() => this.tree.open(path, mayBeDirectory)) ?? ROOT;
    if (path.includes('/') || path.startsWith('..') || inode === ROOT) this.needsNames();
    return { file: this.numberOf(path), inode, entry: this.tree.inodes[inode]?.entry };
  }

  /** On flat files a call cannot fail, so this is held against the script only where it runs with names. */
  private attempt<T>(call: () => T): T | undefined {
    try {
      return call();
    } catch (error) {
      if (!(error instanceof CallFails)) throw error;
      this.withNames ??= [this.command, error.message];
      return undefined;
    }
  }

  private needsNames(): void {
    this.onFlatFiles ??= [this.command, 'needs a file system with names and directories'];
  }

  private cursorOf(inode: number): { read: number; write: number; size: number } {
    const cursor = this.cursors.get(inode) ?? { read: 0, write: 0, size: 0 };
    this.cursors.set(inode, cursor);
    return cursor;
  }

  private grow(inode: number, end: number): number {
    const cursor = this.cursorOf(inode);
    cursor.size = Math.max(cursor.size, end);
    return end;
  }

  private numberOf(path: string): number {
    const name = partsOfPath(path).join('/') || '.';
    this.last = name;
    return this.files.includes(name) ? this.files.indexOf(name) : this.files.push(name) - 1;
  }
}

/** In what a crash leaves, “.” stands for zeros and “?” for garbage, so neither can be written. */
function problemWith(letters: string): string | undefined {
  if (letters.length > LIMITS.scriptLetters)
    return `is over the limit of ${formatCount(LIMITS.scriptLetters)} letters`;
  return /[^\p{L}\p{N}]|[^\0-\uffff]/u.test(letters)
    ? 'may have only letters and digits between its quotes. Each fills one block'
    : undefined;
}

const TEXT_MAX = 200;

// The character that a page is given may itself be a comma. A comment runs to the end of its line.
const PIECE = /\s*w\d+\s*:(?:[,;]|\s*[#"])(?=\s*(?:[,;]|$))|\s*#.*|(?:"[^"]*"|\S#|[^,;#])+/g;

function commandsOf(text: string): Command[] {
  const lines = text.split(/\r\n?|\n/);
  return lines
    .flatMap((whole, index) =>
      (whole.match(PIECE) ?? []).map((piece) => ({ text: piece.trim(), line: index + 1 })),
    )
    .filter((command) => command.text && !command.text.startsWith('#'))
    .map((command, index) => ({
      ...command,
      place: `${lines.length > 1 ? `line ${command.line}, ` : ''}call ${index + 1}`,
    }));
}

let latest: { text: string; script: Script } | undefined;

/** `name` is the setting's, for messages. A fault in one call is thrown as a ScriptError. */
export function readScript(text: string, name = 'The script'): Script {
  if (latest?.text === text) return latest.script;
  const commands = commandsOf(text);
  if (commands.length === 0 || commands.length > LIMITS.scriptSteps)
    throw new InputError(
      `${name} has ${formatCount(commands.length)} calls. It takes from 1 to ${formatCount(LIMITS.scriptSteps)}.`,
    );
  const reader = new Reader();
  const steps = commands.flatMap((command): Step[] => {
    const call =
      command.text.replace(/"[^"]*"/, '').length > TEXT_MAX
        ? `is over the limit of ${TEXT_MAX} characters`
        : reader.read(command);
    const problem =
      reader.files.length > LIMITS.scriptFiles ? `goes past the limit of ${LIMITS.scriptFiles} files` : call;
    if (typeof problem === 'string') throw new ScriptError(name, command, problem);
    return problem ? [{ text: command.text, line: command.line, ...problem }] : [];
  });
  const { files, tree, onFlatFiles, withNames } = reader;
  latest = { text, script: { steps, files, inodes: tree.inodes, names: tree.names, onFlatFiles, withNames } };
  return latest.script;
}
