/** Typical devices. Their figures are assumed, and stand for no product. */
export const HARDWARE = {
  'hard disk': { type: 'disk', rate: '150MiB/s', capacity: '2TiB' },
  'USB stick': { type: 'fixed', rate: '6MiB/s', capacity: '32GiB', max_request: '120KiB', queue_slots: 64 },
  'SD card': {
    type: 'ssd',
    rate: '20MiB/s',
    flash_read_rate: '40MiB/s',
    latency: '0.5ms',
    capacity: '16GiB',
    pages_per_block: 2048,
    block_erase_time: '20ms',
    spare: 5,
    queue_slots: 32,
  },
  'SATA SSD': {
    type: 'ssd',
    rate: '480MiB/s',
    flash_read_rate: '1GiB/s',
    latency: '40us',
    capacity: '256GiB',
    pages_per_block: 8192,
    block_erase_time: '4ms',
    spare: 7,
  },
  'NVMe drive': {
    type: 'ssd',
    rate: '2.5GiB/s',
    flash_read_rate: '5GiB/s',
    latency: '10us',
    capacity: '1TiB',
    pages_per_block: 32_768,
    block_erase_time: '4ms',
    spare: 28,
    queue_slots: 1023,
  },
  'cloud volume': {
    type: 'fixed',
    rate: '125MiB/s',
    rate_cap: '125MiB/s',
    latency: '0.2ms',
    iops: 3000,
    capacity: '1TiB',
    max_request: '256KiB',
  },
} as const;

/** A device with the throughput that a user gives. A volume's is a cap on all its channels together. */
export function atSpeed(device: object, rate: string): object {
  return { ...device, rate, ...('rate_cap' in device && { rate_cap: rate }) };
}
