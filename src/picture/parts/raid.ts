/** An array of drives. It has no causes of its own. */
import { RAID } from '../figures/raid';
import type { Part } from './part';

export const raid = {
  deviceFigure: ({ run, has }) => (has(run.opening.view_member) ? RAID : undefined),
} satisfies Part;
