/** Every part that has figures. They are listed apart from the words, so that only the worker has to load them. */
import { cgroupsFigures } from './cgroups';
import { diskFigures } from './disk';
import { driveCacheFigures } from './drive-cache';
import { ext4Figures } from './ext4';
import { flashFigures } from './flash';
import { freebsdFigures } from './freebsd';
import { linux_2_4Figures } from './linux-2.4';
import { nfsFigures } from './nfs';
import { pageCacheFigures } from './page-cache';
import { raidFigures } from './raid';
import { ramdiskFigures } from './ramdisk';
import { ssdFigures } from './ssd';
import type { Figures } from './part';

/** Where two would draw the same thing, the earlier does. */
export const FIGURES: readonly Figures[] = [
  cgroupsFigures,
  linux_2_4Figures,
  freebsdFigures,
  pageCacheFigures,
  ext4Figures,
  raidFigures,
  flashFigures,
  ssdFigures,
  driveCacheFigures,
  nfsFigures,
  ramdiskFigures,
  diskFigures,
];
