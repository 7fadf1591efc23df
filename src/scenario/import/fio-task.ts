/** The task that makes the calls which fio makes for a job. */
import type { Part, Values } from '../scenario';
import { GiB } from '../settings';
import { paceOf } from './fio-jobs';
import { directionOf, isMixed, readPercentOf, type FioJob } from './fio-options';

const BLOCK_MAX = GiB;
const DEPTH_MAX = 1024;

/** Bytes. Each is 0 if the job does not say. */
interface Amounts {
  readonly file: number;
  readonly total: number;
}

export const fileBytesOf = (job: FioJob): number => job.fileSize * job.files || job.size;

export const hasDepth = (job: FioJob): boolean =>
  job.depth > 1 && job.asynchronous && job.direct && !job.sync;

const isRandom = (job: FioJob): boolean => job.rw.startsWith('rand');

/** 0 stands for no limit. */
const tighter = (a: number, b: number): number => (a && b ? Math.min(a, b) : a || b);

/** `size` ends with the file, but `io_size` goes round it again. */
function amountsOf(job: FioJob, block: number): Amounts {
  const whole = (bytes: number): number => (isRandom(job) && bytes > block ? bytes - (bytes % block) : bytes);
  const file = whole(fileBytesOf(job));
  const size = tighter(job.size, file);
  const asked = job.ioSize || Math.floor((size * job.ioPercent) / 100) || size;
  const eachLoop = tighter(whole(asked), job.calls * block);
  return { file, total: job.timeBased ? 0 : eachLoop * job.loops };
}

const goesRound = (job: FioJob, { file, total }: Amounts): boolean =>
  file > 0 && (job.timeBased || total > file);

/** end_fsync and fsync_on_close both sync whenever fio leaves the file, which a timed job does only once. */
function syncSettings(job: FioJob, amounts: Amounts): Values {
  const dataOnly = job.fdatasync > 0 && (job.fsync === 0 || job.fdatasync < job.fsync);
  const onLeaving = job.endFsync || job.fsyncOnClose;
  const eachPass = onLeaving && !job.timeBased && (dataOnly || goesRound(job, amounts));
  return {
    fsync_every: dataOnly ? job.fdatasync : job.fsync,
    sync_call: dataOnly || job.endDataOnly ? 'fdatasync' : 'fsync',
    fsync_on_close: eachPass,
    finish: onLeaving && !eachPass ? 'fsync' : 'exit',
  };
}

/** With a rate for each direction fio reaches both, whatever mix was asked for. */
function mixSettings(job: FioJob): Values {
  const [read, write] = [paceOf(job, 'read'), paceOf(job, 'write')];
  const percent = read && write ? Math.round((100 * read) / (read + write)) : readPercentOf(job);
  const share = Math.min(percent, 99);
  return { read_share: share, pace: write || Math.ceil((read * (100 - share)) / share) };
}

export function taskFor(job: FioJob, name: string): Part {
  const type = directionOf(job);
  const block = Math.min(job.bs[type], BLOCK_MAX);
  const amounts = amountsOf(job, block);
  return {
    name,
    type,
    count: job.numjobs,
    block,
    size: amounts.total,
    file_size: amounts.total === amounts.file ? 0 : amounts.file,
    pattern: !isRandom(job) ? 'sequential' : job.randomMap ? 'shuffled' : 'random',
    pace: paceOf(job, type),
    o_direct: job.direct,
    io_priority: job.idle ? 'idle' : 'normal',
    think: job.thinkTime,
    think_every: job.thinkBlocks,
    start: job.startDelay,
    run_for: job.runtime && job.runtime + job.rampTime,
    phase: job.phase,
    invalidate: job.invalidate && (type === 'read' || (!job.direct && goesRound(job, amounts))),
    ...(hasDepth(job) && { io_depth: Math.min(job.depth, DEPTH_MAX) }),
    ...(type === 'write' && { o_sync: job.sync, unlink: job.unlink, ...syncSettings(job, amounts) }),
    ...(isMixed(job) && mixSettings(job)),
  };
}
