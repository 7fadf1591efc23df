/** A hard disk, whose head has to find each place. */
import { partsOfDevice } from '../../scenario/parts';
import { perRequest } from '../words/cost';
import type { Part } from './part';

export const disk = {
  slowness: (scene, device, op) => {
    const seeks =
      partsOfDevice(device.settings).has('seeks') &&
      perRequest(scene, device, op, ['each seek', 'DEVICE.access_time', 'DEVICE.seek_max']);
    return seeks ? [seeks] : undefined;
  },
} satisfies Part;
