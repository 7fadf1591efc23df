/** A RAM disk, on which nothing survives a power cut. */
import { partsOfDevice } from '../../scenario/parts';
import { RAM_DISK } from '../figures/ram-disk';
import { theDevice } from '../words/phrases';
import { settingAmong } from '../words/reason';
import { say, term } from '../words/sentence';
import type { Figures, Part } from './part';

export const ramdisk = {
  volatile: (scene, device) => {
    if (!device.driver || device.flash) return undefined;
    const name = theDevice(scene.run, device.row.device);
    return {
      place: name,
      reason: {
        glyph: 'dirty',
        text: say`because ${name} is itself ${term('only memory')}`,
        note: 'nothing on it survives a power cut',
        setting: settingAmong(scene, ['DEVICE.type'], device),
      },
    };
  },
} satisfies Part;

export const ramdiskFigures: Figures = {
  deviceFigure: ({ settings }) => (partsOfDevice(settings).has('memory-only') ? RAM_DISK : undefined),
};
