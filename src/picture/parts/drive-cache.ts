/** A drive's own cache, which says that data is written before it is safe. */
import { formatBytes, formatRate } from '../../scenario/format';
import { behindTray } from '../figures/tray';
import { atRate } from '../words/cost';
import { rate } from '../words/phrases';
import { settingAmong } from '../words/reason';
import { say } from '../words/sentence';
import type { Figures, Part } from './part';

export const driveCache = {
  slowness: (scene, device, op) => {
    const { cache, settings, traffic, row } = device;
    if (!cache || op === 'read') return undefined;
    const flushing = cache.flushing > 0 || traffic[0]?.rule === 'cache_flush';
    if (!flushing && !cache.blocked && cache.bytes < 0.8 * Number(settings.cache))
      return [atRate(scene, device, op, Number(settings.interface_rate), 'DEVICE.interface_rate')];
    const measured = (cache.recent_bytes_s * 1000) / cache.recent_busy_permille;
    const crawling = cache.recent_busy_permille > 500 && measured > 0 && measured < row.rate_bytes_s / 2;
    return [
      {
        glyph: 'writing',
        text: say`because the drive’s cache drains at only ${rate(crawling ? measured : row.rate_bytes_s)}`,
        note: crawling
          ? `small writes: it could stream ${formatRate(row.rate_bytes_s)}`
          : `it holds ${formatBytes(cache.bytes)}`,
        setting: settingAmong(
          scene,
          crawling ? ['DEVICE.access_time', 'DEVICE.rpm', 'DEVICE.latency'] : ['DEVICE.rate'],
          device,
        ),
      },
    ];
  },
  deviceNote: (_, { cache }) => (cache?.bytes ? `${formatBytes(cache.bytes)} in its own cache` : undefined),
} satisfies Part;

export const driveCacheFigures: Figures = {
  inFront({ run, has, settings }, inner) {
    if (!has(run.opening.view_drive_cache)) return undefined;
    const safe = settings.cache_mode === 'power-safe';
    return behindTray(inner, safe ? 'safely' : 'alone', ({ cache: { bytes = 0, flushing = 0 } = {} }) => ({
      title: safe ? 'Power-safe cache' : 'Drive’s cache',
      note: flushing ? 'being flushed' : `${formatBytes(bytes)} of ${formatBytes(Number(settings.cache))}`,
      share: bytes / Number(settings.cache),
    }));
  },
};
