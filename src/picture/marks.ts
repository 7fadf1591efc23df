/** The kernels' thresholds: what they are called on the stage and on the chart, and which there must be room for. */
import type { Run } from '../analysis/computed-run';
import type { Member } from '../engine/abi';
import { markColumn, rowsOf } from '../engine/series';

interface MarkWords {
  readonly name: string;
  /** For a narrow stage. */
  readonly brief: string;
  readonly note: string;
  /** The settings that move it. */
  readonly governedBy: RegExp;
}

const LIMIT = /^vm\.dirty_(ratio|bytes)$/;
const BOTH = /^vm\.dirty_(background_)?(ratio|bytes)$/;
const POLICY = /^policy$/;

export const MARKS: Readonly<Record<Member<'mark'>, MarkWords>> = {
  limit: { name: 'Hard limit', brief: 'Limit', note: 'writers would stop dead', governedBy: LIMIT },
  setpoint: { name: 'Setpoint', brief: 'Setpoint', note: 'the level aimed for', governedBy: BOTH },
  freerun: { name: 'Pauses begin', brief: 'Pauses', note: 'the free-run mark', governedBy: BOTH },
  background: {
    name: 'Writing starts',
    brief: 'Writing',
    note: 'the background threshold',
    governedBy: /^vm\.dirty_background_/,
  },
  high: { name: 'High mark', brief: 'High', note: 'writers wait', governedBy: /^vfs\.hidirty/ },
  file_thresh: {
    name: 'Per file',
    brief: 'Per file',
    note: 'its writer flushes',
    governedBy: /^vfs\.dirtybufthresh/,
  },
  wake: { name: 'Wake', brief: 'Wake', note: 'writers wake bufdaemon', governedBy: /^vfs\.(lo|hi)dirty/ },
  low: { name: 'Low mark', brief: 'Low', note: 'bufdaemon rests', governedBy: /^vfs\.lodirty/ },
  nfract_sync: { name: 'Writers held', brief: 'Held', note: 'nfract_sync', governedBy: /nfract_sync$/ },
  nfract: { name: 'Writing starts', brief: 'Writing', note: 'nfract', governedBy: /nfract$/ },
  policy_stop: { name: 'Writing stops', brief: 'Stop', note: 'by the policy', governedBy: POLICY },
  policy_start: { name: 'Writing starts', brief: 'Writing', note: 'by the policy', governedBy: POLICY },
  policy_brake: { name: 'Pauses begin', brief: 'Pauses', note: 'by the policy', governedBy: POLICY },
};

/** A threshold that is this many times the peak plays no part. */
export const TOO_FAR = 3;

/** The level that a picture of the cache must have room for. A lesson may have `revealed` only some thresholds. */
export function scaleOf(
  { opening, report, series, draft }: Run,
  revealed?: readonly Member<'mark'>[],
): number {
  // Until a run is whole it may yet reach any of them.
  const peak = report.run.peak_bytes;
  const marks = opening.view_mark.flatMap(({ mark }) => {
    const bytes = Math.max(...rowsOf(series).map(markColumn(series, mark)));
    const taught = revealed?.includes(mark) && mark !== 'limit';
    return taught || ((revealed?.includes(mark) ?? true) && (draft ?? bytes <= TOO_FAR * peak))
      ? [bytes]
      : [];
  });
  return Math.max(peak, ...marks);
}
