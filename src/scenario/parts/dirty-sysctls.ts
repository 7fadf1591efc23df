/** The thresholds and timers of Linux from 3.0 on, and each device's share of them. */
import { extraDevices, requireOrdered } from '../devices';
import { formatBytes, formatSeconds } from '../format';
import { InputError } from '../input-error';
import { GiB, MiB, PAGE_BYTES } from '../settings/types';
import { sum } from './measures';
import type { Declaration, Facts, Slider } from './declaration';

const MOST_BYTES = (2 ** 32 - 1) * PAGE_BYTES;
const INT_MAX = 2 ** 31 - 1;

type Remark = (bytes: number, facts: Facts, slider: Slider) => string;

const aboutLimit: Remark = (bytes, { device }, { lastingRate }) =>
  lastingRate(device) > 0 ? `, or ${formatSeconds(bytes / lastingRate(device))} of ${device}’s work` : '';

const aboutBackground: Remark = (bytes, { limit, freerun, strict }) =>
  bytes >= limit
    ? ' is not below the limit, so half the limit is used'
    : `; pauses begin at ${formatBytes(freerun)}${strict ? ', or sooner with strictlimit' : ''}`;

const asBytes = (remark: Remark) => (slider: Slider) =>
  slider.facts ? formatBytes(slider.value) + remark(slider.value, slider.facts, slider) : '';

const asRatio = (remark: Remark) => (slider: Slider) => {
  const { value, setup, facts } = slider;
  const bytes = (Number(setup.machine.dirtyable) * Math.floor(value * 40.96)) / 4096; // As the kernel rounds it.
  return facts ? `${value}% = ${formatBytes(bytes)}${remark(bytes, facts, slider)}` : '';
};

const shareOfLimit = ({ value, facts }: Slider): string =>
  facts ? `${value}% of the limit = ${formatBytes((facts.limit * value) / 100)}` : '';

export const dirtySysctls = {
  name: 'dirty-sysctls',
  features: ['dirty-sysctls'],
  settings: {
    'vm.dirty_ratio': {
      unit: 'percent',
      min: 0,
      max: 100,
      default: 20,
      twin: { key: 'vm.dirty_bytes', zeroed: 'on-change' },
      live: true,
      label: 'Hard limit, as a share',
      help: 'Writers stop dead when this share of dirtyable memory is unsaved. Slowing starts earlier, halfway up from the background threshold, and earlier still on a device with strictlimit.',
    },
    'vm.dirty_bytes': {
      unit: 'bytes',
      min: 2 * PAGE_BYTES,
      max: MOST_BYTES,
      default: 0,
      slider: [4 * MiB, 4 * GiB],
      twin: { key: 'vm.dirty_ratio', zeroed: 'on-change' },
      live: true,
      label: 'Hard limit, in bytes',
      help: 'The hard limit as an amount. It replaces vm.dirty_ratio.',
    },
    'vm.dirty_background_ratio': {
      unit: 'percent',
      min: 0,
      max: 100,
      default: 10,
      twin: { key: 'vm.dirty_background_bytes', zeroed: 'always' },
      live: true,
      label: 'Start background writing at',
      help: 'The flushers work while more than this share of dirtyable memory is dirty. At or above the hard limit, half the limit is used.',
    },
    'vm.dirty_background_bytes': {
      unit: 'bytes',
      min: 1,
      max: MOST_BYTES,
      default: 0,
      slider: [MiB, 4 * GiB],
      twin: { key: 'vm.dirty_background_ratio', zeroed: 'always' },
      live: true,
      label: 'Background writing, in bytes',
      help: 'The background threshold as an amount. It replaces vm.dirty_background_ratio.',
    },
    'vm.dirty_expire_centisecs': {
      unit: 'centisecs',
      min: 0,
      max: INT_MAX,
      default: 3000,
      slider: [0, 6000],
      live: true,
      label: 'Write files dirty for longer than',
      help: 'A periodic wake-up writes the files that first became dirty this long ago.',
    },
    'vm.dirty_writeback_centisecs': {
      unit: 'centisecs',
      min: 0,
      max: INT_MAX,
      default: 500,
      slider: [0, 3000],
      live: true,
      label: 'Wake the flusher every',
      help: 'The interval of the periodic wake-up. 0 turns it off.',
    },
    'DEVICE.min_ratio': {
      unit: 'percent',
      fine: true,
      min: 0,
      max: 99,
      default: 0,
      live: true,
      label: 'Least share of the limit',
      help: 'The part of the dirty thresholds kept for this device, however little it writes.',
    },
    'DEVICE.max_ratio': {
      unit: 'percent',
      fine: true,
      min: 0,
      max: 100,
      default: 100,
      live: true,
      label: 'Greatest share of the limit',
      help: 'The most of the dirty thresholds that this device may take. It bites only above the free-run mark, unless strictlimit is on.',
    },
  },
  consequences: {
    'vm.dirty_ratio': asRatio(aboutLimit),
    'vm.dirty_bytes': asBytes(aboutLimit),
    'vm.dirty_background_ratio': asRatio(aboutBackground),
    'vm.dirty_background_bytes': asBytes(aboutBackground),
    'vm.dirty_expire_centisecs': ({ value }) => `${formatSeconds(value / 100)}, however little is dirty`,
    'vm.dirty_writeback_centisecs': ({ value }) =>
      value === 0
        ? 'Never: old data is not written for its age'
        : `Every ${formatSeconds(value / 100)}, while a file is dirty`,
    'DEVICE.min_ratio': shareOfLimit,
    'DEVICE.max_ratio': shareOfLimit,
  },
  checkLive({ devices, tasks }, when) {
    let reserved = 0;
    for (const device of devices) {
      requireOrdered(device, 'min_ratio', 'max_ratio', when);
      const alike = 1 + sum(tasks, (task) => (task.device === device.name ? extraDevices(task) : 0));
      reserved += alike * Number(device.min_ratio);
      if (reserved >= 100)
        throw new InputError(
          `${device.name}.min_ratio (${String(device.min_ratio)}) brings the sum over all devices to ${reserved}${when}. It must stay below 100.`,
        );
    }
  },
} as const satisfies Declaration;
