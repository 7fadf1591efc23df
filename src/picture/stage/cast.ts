/** Which figure draws what. */
import type { Run } from '../../analysis/computed-run';
import { devicesOf } from '../../scenario/devices';
import { formatBytes } from '../../scenario/format';
import { DRIVE } from '../figures/drive';
import { PASSAGE } from '../figures/passage';
import { PLATTER } from '../figures/platter';
import { RAID } from '../figures/raid';
import { TANK } from '../figures/tank';
import { behindTray } from '../figures/tray';
import type { CacheFigure, DeviceFigure } from './figure';

export const cacheFigureOf = (run: Run): CacheFigure =>
  run.opening.view_mark.length === 0 && run.opening.view_buffers.length === 0 ? PASSAGE : TANK;

export function deviceFigureOf(run: Run, device: number): DeviceFigure {
  const { settings } = devicesOf(run.scenario)[device] ?? {};
  const has = (rows: readonly { device: number }[]): boolean => rows.some((row) => row.device === device);
  const own = has(run.opening.view_member)
    ? RAID
    : settings?.type === 'disk' || Number(settings?.latency) > 0.001
      ? PLATTER
      : DRIVE;
  if (has(run.opening.view_commit))
    return behindTray(
      own,
      ({ commit }) => ({
        title: 'Server’s memory',
        note: `${formatBytes(commit?.unstable_bytes ?? 0)} unstable`,
        share: 0,
      }),
      true,
    );
  if (has(run.opening.view_drive_cache))
    return behindTray(own, ({ cache }) => ({
      title: 'Drive’s cache',
      note: `${formatBytes(cache?.bytes ?? 0)}`,
      share: 0,
    }));
  return own;
}
