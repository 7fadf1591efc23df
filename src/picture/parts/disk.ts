/** A hard disk, whose head has to find each place. */
import { partsOfDevice } from '../../scenario/parts';
import { isStick } from '../figures/drive';
import { PLATTER } from '../figures/platter';
import { perRequest } from '../words/cost';
import type { Figures, Part } from './part';

export const disk = {
  // A plain device that takes milliseconds for each request stands for a disk too.
  slowness: (scene, device, op) => {
    const seeks =
      partsOfDevice(device.settings).has('seeks') &&
      perRequest(scene, device, op, ['each seek', 'DEVICE.access_time', 'DEVICE.seek_max']);
    return seeks ? [seeks] : undefined;
  },
  // At a pace at which one request can be followed, the label tells why nothing is being transferred yet.
  deviceNote: ({ nowNs, spanNs }, { settings, requests }) => {
    const request = requests.find(({ started_ns }) => started_ns >= 0);
    if (!request || !partsOfDevice(settings).has('seeks')) return undefined;
    if (nowNs >= request.transfer_ns || request.transfer_ns - request.started_ns <= spanNs) return undefined;
    return nowNs < request.seek_end_ns ? 'seeks' : 'waits for its sector';
  },
} satisfies Part;

export const diskFigures: Figures = {
  deviceFigure: ({ settings }) =>
    partsOfDevice(settings).has('seeks') || (Number(settings.latency) >= 0.002 && !isStick(settings.name))
      ? PLATTER
      : undefined,
};
