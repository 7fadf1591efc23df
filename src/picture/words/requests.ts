/** Words for a request: what it carries, and who sent it by which rule. */
import type { Member, Row } from '../../engine/abi';
import type { Run } from '../../analysis/computed-run';
import { formatBytes, formatCount, formatNs } from '../../scenario/format';
import { KIND_NAMES } from './buffer-phrases';
import { nameOfCopy } from './names';

/** "cp", "the flusher" or "bufdaemon". */
export function actorName(run: Run, thread: number): string {
  const row = run.report.report_thread[thread];
  if (row) return nameOfCopy(run, row.task, row.copy);
  const role = run.opening.view_thread.find((other) => other.thread === thread)?.role ?? 'kernel';
  return /^(bufdaemon|bdflush|kupdate|kswapd)$/.test(role) ? role : `the ${role}`;
}

export function cargoOf(run: Run, { op, bytes, kind, rule, task, copy }: Row<'view_request'>): string {
  if (bytes === 0) return rule === 'trim' ? 'a trim' : 'a flush';
  if (kind !== 'data') return `a write of ${KIND_NAMES[kind]}`;
  return `a ${op} of ${formatBytes(bytes)} for ${nameOfCopy(run, task, copy)}`;
}

type Why = (value: number, limit: number) => string;
const over =
  (mark: string): Why =>
  (value, limit) =>
    `because ${formatBytes(value)} was dirty, above ${mark} of ${formatBytes(limit)}`;
const overCount =
  (mark: string): Why =>
  (value, limit) =>
    `because ${formatCount(value)} buffers were dirty, and ${mark} is ${formatCount(limit)}`;

const REASONS: Partial<Record<Member<'rule'>, string | Why>> = {
  over_background: over('the background threshold'),
  over_background_share: (value, limit) =>
    `because ${formatBytes(value)} was dirty, and its device’s own share of the background threshold was ${formatBytes(limit)}`,
  over_nfract: over('nfract'),
  over_nfract_sync: over('nfract_sync'),
  over_low: 'to bring the count of dirty buffers down',
  over_high: overCount('vfs.hidirtybuffers'),
  over_file_thresh: overCount('vfs.dirtybufthresh'),
  expired: (_, limit) => `because it looks for what has been dirty for over ${formatNs(limit)}`,
  flush_all: 'because it was told to write everything',
  fsync: 'to sync its file',
  sync: 'for sync()',
  foreground: 'because it was throttled, and had to write pages itself',
  write_through: 'because there is no cache',
  cluster_full: 'because its cluster was full',
  cluster_left: 'because the next block did not continue its cluster',
  no_clustering: 'because the mount has no clustering',
  sync_mount: 'because the write is synchronous',
  no_buffers: 'because buffers ran out',
  early_flush: 'because the disk seemed idle',
  launder: 'to free memory',
  direct: 'with O_DIRECT',
  ordered_data: 'because new data must be written before its transaction commits',
  journal: (value) => `to commit transaction ${formatCount(value)}`,
  cache_flush: 'to empty the drive’s cache',
  fadvise: 'because it does not want its file cached',
  trim: 'because the data was deleted',
  read: 'because it is not cached',
  read_ahead: 'to read ahead',
};

export function sentBy(run: Run, thread: number, rule: Member<'rule'>, value: number, limit: number): string {
  const why = REASONS[rule] ?? '';
  return `sent by ${actorName(run, thread)} ${typeof why === 'string' ? why : why(value, limit)}`.trimEnd();
}

export const senderOf = (
  run: Run,
  { cause_actor, rule, cause_value, cause_limit }: Row<'view_request'>,
): string => sentBy(run, cause_actor, rule, cause_value, cause_limit);
