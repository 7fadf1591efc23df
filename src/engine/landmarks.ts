/** The first few happenings of each notable kind, from which a run's opening moment and pace are chosen. */
import type { TraceKind, TraceRecord } from './abi';
import type { Watch } from './engine';

const LANDMARKS: readonly TraceKind[] = [
  'first_pause',
  'job_start',
  'calls_done',
  'task_exit',
  'setting',
  'cluster_push',
  'cluster_forgotten',
  'pass_end',
  'erase_start',
  'flash_copy',
  'poll',
  'walk_start',
  'slower_call',
];
const LANDMARKS_PER_KIND = 64;

/** Adds them to `found`. Once it has enough of a kind, the engine is no longer asked for it. */
export function watchLandmarks(found: TraceRecord[], onFlow: Watch['onFlow']): Watch {
  const counts = new Map<TraceKind, number>();
  const watch = {
    keep: LANDMARKS,
    onFlow,
    onRecord: (record: TraceRecord): void => void found.push(record),
    admits(kind: TraceKind): boolean {
      const count = (counts.get(kind) ?? 0) + 1;
      counts.set(kind, count);
      if (count === LANDMARKS_PER_KIND) watch.keep = watch.keep.filter((other) => other !== kind);
      return count <= LANDMARKS_PER_KIND;
    },
  };
  return watch;
}
