/** A hard disk, whose head has to find each place. */
import { perRequest } from '../words/cost';
import type { Part } from './part';

export const disk = {
  slowness: (scene, device, op) => {
    const seeks =
      'rpm' in device.settings &&
      perRequest(scene, device, op, ['each seek', 'DEVICE.access_time', 'DEVICE.seek_max']);
    return seeks ? [seeks] : undefined;
  },
} satisfies Part;
