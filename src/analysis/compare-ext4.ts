/** Holds a prediction against a recording of Linux 6.12 on ext4. */
import type { Ext4Recording } from '../scenario/recordings/ext4';
import { TIMED_CALLS, type Ext4Summary } from '../scenario/recordings/ext4-summary';
import { beside, type Comparison } from './figure-beside';

/** In percent. */
const TOLERANCES = { level: 5, groupLevel: 8, device: 3, bulk: 5, latency: 15, latencyOfFew: 50 };
const FEW_CALLS = 20;

export function compareExt4({ setup, summary, again }: Ext4Recording, prediction: Ext4Summary): Comparison[] {
  type Figure = (run: Ext4Summary) => number | null | undefined;
  const row = (figure: string, of: Figure, tolerance: number | null): Comparison[] =>
    beside(`6.12 ${setup.name}`, figure, of(summary) ?? null, of(prediction) ?? null, '%', tolerance);
  /** A level may also be as far off as the second real run is. */
  const level = (figure: string, of: Figure, tolerance: number): Comparison[] => {
    const spread = Math.abs((of(again) ?? 0) / Math.max(of(summary) ?? 0, 1) - 1);
    return row(figure, of, Math.max(tolerance, Math.floor(1000 * spread) / 10));
  };

  return [
    ...level('mean level, pages', (run) => run.mean_dirty_plus_writeback_pages, TOLERANCES.level),
    ...summary.groups.flatMap(({ name }, index) =>
      level(
        `${name}: mean level, pages`,
        (run) => run.groups[index]?.mean_dirty_plus_writeback_pages,
        TOLERANCES.groupLevel,
      ),
    ),
    ...row('device: MiB/s', (run) => run.device_mib_s, TOLERANCES.device),
    ...summary.tasks.flatMap((task, index) => {
      const isBulk = Boolean(task.write) && !task.fsync;
      return [
        ...row(`${task.name}: MiB/s`, (run) => run.tasks[index]?.mib_s, isBulk ? TOLERANCES.bulk : null),
        ...TIMED_CALLS.flatMap((call) => {
          const few = (task[call]?.count ?? 0) < FEW_CALLS;
          const tolerance = call === 'write' ? null : TOLERANCES[few ? 'latencyOfFew' : 'latency'];
          return [
            ...row(`${task.name}: mean ${call}, ms`, (run) => run.tasks[index]?.[call]?.mean_ms, tolerance),
            ...row(`${task.name}: p99 ${call}, ms`, (run) => run.tasks[index]?.[call]?.p99_ms, null),
          ];
        }),
      ];
    }),
    ...row('mean under writeback, pages', (run) => run.mean_writeback_pages, null),
  ];
}
