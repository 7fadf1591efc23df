/** An NFS server, which promises nothing until it has been asked to COMMIT. */
import { formatBytes, formatNs } from '../../scenario/format';
import { behindTray } from '../figures/tray';
import { atRate } from '../words/cost';
import { theDevice } from '../words/phrases';
import { settingAmong } from '../words/reason';
import { say, term } from '../words/sentence';
import type { Figures, Part } from './part';

export const nfs = {
  slowness: (scene, device, op) => {
    const { commit, settings, row } = device;
    if (!commit) return undefined;
    const network = Number(settings.network_rate);
    const speed =
      network < row.rate_bytes_s
        ? atRate(scene, device, op, network, 'DEVICE.network_rate')
        : atRate(scene, device, op, row.rate_bytes_s);
    if (op === 'read') return [speed];
    const gist = say`${theDevice(scene.run, row.device)} confirms data only in ${term('large batches', 'writing')}`;
    return [
      {
        glyph: 'writing',
        text: say`because ${gist}`,
        note: `a COMMIT frees up to ${formatBytes(Number(settings.commit_size))} at once`,
        // A paused writer never notices the batches. One that waits for completions does.
        gist: scene.tasks.some(({ spell }) => spell.rule === 'completions') ? gist : undefined,
        setting: settingAmong(scene, ['DEVICE.commit_size'], device),
      },
      speed,
    ];
  },
  deviceNote: ({ nowNs, spanNs }, { commit }) =>
    commit?.bytes && commit.ends_ns - commit.began_ns > spanNs
      ? `commits, ${formatNs(commit.ends_ns - nowNs)} to go`
      : undefined,
} satisfies Part;

export const nfsFigures: Figures = {
  inFront: ({ run, has, settings }, inner) =>
    has(run.opening.view_commit)
      ? behindTray(inner, 'until stored', ({ commit: { unstable_bytes = 0, bytes = 0 } = {} }) => ({
          title: 'Server’s memory',
          note: bytes > 0 ? `COMMIT of ${formatBytes(bytes)}` : `${formatBytes(unstable_bytes)} unstable`,
          share: unstable_bytes / (2 * Number(settings.commit_size)),
        }))
      : undefined,
};
