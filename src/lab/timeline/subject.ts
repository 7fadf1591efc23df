/** What the overview is a chart of. */
import type { Paint } from '../../picture/draw/pen';
import { deviceColumn, headColumn, rowsOf, type Column } from '../../engine/series';
import { isUncached } from '../state';
import type { Run } from '../../analysis/computed-run';
import { formatBytes, formatCount, threeDigits } from '../../scenario/format';
import { kernelOf } from '../../scenario/parts';
import { extentOf } from './curves';

export interface Subject {
  readonly title: string;
  readonly amount: string;
  readonly most: number;
  readonly column: (run: Run) => Column;
  /** Only one curve is drawn, and not the level with its band. */
  readonly counting: boolean;
  readonly paint?: Paint;
}

/** Where the page cache is not the story: what an SSD has taken, or all that a drive's cache puts at risk. */
function beyondTheCache(run: Run, previous: Run | undefined): Subject | undefined {
  const [ftl] = run.opening.view_ftl;
  const flash = ftl && isUncached(run);
  if (!flash && run.opening.view_drive_cache.length === 0) return undefined;
  const column = ({ series }: Run): Column =>
    flash
      ? deviceColumn(series, Math.min(ftl.device, series.devices - 1), 'written_bytes')
      : headColumn(series, 'at_risk_bytes');
  const peakOf = (other = run): number => extentOf(rowsOf(other.series), column(other))[1];
  return {
    title: flash ? 'Sent to the SSD' : 'At risk',
    amount: `${flash ? '' : 'up to '}${formatBytes(peakOf())}${flash ? ' in all' : ''}`,
    most: Math.max(peakOf(), peakOf(previous), 1),
    column,
    counting: true,
    paint: flash ? undefined : { stroke: 'dirty', width: 1.8 },
  };
}

/** Under a kernel with no thresholds on its buffers, the level says little and the count of writes says much. */
function choose(run: Run, previous: Run | undefined): Subject {
  const { has } = kernelOf(run.scenario);
  const other = has('clusters') ? undefined : beyondTheCache(run, previous);
  if (other) return other;
  const counting = has('clusters') && !has('bufdaemon');
  const column = ({ series }: Run, field: 'level_bytes' | 'most_bytes' = 'level_bytes'): Column => {
    const writes = Array.from({ length: series.devices }, (_, device) =>
      deviceColumn(series, device, 'writes'),
    );
    return counting
      ? (row) => writes.reduce((total, count) => total + count(row), 0)
      : headColumn(series, field);
  };
  const peakOf = (other: Run): number => extentOf(rowsOf(other.series), column(other, 'most_bytes'))[1];
  const peak = peakOf(run);
  const most = Math.max(peak, previous ? peakOf(previous) : 0, 1);
  if (counting)
    return {
      title: 'Disk writes',
      amount: peak > 0 ? `up to ${formatCount(peak)}` : 'none',
      most,
      column,
      counting,
    };
  const bufferBytes = run.opening.view_buffers[0]?.block_bytes ?? run.opening.view_lru[0]?.buffer_bytes;
  if (bufferBytes && (!previous || previous.scenario.kernel === run.scenario.kernel))
    return {
      title: 'Dirty buffers',
      amount: `up to ${peak / bufferBytes < 1e6 ? formatCount(peak / bufferBytes) : `${threeDigits(peak / bufferBytes / 1e6)} M`}`,
      most,
      column,
      counting,
    };
  return { title: 'Unsaved data', amount: `up to ${formatBytes(peak)}`, most, column, counting };
}

const chosen = new WeakMap<Run, readonly [previousId: number | undefined, Subject]>();

export function subjectOf(run: Run, previous: Run | undefined): Subject {
  const [id, known] = chosen.get(run) ?? [];
  const subject = known && id === previous?.id ? known : choose(run, previous);
  chosen.set(run, [previous?.id, subject]);
  return subject;
}
