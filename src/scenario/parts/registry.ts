/** Every part has a line here. Menus offer them in this order. */
import { blockQueue } from './block-queue';
import { caps } from './caps';
import { disk } from './disk';
import { ext3Like } from './ext3-like';
import { ext4 } from './ext4';
import { fifo } from './fifo';
import { fixed } from './fixed';
import { flash } from './flash';
import { freebsd_2000 } from './freebsd-2000';
import { freebsd_2012 } from './freebsd-2012';
import { ioMax } from './io-max';
import { iozone } from './iozone';
import { linux_2_4_5 } from './linux-2.4.5';
import { linux_2_4_8 } from './linux-2.4.8';
import { linux_3_0 } from './linux-3.0';
import { linux_3_1 } from './linux-3.1';
import { linux_3_2 } from './linux-3.2';
import { linux_6_12 } from './linux-6.12';
import { linux_6_1 } from './linux-6.1';
import { linux_ioless_2011 } from './linux-ioless-2011';
import { machine } from './machine';
import { mqDeadline } from './mq-deadline';
import { nfs } from './nfs';
import { noFileSystem } from './no-file-system';
import { noScheduler } from './none';
import { pageCache } from './page-cache';
import { policy } from './policy';
import { ramdisk } from './ramdisk';
import { run } from './run';
import { sorted } from './sorted';
import { ssd } from './ssd';
import { tasks } from './tasks';
import { wbt } from './wbt';
import { writeThrough } from './write-through';

export const REGISTRY = {
  /** What every machine has. */
  core: [run, machine, tasks, iozone, pageCache, blockQueue],
  kernel: [
    linux_6_12,
    linux_6_1,
    writeThrough,
    freebsd_2012,
    freebsd_2000,
    linux_2_4_8,
    linux_2_4_5,
    linux_3_2,
    linux_ioless_2011,
    linux_3_1,
    linux_3_0,
    policy,
  ],
  /** The last that the settings ask for is the one mounted. */
  fileSystem: [noFileSystem, ext3Like, ext4],
  scheduler: [sorted, fifo, noScheduler, mqDeadline],
  /** Every queue has them all, and their settings turn them on. */
  throttle: [caps, ioMax, wbt],
  device: [fixed, disk, ramdisk, flash, nfs, ssd],
} as const;
