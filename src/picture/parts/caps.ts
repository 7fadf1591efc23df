/** Caps on the requests, or the bytes, that a device takes in a second. */
import { formatCount } from '../../scenario/format';
import { atRate, usualRequest } from '../words/cost';
import { theDevice } from '../words/phrases';
import { settingAmong } from '../words/reason';
import { say, term } from '../words/sentence';
import type { Part } from './part';

export const caps = {
  slowness: (scene, device, op) => {
    const { iops, rate_cap, parallel = 1 } = device.settings;
    const usual = usualRequest(scene, device, op);
    const eachNs = (usual?.ns ?? Infinity) / Number(parallel);
    const [byCountNs, bySizeNs] = [
      iops ? 1e9 / Number(iops) : 0,
      rate_cap ? ((usual?.bytes ?? 0) * 1e9) / Number(rate_cap) : 0,
    ];
    if (Math.max(byCountNs, bySizeNs) < 0.95 * eachNs) return undefined;
    if (bySizeNs > byCountNs) return [atRate(scene, device, op, Number(rate_cap), 'DEVICE.rate_cap')];
    return [
      {
        glyph: 'waiting-io',
        text: say`because ${theDevice(scene.run, device.row.device)} takes only ${term(`${formatCount(Number(iops))} requests`)} a second`,
        note: 'however small they are',
        setting: settingAmong(scene, ['DEVICE.iops'], device),
      },
    ];
  },
} satisfies Part;
