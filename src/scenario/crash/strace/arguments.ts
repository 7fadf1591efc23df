/** The arguments of a system call, as strace prints them. */

const BRACKETS: Readonly<Record<string, number>> = { '(': 1, '[': 1, '{': 1, ')': -1, ']': -1, '}': -1 };

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at;
}

/** What `-y` puts after a descriptor. A path has its own < and > escaped, but a socket holds an arrow. */
function endOfAnnotation(text: string, start: number): number {
  const isPath = text[start + 1] === '/';
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (text[at] === '<') depth++;
    else if (text[at] === '>' && (isPath || text[at - 1] !== '-') && --depth === 0) return at;
  }
  return text.length;
}

/** Splits what follows a call's opening bracket. It gives nothing if the closing one never comes. */
export function splitArguments(text: string): { args: string[]; rest: string } | undefined {
  const args: string[] = [];
  let [depth, start] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === '"') at = endOfString(text, at);
    else if (character === '<' && /^[\dD]<[^<]/.test(text.slice(at - 1, at + 2)))
      at = endOfAnnotation(text, at);
    else if (depth === 0 && (character === ',' || character === ')')) {
      args.push(text.slice(start, at).trim());
      if (character === ')') return { args, rest: text.slice(at + 1) };
      start = at + 1;
    } else depth += BRACKETS[character] ?? 0;
  }
  return undefined;
}

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', v: '\v', f: '\f' };
const UTF_8 = new TextDecoder();

/** strace writes the bytes of all but plain ASCII in octal or, with `-x`, in hexadecimal. */
function unescaped(text: string): string {
  return text.replace(
    /((?:\\(?:x[\da-f]{2}|[0-7]{1,3})){1,4096})|\\(.)/gi,
    (_, bytes?: string, letter?: string) => {
      if (bytes === undefined) return ESCAPES[letter ?? ''] ?? letter ?? '';
      const codes = bytes.split('\\').slice(1);
      return UTF_8.decode(
        Uint8Array.from(codes, (code) => (code.startsWith('x') ? Number(`0${code}`) : parseInt(code, 8))),
      );
    },
  );
}

/** A path in quotes. Where strace could not read one, it prints an address, and this gives nothing. */
export function pathIn(argument = ''): string | undefined {
  return argument.startsWith('"') ? unescaped(argument.slice(1, endOfString(argument, 0))) : undefined;
}

export const AT_FDCWD = -100;

export interface Descriptor {
  readonly number: number;
  /** What `-y` says that it stands for: a path, or something like `pipe:[7]`. */
  readonly target?: string;
  readonly deleted: boolean;
}

export function descriptorIn(argument = ''): Descriptor {
  const number = argument.startsWith('AT_FDCWD') ? AT_FDCWD : parseInt(argument);
  const [, target, more = ''] = /^[^<]*<([^<>]*)(.*)/s.exec(argument) ?? [];
  if (target === undefined) return { number, deleted: false };
  const deleted = more.startsWith('>(deleted)') || target.endsWith(' (deleted)');
  return { number, target: unescaped(target.replace(/ \(deleted\)$/, '')), deleted };
}

/** A number, also one that is passed by its address, as in `[4096]`. NULL gives nothing. */
export function numberIn(argument = ''): number | undefined {
  const digits = /^\[?(-?\d+|0x[\da-f]+)\b/.exec(argument)?.[1];
  return digits !== undefined && Number.isSafeInteger(Number(digits)) ? Number(digits) : undefined;
}

/** With `-X raw`, strace prints flags as numbers. These are the values on x86. */
const FLAGS = {
  O_WRONLY: 0o1,
  O_RDWR: 0o2,
  O_CREAT: 0o100,
  O_EXCL: 0o200,
  O_TRUNC: 0o1000,
  O_APPEND: 0o2000,
  O_DSYNC: 0o10000,
  O_DIRECT: 0o40000,
  O_DIRECTORY: 0o200000,
  O_CLOEXEC: 0o2000000,
  O_SYNC: 0o4000000,
  O_TMPFILE: 0o20000000,
  FD_CLOEXEC: 1,
  CLOSE_RANGE_CLOEXEC: 4,
  CLONE_FS: 0x200,
  CLONE_FILES: 0x400,
  CLONE_THREAD: 0x10000,
  AT_SYMLINK_NOFOLLOW: 0x100,
  AT_REMOVEDIR: 0x200,
  RENAME_NOREPLACE: 1,
  RENAME_EXCHANGE: 2,
  RWF_DSYNC: 2,
  RWF_SYNC: 4,
  RWF_APPEND: 0x10,
  PROT_WRITE: 2,
  MAP_SHARED: 1,
  MAP_SHARED_VALIDATE: 1,
} as const;

/** Gives a test for the flags of an argument, or of a structure's field `flags`. */
export function flagsIn(argument = ''): (flag: keyof typeof FLAGS) => boolean {
  const text = /\bflags=([^,}]*)/.exec(argument)?.[1] ?? argument;
  const names = text.split(/\W+/);
  const bits = numberIn(text) ?? 0;
  return (flag) => names.includes(flag) || (bits & FLAGS[flag]) !== 0;
}
