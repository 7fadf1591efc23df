/** An array of drives. It has no causes of its own. */
import { formatBytes, formatNs } from '../../scenario/format';
import { RAID } from '../figures/raid';
import { usualRequest } from '../words/cost';
import { theDevice } from '../words/phrases';
import { settingAmong } from '../words/reason';
import { say } from '../words/sentence';
import type { Figures, Part } from './part';

export const raid = {
  // Small requests on members that turn cost far more than their bytes, unless they follow one another.
  slowness: (scene, device, op) => {
    const { members, settings, row } = device;
    const usual = usualRequest(scene, device, op);
    if (!usual || !members.some(({ angle, transfer_ns }) => angle >= 0 && transfer_ns > scene.nowNs))
      return undefined;
    const [turnNs, movingNs] = [60e9 / Number(settings.rpm), (usual.bytes * 1e9) / Number(settings.rate)];
    if (usual.ns < turnNs / 4 || movingNs > turnNs / 4 || settings.access_time) return undefined;
    return [
      {
        glyph: op === 'read' ? 'reading' : 'writing',
        text: say`because each disk of ${theDevice(scene.run, row.device)} waits for its sector to come round`,
        note: `a turn takes ${formatNs(turnNs)}, and moving ${formatBytes(usual.bytes)} only ${formatNs(movingNs)}`,
        setting: settingAmong(scene, ['DEVICE.rpm'], device),
      },
    ];
  },
} satisfies Part;

export const raidFigures: Figures = {
  deviceFigure: ({ run, has }) => (has(run.opening.view_member) ? RAID : undefined),
};
