/** Raw NOR flash, with no translation layer. */
import { formatRate } from '../format';
import { KiB, MiB } from '../settings/types';
import type { Declaration } from './declaration';
import { FROM_KRAUS } from './from-kraus';
import { driver } from './driver';
import { erasing } from './erasing';
import { int } from './layout';
import { raid } from './raid';

export const flash = {
  name: 'flash',
  shares: [driver, erasing, raid],
  features: ['sector-cache'],
  settings: {
    'DEVICE.sector_size': {
      unit: 'bytes',
      min: 16 * KiB,
      max: 16 * MiB,
      powerOfTwo: true,
      default: 128 * KiB,
      slider: [16 * KiB, MiB],
      provenance: 'derived',
      label: 'Sector size',
      help: 'Only a whole sector can be erased.',
    },
    'DEVICE.cache_slots': {
      unit: 'count',
      min: 1,
      max: 16,
      default: 4,
      provenance: 'published',
      label: 'Sectors in the cache',
      help: 'Reads and writes go through a cache in memory.',
    },
    'DEVICE.eviction': {
      unit: 'choice',
      choices: ['earliest', 'cheapest'],
      default: 'earliest',
      label: 'Which sector makes room',
      help: '`earliest` is the one that was loaded first. `cheapest` is one that was only read, or else the one that was used longest ago.',
    },
    'DEVICE.erase_time': {
      unit: 'seconds',
      min: 1e-4,
      max: 10,
      default: 0.55,
      slider: [0.005, 2],
      ...FROM_KRAUS,
      label: 'Time to erase a sector',
      help: 'The driver sleeps through it, and serves nothing.',
    },
    'DEVICE.program_time': {
      unit: 'seconds',
      min: 1e-4,
      max: 10,
      default: 1.08,
      slider: [0.005, 2],
      ...FROM_KRAUS,
      label: 'CPU time to program a sector',
      help: 'The driver writes the sector back word by word.',
    },
  },
  lastingRate({ sector_size, erase_time, program_time }, rate) {
    const sector = Number(sector_size);
    return sector / (sector / rate + Number(erase_time) + Number(program_time));
  },
  consequences: {
    'DEVICE.rate': ({ owner, lastingRate }) =>
      `With its erases, new data goes at ${formatRate(lastingRate(owner.name))}`,
  },
  causes: {
    erase: 'A flash sector (value) is being erased.',
  },
  enums: {
    flash_phase: {
      idle: 'Neither of these.',
      erasing: 'A sector is being erased.',
      programming: 'It is being written back.',
    },
    function: {
      flash_program: 'It programs a sector.',
    },
  },
  view: {
    /** `sector` is the one being erased or programmed, and `done_permille` how far that has got. */
    view_flash: {
      device: int,
      phase: 'flash_phase',
      sector: int,
      done_permille: int,
      flushes: int,
      erases: int,
    },
    /**
     * A flash sector: those in the cache, the next to leave first, and those written lately. `slot` is -1 for the
     * latter. One that is `written` but not `changed` needs no erase.
     */
    view_sector: {
      device: int,
      sector: int,
      slot: int,
      kind: 'buffer_kind',
      written: int,
      changed: int,
      erases: int,
    },
  },
} as const satisfies Declaration;
