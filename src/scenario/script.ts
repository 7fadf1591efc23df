/** The little language of a `script` task. docs/scenarios.md describes it. */
import { formatCount } from './format';
import { InputError, quote } from './input-error';
import { LIMITS } from './limits';
import { GiB, HOUR, PAGE_BYTES, TiB } from './settings/types';
import { parseQuantity } from './units';

const ON_A_FILE = ['fsync', 'fdatasync', 'close', 'unlink'] as const;
const ON_ALL = ['sync', 'unmount'] as const;

export interface Step {
  readonly text: string;
  /** `none` is a sleep. */
  readonly call: 'none' | 'write' | 'read' | 'trim' | (typeof ON_A_FILE)[number] | (typeof ON_ALL)[number];
  readonly file: number;
  readonly offset: number;
  /** Bytes, or for a sleep nanoseconds. */
  readonly amount: number;
  /** What `w0:a` writes. */
  readonly letter?: string;
}

export interface Script {
  readonly steps: readonly Step[];
  readonly files: readonly string[];
}

const DEFAULT_FILE = 'file';
const PAGE_CALLS = { w: 'write', r: 'read', t: 'trim' } as const;
const FORMS =
  'write FILE SIZE at OFFSET, read, fsync, fdatasync, close, unlink, sync, unmount, sleep TIME, w0:a, r0 or t0';

class Reader {
  readonly files: string[] = [];
  private readonly positions = new Map<string, number>();
  private last = DEFAULT_FILE;

  /** A step, or what is wrong with it. */
  read(text: string): Omit<Step, 'text'> | string {
    const page = /^([wrt])(\d{1,9})(?:\s*:\s*(\S))?$/u.exec(text);
    if (page) {
      const call = PAGE_CALLS[page[1] as keyof typeof PAGE_CALLS];
      if ((call === 'write') !== (page[3] !== undefined))
        return call === 'write' ? 'needs one character to write, as in w0:a' : 'takes no value';
      return {
        call,
        file: this.numberOf(DEFAULT_FILE),
        offset: Number(page[2]) * PAGE_BYTES,
        amount: PAGE_BYTES,
        letter: page[3],
      };
    }
    const [, word = '', rest = ''] = /^(\S+?)(?:\(\))?(?:\s+(.*))?$/s.exec(text) ?? [];
    const verb = word.toLowerCase();
    const bare = { file: 0, offset: 0, amount: 0 };
    const onAll = ON_ALL.find((call) => call === verb);
    if (onAll) return rest ? 'takes nothing more' : { ...bare, call: onAll };
    if (verb === 'sleep') {
      const seconds = parseQuantity('seconds', rest) ?? 0;
      return seconds >= 1e-9 && seconds <= 24 * HOUR
        ? { ...bare, call: 'none', amount: Math.round(seconds * 1e9) }
        : 'needs a time of up to 24 h, as in sleep 2s';
    }
    const [, name = this.last, more = ''] = /^(?:([A-Za-z][\w.-]{0,31})(?:\s+|$))?(.*)$/s.exec(rest) ?? [];
    const onFile = ON_A_FILE.find((call) => call === verb);
    if (onFile === 'unlink') for (const call of ['write', 'read']) this.positions.delete(`${call} ${name}`);
    if (onFile)
      return more ? 'takes only a file’s name' : { ...bare, call: onFile, file: this.numberOf(name) };
    return verb === 'write' || verb === 'read' ? this.transfer(verb, name, more) : `is none of ${FORMS}`;
  }

  private transfer(call: 'write' | 'read', name: string, text: string): Omit<Step, 'text'> | string {
    const [size = '', place, ...extra] = text.split(/\s+at\s+/i);
    const amount = parseQuantity('bytes', size) ?? 0;
    const offset =
      place === undefined
        ? (this.positions.get(`${call} ${name}`) ?? 0)
        : (parseQuantity('bytes', place) ?? -1);
    if (!Number.isInteger(amount) || amount < 1 || amount > GiB)
      return `needs a size from 1 B to 1 GiB, as in ${call} notes 16KiB`;
    if (!Number.isInteger(offset) || offset < 0 || offset > TiB || extra.length > 0)
      return 'needs an offset from 0 to 1 TiB after “at”';
    this.positions.set(`${call} ${name}`, offset + amount);
    return { call, file: this.numberOf(name), offset, amount };
  }

  private numberOf(name: string): number {
    this.last = name;
    return this.files.includes(name) ? this.files.indexOf(name) : this.files.push(name) - 1;
  }
}

const TEXT_MAX = 200;
let latest: { text: string; script: Script } | undefined;

/** `name` is the setting's, for messages. */
export function readScript(text: string, name = 'The script'): Script {
  if (latest?.text === text) return latest.script;
  // The character that a page is given may itself be a comma.
  const pieces = text.match(/[^\S\r\n]*w\d+\s*:[,;](?=\s*(?:[,;\n]|$))|[^,;\r\n]+/g) ?? [];
  const commands = pieces.map((piece) => piece.trim()).filter(Boolean);
  if (commands.length === 0 || commands.length > LIMITS.scriptSteps)
    throw new InputError(
      `${name} has ${formatCount(commands.length)} calls. It takes from 1 to ${formatCount(LIMITS.scriptSteps)}.`,
    );
  const reader = new Reader();
  const steps = commands.map((command, index) => {
    const step =
      command.length > TEXT_MAX ? `is over the limit of ${TEXT_MAX} characters` : reader.read(command);
    const problem =
      reader.files.length > LIMITS.scriptFiles ? `goes past the limit of ${LIMITS.scriptFiles} files` : step;
    if (typeof problem === 'string')
      throw new InputError(`${name}: call ${index + 1}, ${quote(command)}, ${problem}.`);
    return { text: command, ...problem };
  });
  latest = { text, script: { steps, files: reader.files } };
  return latest.script;
}
