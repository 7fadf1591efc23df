/** Reads the operands of GNU's or BSD's dd as one job. The device is where it writes, or else where it reads. */
import { InputError, quote } from '../input-error';
import type { JobList } from './fio-jobs';
import { DEFAULTS, type Options } from './fio-options';
import type { Line } from './lines';

const DEFAULT_BLOCK = 512;
const OPERANDS = 'if of bs ibs obs cbs count skip iseek seek oseek conv iflag oflag status'.split(' ');
const SMALL_UNITS = new Map(Object.entries({ '': 1, c: 1, B: 1, w: 2, b: 512 }));

/** Flags that the model follows, or that change nothing in it. */
const FLAGS_FOLLOWED =
  /^(?:f(?:data)?sync|d?sync|direct|(?:count|skip|seek)_bytes|fullblock|append|excl|no(?:trunc|creat|error|atime|ctty|follow|nblock)|binary|text)$/;

/** They give data without any device being read. */
const GENERATORS = /^\/dev\/(?:zero|u?random|stdin)$/;

/** `K` and `KiB` are 1024, and `kB` is 1000. `2x4K` is a product. */
function readNumber(key: string, text: string): number {
  const factors = text.split('x').map((factor) => {
    const [, digits, small = '', prefix, tail] =
      /^(\d+)(?:([cwbB])|([kKmMgGtTP])(i?B)?)?$/.exec(factor) ?? [];
    const unit = prefix
      ? (tail === 'B' ? 1000 : 1024) ** ('kmgtp'.indexOf(prefix.toLowerCase()) + 1)
      : SMALL_UNITS.get(small);
    return Number(digits) * Number(unit);
  });
  const product = factors.reduce((total, factor) => total * factor);
  if (text.includes('$'))
    throw new InputError(`${key}: ${quote(text)} depends on the host that runs dd. Put the value in.`);
  if (Number.isNaN(product))
    throw new InputError(
      `${key}: ${quote(text)} is not a whole number, with or without a suffix such as K, M or MB.`,
    );
  if (product > Number.MAX_SAFE_INTEGER) throw new InputError(`${key}: ${quote(text)} is too large.`);
  if (product === 0 && key !== 'count') throw new InputError(`${key}: it must be at least 1.`);
  return product;
}

class Operands {
  private readonly given: (readonly [key: string, value: string])[];

  constructor(words: readonly string[]) {
    this.given = words.map((word) => {
      const [, key = '', value = ''] = /^(\w+)=(.*)$/s.exec(word) ?? [];
      if (!OPERANDS.includes(key)) throw new InputError(`${quote(word)} is not an operand of dd.`);
      return [key, value];
    });
  }

  /** The last one counts. */
  text(key: string): string | undefined {
    return this.given.findLast(([name]) => name === key)?.[1];
  }

  number(key: string): number | undefined {
    const text = this.text(key);
    return text === undefined ? undefined : readNumber(key, text);
  }

  /** Lists add up. */
  flags(key: string): string[] {
    return this.given.flatMap(([name, value]) => (name === key ? value.split(',') : []));
  }
}

/** Undefined if it moves nothing to or from a device. */
function jobOf(operands: Operands, warn: (warning: string) => void): Options | undefined {
  const [source, target] = [operands.text('if'), operands.text('of')];
  const [conv, iflag, oflag] = [operands.flags('conv'), operands.flags('iflag'), operands.flags('oflag')];
  const blockOf = (key: string): number => operands.number('bs') ?? operands.number(key) ?? DEFAULT_BLOCK;
  const bs = { read: blockOf('ibs'), write: blockOf('obs') };
  const count = operands.number('count');
  const countsBytes = iflag.includes('count_bytes') || operands.text('count')?.includes('B');
  const size = (count ?? 0) * (countsBytes ? 1 : bs.read);
  if (size > Number.MAX_SAFE_INTEGER) throw new InputError('count times the block size is too large.');

  const readsAFile = source !== undefined && !GENERATORS.test(source);
  const writes = target === undefined ? !readsAFile : target !== '/dev/null';
  if (count === 0 || source === '/dev/null' || !(writes || readsAFile)) return undefined;
  const job = { ...DEFAULTS, name: 'dd', bs, size, invalidate: false };
  if (!writes) return { ...job, direct: iflag.includes('direct') };
  if (readsAFile) warn(`Reading ${quote(source)} is left out, as if it were on a much faster device.`);
  if (target === undefined) warn('It has no of=, so its output is taken to be a file.');
  return {
    ...job,
    rw: 'write',
    direct: oflag.includes('direct'),
    sync: oflag.includes('sync') || oflag.includes('dsync'),
    endFsync: conv.includes('fsync') || conv.includes('fdatasync'),
    endDataOnly: !conv.includes('fsync') && conv.includes('fdatasync'),
  };
}

export function addDd(list: JobList, line: Line, words: readonly string[]): void {
  const warn = (warning: string): void => list.note(line, 'warning', warning);
  try {
    const operands = new Operands(words);
    const job = jobOf(operands, warn);
    if (!job) {
      list.note(line, 'warning', 'This dd moves no data to or from a device, so it is no job.');
      return;
    }
    list.addJob(line, job);
    for (const key of ['conv', 'iflag', 'oflag'])
      for (const flag of operands.flags(key).filter((each) => !FLAGS_FOLLOWED.test(each))) {
        list.leaveOut(`${key}=${flag}`);
        warn(`${key} = ${quote(flag)} is not modelled.`);
      }
    if (operands.flags('conv').includes('sync'))
      warn('conv=sync pads short blocks and waits for nothing, unlike conv=fsync or oflag=sync.');
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    list.note(line, 'refused', `dd: ${error.message}`);
  }
}
