import * as z from 'zod';
import data from '../../../content/home.yaml';
import { baseFrom, machineShape } from '../lessons/lesson';
import { conformingTo } from '../../scenario/json';

const shape = z.strictObject({
  label: z.string(),
  speed: z.number(),
  start_s: z.number(),
  slider: z.string(),
  machine: machineShape,
});

export const HOME = conformingTo(shape, data, 'The home page’s scene');
export const HOME_LINK = {
  base: baseFrom(HOME.machine, 'write() has returned. Where is your data?'),
  changes: [],
  t: HOME.start_s,
  display: { autoplay: true },
};
