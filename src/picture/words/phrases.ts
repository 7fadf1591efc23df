/** The engine's causes, put into words. */
import { MEMBERS, type Member, type Row } from '../../engine/abi';
import { formatBytes, formatNs, formatRate } from '../../scenario/format';
import { nameOfCopy, type DeviceScene, type Scene } from '../scene';
import { named, say, term, type Sentence, type Term } from './sentence';

export const bytes = (amount: number): Term => term(formatBytes(amount));
export const rate = (bytesPerSecond: number): Term => term(formatRate(bytesPerSecond));
export const time = (ns: number): Term => term(formatNs(ns));
export const UNSAVED = term('unsaved', 'dirty');

/** What the device has managed lately if it has been busy, and otherwise what it could. */
export function speedOf({ row, settings, requests }: DeviceScene): number {
  const measured = Math.min(row.recent_write_bytes_s, row.rate_bytes_s * Number(settings.parallel ?? 1));
  const rated = Math.min(row.rate_bytes_s, Number(settings.rate_cap) || Infinity);
  const steady = row.recent_busy_permille > (Number(settings.stripes) > 1 ? 300 : 950) && measured > 0;
  // A second holds only so many requests, so a small difference is just the counting.
  const slack = Math.max(0.08 * rated, ...requests.map((request) => request.bytes));
  return steady && Math.abs(measured - rated) > slack ? measured : rated;
}

/** The comparison that made the kernel pause a thread. */
export function whyPaused(
  scene: Scene,
  {
    pause_rule,
    pause_value,
    pause_limit,
  }: Pick<Row<'view_thread'>, 'pause_rule' | 'pause_value' | 'pause_limit'>,
  device: string,
): Sentence {
  const [level, limit] = [bytes(pause_value), formatBytes(pause_limit)];
  // The level may have moved on since the kernel looked.
  const is = formatBytes(scene.level) === level.text || scene.speed > 0 ? 'is' : 'was';
  switch (pause_rule) {
    case 'over_limit':
      return say`${level} ${is} ${UNSAVED}, which reached the hard limit of ${limit}`;
    case 'over_share':
      return say`${level} ${is} ${UNSAVED} for ${named(device)}, above the ${limit} that its share allows`;
    case 'over_task_limit':
      return say`${level} ${is} ${UNSAVED} for ${named(device)}, above this writer’s own limit of ${limit}`;
    case 'memory_full':
      return say`${level} ${is} ${UNSAVED}, filling all of memory`;
    default:
      return say`${level} ${is} ${UNSAVED}, above the free-run mark of ${limit}`;
  }
}

/** Why a flusher has its job. */
export function whyFlushing({ rule, cause_value, cause_limit }: Row<'view_flusher'>): Sentence {
  const dirty = term('dirty', 'dirty');
  switch (rule) {
    case 'over_background':
      return say`more than the background threshold of ${bytes(cause_limit)} is ${dirty}`;
    case 'over_background_share':
      return say`the ${bytes(cause_value)} that was ${dirty} for it is above its own share of the background threshold, ${formatBytes(cause_limit)}`;
    case 'expired':
      return say`a periodic wake-up found a file that has been ${dirty} for over ${time(cause_limit)}`;
    default:
      return rule === 'sync' ? say`a task called sync()` : say`it was told to write everything`;
  }
}

export const LOCK_NAMES: Record<Member<'lock_class'>, string> = {
  inode_lock: 'the file’s lock',
  list_lock: 'the flusher’s list lock',
  inode_wb_list_lock: 'inode_wb_list_lock',
  vnode_lock: 'the file’s vnode lock',
  buffer_lock: 'a buffer’s lock',
  bdlock: 'bdlock',
  lru_list_lock: 'lru_list_lock',
};

export function threadName(scene: Scene, thread: number): string {
  const row = scene.run.report.report_thread[thread];
  return row
    ? nameOfCopy(scene.run, row.task, row.copy)
    : (scene.view.view_thread.find((other) => other.thread === thread)?.role ?? 'the kernel');
}

export function lockHolder(
  scene: Scene,
  { cause_actor, cause_object }: Pick<Row<'view_thread'>, 'cause_actor' | 'cause_object'>,
): { holder: string; lock: string } {
  return {
    holder: threadName(scene, cause_actor),
    lock: LOCK_NAMES[MEMBERS.lock_class[cause_object] ?? 'inode_lock'],
  };
}

/** A few words, for a label. */
export const JOB_LABELS: Partial<Record<Member<'rule'>, string>> = {
  over_background: 'background job',
  over_background_share: 'background job',
  expired: 'periodic job',
  flush_all: 'flushing all',
  sync: 'sync job',
};

export const WAIT_LABELS: Partial<Record<Member<'rule'>, string>> = {
  queue_full: 'needs a slot',
  completions: 'for completions',
  inode_sync: 'file is busy',
  page_writeback: 'pages in flight',
  page_read: 'reading',
  lock_held: 'needs a lock',
  sync_job: 'sync job',
  cache_flush: 'emptying the cache',
  direct_io: 'direct I/O',
  journal_commit: 'for the journal',
  journal_write: 'writes the log',
  trim: 'trimming',
  erase: 'sleeps through an erase',
  over_high: 'too many dirty',
  no_buffers: 'no buffers',
  buffers_locked: 'buffers in flight',
  queued_sectors: 'too much queued',
  memory_full: 'no memory',
};
