/** The fio options that the model follows, and what each does to a job. */
import { InputError, quote } from '../input-error';
import { oneOf } from '../format';
import { readAmount, readByDirection, readFlag, readTime } from './fio-values';

/** Bytes and seconds. 0 is none, or no limit. */
export const DEFAULTS = {
  name: '',
  kbBase: 1024,
  rw: 'read',
  numjobs: 1,
  bs: { read: 4096, write: 4096 },
  rate: { read: 0, write: 0 },
  iops: { read: 0, write: 0 },
  size: 0,
  fileSize: 0,
  ioSize: 0,
  loops: 1,
  direct: false,
  sync: false,
  invalidate: true,
  idle: false,
  fsync: 0,
  fdatasync: 0,
  endFsync: false,
  fsyncOnClose: false,
  runtime: 0,
  timeBased: false,
  startDelay: 0,
  thinkTime: 0,
  thinkBlocks: 1,
  stonewall: false,
};

export type Options = typeof DEFAULTS;

/** `caveat` says what part of the option is not followed. */
type Change = Partial<Options> & { caveat?: string };

const MIXED = ['rw', 'readwrite', 'randrw', 'trimwrite', 'randtrimwrite'];
const TRIMS = ['trim', 'randtrim'];
const PATTERNS = ['read', 'write', 'randread', 'randwrite', ...MIXED, ...TRIMS];

export const onlyReads = (rw: string): boolean => rw.endsWith('read');
export const onlyTrims = (rw: string): boolean => TRIMS.includes(rw);

function pattern(text: string): Change {
  const [rw = '', step] = text.split(':');
  if (!PATTERNS.includes(rw)) throw new InputError(`${quote(text)} is not one of ${oneOf(PATTERNS)}.`);
  if (MIXED.includes(rw)) return { rw, caveat: 'a mixed job is not modelled, so this one only writes.' };
  if (onlyTrims(rw)) return { rw, caveat: 'trims are not modelled, so the job is left out.' };
  return step === undefined ? { rw } : { rw, caveat: 'what follows the colon is not modelled.' };
}

function positive(amount: number): number {
  if (amount < 1) throw new InputError('it must be at least 1.');
  return amount;
}

const CHANGES: Record<string, (text: string, job: Options) => Change> = {
  name: (name) => ({ name }),
  kb_base: (text) => {
    if (text !== '1000' && text !== '1024') throw new InputError(`${quote(text)} is not 1000 or 1024.`);
    return { kbBase: Number(text) };
  },
  rw: pattern,
  numjobs: (text, job) => ({ numjobs: positive(readAmount(text, job.kbBase)) }),
  bs: (text, job) => {
    const bs = readByDirection(text, job.kbBase, job.bs);
    positive(Math.min(bs.read, bs.write));
    return { bs };
  },
  rate: (text, job) => ({ rate: readByDirection(text, job.kbBase, job.rate) }),
  rate_iops: (text, job) => ({ iops: readByDirection(text, job.kbBase, job.iops) }),
  size: (text, job) =>
    /^\d+%$/.test(text)
      ? { size: 0, caveat: 'a share of a real device is not known here, so the job has no size.' }
      : { size: readAmount(text, job.kbBase) },
  filesize: (text, job) =>
    /\w[-:]\d/.test(text)
      ? { caveat: 'a range is not modelled.' }
      : { fileSize: readAmount(text, job.kbBase) },
  io_size: (text, job) =>
    /^\d+%$/.test(text) ? { caveat: 'a share is not modelled.' } : { ioSize: readAmount(text, job.kbBase) },
  loops: (text, job) => ({ loops: positive(readAmount(text, job.kbBase)) }),
  direct: (text) => ({ direct: readFlag(text) }),
  buffered: (text) => ({ direct: !readFlag(text) }),
  sync: (text) =>
    text === 'dsync'
      ? { sync: true, caveat: 'O_DSYNC is modelled as O_SYNC.' }
      : { sync: text === 'sync' || (text !== 'none' && readFlag(text)) },
  invalidate: (text) => ({ invalidate: readFlag(text) }),
  prioclass: (text) =>
    text === '1' ? { idle: false, caveat: 'the real-time class is not modelled.' } : { idle: text === '3' },
  fsync: (text, job) => ({ fsync: readAmount(text, job.kbBase) }),
  fdatasync: (text, job) => ({ fdatasync: readAmount(text || '1', job.kbBase) }),
  end_fsync: (text) => ({ endFsync: readFlag(text) }),
  fsync_on_close: (text) => ({ fsyncOnClose: readFlag(text) }),
  runtime: (text) => ({ runtime: readTime(text, 's') }),
  time_based: (text) => ({ timeBased: readFlag(text) }),
  startdelay: (text) => {
    const [least = '', most] = text.split(/(?<=\w)[-:]/);
    const startDelay = readTime(least, 's');
    return most === undefined ? { startDelay } : { startDelay, caveat: 'of a range, the start is used.' };
  },
  thinktime: (text) => ({ thinkTime: readTime(text, 'us') }),
  thinktime_blocks: (text, job) => ({ thinkBlocks: positive(readAmount(text, job.kbBase)) }),
  stonewall: (text) => ({ stonewall: readFlag(text) }),
};

const ALIASES = new Map(
  Object.entries({
    readwrite: 'rw',
    blocksize: 'bs',
    io_limit: 'io_size',
    timeout: 'runtime',
    wait_for_previous: 'stonewall',
  }),
);

export const MODELLED = [...Object.keys(CHANGES), ...ALIASES.keys()];

/** Undefined if the model does not follow this option. An InputError says why the value will not do. */
export function changeFor(key: string, text: string, job: Options): Change | undefined {
  return MODELLED.includes(key) ? CHANGES[ALIASES.get(key) ?? key]?.(text, job) : undefined;
}

/** Options about reports and where files go, and those that ask for what the model does anyway. */
export function makesNoDifference(key: string, text: string): boolean {
  return (
    /^(?:directory|description|(?:new_)?group(?:_reporting)?|thread|unlink|write_\w+_log|log_\w+|\w*percentile\w*|disable_\w+|gtod_reduce|randseed|randrepeat|norandommap)$/.test(
      key,
    ) || /^(?:ioengine=p?v?sync2?|iodepth=1|nrfiles=1)$/.test(`${key}=${text}`)
  );
}
