/** Kinds of device, each with the queue that Linux 6.12 gives it. The speeds are assumed, and stand for no product. */
import type { Part } from '../../scenario/scenario';

export interface Drive {
  readonly label: string;
  /** What stands for its name in a command, if that is not known. */
  readonly placeholder: string;
  /** SCSI, SATA and USB drives have a `queue_depth` file, and wbt scales by that. */
  readonly scsi: boolean;
  readonly settings: Readonly<Record<string, string | number>>;
  /** Added unless the host says that the drive writes through. */
  readonly cache: Readonly<Record<string, string>>;
}

const SATA = { scheduler: 'mq-deadline', queue_depth: 32, max_request: '1280KiB' };
const VIRTIO = { type: 'fixed', scheduler: 'none', queue_depth: 256, wbt_latency: '75ms' };

export const DRIVES = {
  'hard-disk': {
    label: 'Hard disk',
    placeholder: 'sdX',
    scsi: true,
    settings: { ...SATA, type: 'disk', rate: '150MiB/s', wbt_latency: '75ms' },
    cache: { cache: '16MiB' },
  },
  'sata-ssd': {
    label: 'SATA SSD',
    placeholder: 'sdX',
    scsi: true,
    settings: { ...SATA, type: 'fixed', rate: '400MiB/s', travel_time: '60us', wbt_latency: '2ms' },
    cache: { flush_latency: '1ms' },
  },
  nvme: {
    label: 'NVMe drive',
    placeholder: 'nvmeXn1',
    scsi: false,
    settings: {
      type: 'fixed',
      rate: '1200MiB/s',
      travel_time: '20us',
      scheduler: 'none',
      queue_depth: 1023,
      max_request: '512KiB',
      wbt_latency: '2ms',
    },
    cache: { flush_latency: '200us' },
  },
  'cloud-volume': {
    label: 'Cloud volume',
    placeholder: 'vdX',
    scsi: false,
    settings: {
      ...VIRTIO,
      rate: '4GiB/s',
      rate_cap: '125MiB/s',
      iops: 3000,
      travel_time: '500us',
      max_request: '256KiB',
    },
    cache: {},
  },
  'virtual-disk': {
    label: 'Virtual machine’s disk',
    placeholder: 'vdX',
    scsi: false,
    settings: { ...VIRTIO, rate: '200MiB/s', travel_time: '100us', max_request: '1280KiB' },
    cache: { flush_latency: '1ms' },
  },
  'usb-stick': {
    label: 'USB stick',
    placeholder: 'sdX',
    scsi: true,
    settings: {
      type: 'fixed',
      rate: '10MiB/s',
      latency: '1ms',
      scheduler: 'mq-deadline',
      queue_depth: 1,
      max_request: '120KiB',
      wbt_latency: '75ms',
    },
    cache: {},
  },
} as const satisfies Record<string, Drive>;

export type DriveName = keyof typeof DRIVES;

/** What nr_requests becomes when a scheduler is chosen, on a driver that has so many tags. */
export const usualSlots = (scheduled: boolean, tags: number): number =>
  scheduled ? 2 * Math.min(tags, 128) : tags;

/** The most that a device can write in a second. */
export function speedOf(device: Part): number {
  const of = (key: string): number => Number(device[key] ?? 0);
  return Math.min(
    of('rate') * (of('parallel') || 1) * (of('stripes') || 1),
    of('rate_cap') || Infinity,
    of('iops') * of('max_request') || Infinity,
  );
}
