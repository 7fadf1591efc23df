/** The fio options that the model follows, and what each does to a job. */
import { InputError, quote } from '../input-error';
import { oneOf } from '../format';
import { readAmount, readByDirection, readFlag, readPercent, readTime } from './fio-values';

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
  files: 1,
  ioSize: 0,
  ioPercent: 0,
  calls: 0,
  loops: 1,
  randomMap: true,
  readPercent: 50,
  asynchronous: false,
  depth: 1,
  direct: false,
  sync: false,
  invalidate: true,
  idle: false,
  fsync: 0,
  fdatasync: 0,
  endFsync: false,
  /** The sync at the end is fdatasync(), as only dd can ask. */
  endDataOnly: false,
  fsyncOnClose: false,
  unlink: false,
  runtime: 0,
  rampTime: 0,
  timeBased: false,
  startDelay: 0,
  thinkTime: 0,
  thinkBlocks: 1,
  stonewall: false,
};

export type Options = typeof DEFAULTS;

export interface FioJob extends Options {
  /** It begins when all jobs of lower phases have ended. */
  readonly phase: number;
}

/** `caveat` says what part of the option is not followed. */
type Change = Partial<Options> & { caveat?: string };

const MIXED = ['rw', 'readwrite', 'randrw'];
const TRIMS_FIRST = ['trimwrite', 'randtrimwrite'];
const TRIMS = ['trim', 'randtrim'];
const PATTERNS = ['read', 'write', 'randread', 'randwrite', ...MIXED, ...TRIMS_FIRST, ...TRIMS];

/** How many of a hundred calls are reads. */
export const readPercentOf = ({ rw, readPercent }: Options): number =>
  MIXED.includes(rw) ? readPercent : rw.endsWith('read') ? 100 : 0;
export const directionOf = (job: Options): 'read' | 'write' =>
  readPercentOf(job) === 100 ? 'read' : 'write';
export const isMixed = (job: Options): boolean => readPercentOf(job) % 100 > 0;
export const onlyTrims = (rw: string): boolean => TRIMS.includes(rw);

function pattern(text: string): Change {
  const [rw = '', step] = text.split(':');
  if (!PATTERNS.includes(rw)) throw new InputError(`${quote(text)} is not one of ${oneOf(PATTERNS)}.`);
  if (TRIMS_FIRST.includes(rw)) return { rw, caveat: 'trims are not modelled, so this job only writes.' };
  if (onlyTrims(rw)) return { rw, caveat: 'trims are not modelled, so the job is left out.' };
  return step === undefined ? { rw } : { rw, caveat: 'what follows the colon is not modelled.' };
}

function positive(amount: number): number {
  if (amount < 1) throw new InputError('it must be at least 1.');
  return amount;
}

/** For `bsrange` and `bssplit`. `meanOf` reads the part of the value that is for one direction. */
function meanSize(text: string, meanOf: (part: string) => number): Change {
  const [read = 0, write = read] = text.split(',').map((part) => positive(Math.round(meanOf(part))));
  return { bs: { read, write }, caveat: 'every call has the mean size.' };
}

function meanOfRange(text: string, kbBase: number): number {
  const [least = 0, most = least] = text.split(/[-:]/).map((end) => readAmount(end.trim(), kbBase));
  return (least + most) / 2;
}

/** `4k/50:64k/:1m/`. Sizes without a percentage share what the others leave. */
function meanOfSplit(text: string, kbBase: number): number {
  const parts = text.split(':').map((part) => {
    const [size = '', percent] = part.split('/');
    return { size: readAmount(size, kbBase), percent: percent ? readPercent(percent) : undefined };
  });
  const given = parts.reduce((sum, { percent = 0 }) => sum + percent, 0);
  if (given > 100) throw new InputError('its percentages come to more than 100.');
  const rest = (100 - given) / parts.filter(({ percent }) => percent === undefined).length;
  const weights = Number.isFinite(rest) ? 100 : given || 1;
  return parts.reduce((sum, { size, percent = rest }) => sum + size * percent, 0) / weights;
}

const ONE_AT_A_TIME = /^p?v?sync2?$/;

function ioEngine(text: string): Change {
  if (/^(?:(?:lib|posix|solaris|windows)?aio|io_uring)$/.test(text)) return { asynchronous: true };
  return ONE_AT_A_TIME.test(text)
    ? { asynchronous: false }
    : { asynchronous: false, caveat: 'the job makes plain read() and write() calls instead.' };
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
  bsrange: (text, job) => meanSize(text, (part) => meanOfRange(part, job.kbBase)),
  bssplit: (text, job) => meanSize(text, (part) => meanOfSplit(part, job.kbBase)),
  rwmixread: (text) => ({ readPercent: readPercent(text) }),
  rwmixwrite: (text) => ({ readPercent: 100 - readPercent(text) }),
  norandommap: (text) => ({ randomMap: !readFlag(text) }),
  random_distribution: (text) =>
    text === 'random' ? {} : { randomMap: false, caveat: 'every block is as likely as any other.' },
  ioengine: ioEngine,
  iodepth: (text, job) => ({ depth: positive(readAmount(text, job.kbBase)) }),
  rate: (text, job) => ({ rate: readByDirection(text, job.kbBase, job.rate) }),
  rate_iops: (text, job) => ({ iops: readByDirection(text, job.kbBase, job.iops) }),
  size: (text, job) =>
    /^\d+%$/.test(text)
      ? { size: 0, caveat: 'a share of a real device is not known here, so the job has no size.' }
      : { size: readAmount(text, job.kbBase) },
  filesize: (text, job) =>
    /\w[-:]\d/.test(text)
      ? { fileSize: Math.round(meanOfRange(text, job.kbBase)), caveat: 'of a range, the middle is used.' }
      : { fileSize: readAmount(text, job.kbBase) },
  nrfiles: (text, job) => ({
    files: positive(readAmount(text, job.kbBase)),
    caveat: 'the job has one file, as large as all of them together.',
  }),
  io_size: (text, job) =>
    /^\d+%$/.test(text)
      ? { ioSize: 0, ioPercent: parseInt(text) }
      : { ioSize: readAmount(text, job.kbBase), ioPercent: 0 },
  number_ios: (text, job) => ({ calls: readAmount(text, job.kbBase) }),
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
  unlink: (text) => ({ unlink: readFlag(text) }),
  ramp_time: (text) => ({ rampTime: readTime(text, 's'), caveat: 'it runs, but counts in the figures.' }),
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
    blocksize_range: 'bsrange',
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
    /^(?:directory|description|(?:new_)?group(?:_reporting)?|thread|write_\w+_log|log_\w+|\w*percentile\w*|disable_\w+|gtod_reduce|randseed|(?:all)?randrepeat|random_generator|softrandommap|(?:refill|zero|scramble)_buffers|buffer_\w+)$/.test(
      key,
    ) ||
    (key === 'ioengine' && ONE_AT_A_TIME.test(text)) ||
    /^(?:iodepth=1|nrfiles=1|verify=0|do_verify=0)$/.test(`${key}=${text}`)
  );
}
