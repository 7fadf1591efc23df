/** What the settings of Linux 2.4 come to. */
import { formatBytes, formatCount, formatSeconds, plural } from '../../scenario/format';
import { valueIn, type Slot } from '../../scenario/names';
import type { Scenario } from '../../scenario/scenario';

const CHOICES: Record<string, Record<string, string>> = {
  fix: {
    none: 'Every pass starts again at the head',
    'per-device-lists': 'Nothing to step over; still one lock',
    'resume-scan': 'A pass starts where the last one stopped',
    'any-device': 'A sweep takes whatever is oldest',
  },
  early_flush: {
    off: 'The stock kernel: data waits until it is old',
    'as-posted': 'Flushes every second poll; bdflush is broken',
    'as-intended': 'Tops up an idle disk at every poll',
  },
  estimator: {
    shared: 'The patch: one for all disks and both directions',
    manual: 'Our reading: it stays where it starts',
    'per-device': 'Our reading: each disk is judged alone',
    'per-direction': 'Our reading: reads do not size the flush',
  },
  page_launder: {
    stock: 'kswapd fills the whole queue',
    'by-queue': 'Our reading: it stops at the queue’s goal',
  },
};

export function forLru(slot: Slot, { machine, fs }: Scenario): string | undefined {
  const { setting, owner } = slot;
  const value = Number(valueIn(slot));
  const [memory, block] = [Number(machine.dirtyable), Number(fs.buffer_size)];
  switch (setting.key) {
    case 'nrsync':
      return `NRSYNC: ${formatBytes(value * block)} for each walk`;
    case 'bandwidth_sectors':
    case 'bandwidth_sample':
      return `${plural(value, 'sector')} a poll = ${formatCount(5 * value)} KiB/s`;
    case 'lead_permille':
      return `${value / 10}% of its data, ${plural(Math.floor((Number(owner.size) * value) / 1000 / block), 'buffer')}`;
    case 'cpus':
      return value === 1 ? 'With one, nothing can spin' : 'A spinning thread keeps its CPU';
    case 'memory_pressure':
      return `Leaves ${formatBytes((memory * (100 - value)) / 100)} for unsaved data`;
    case 'vm.bdflush.nfract':
    case 'vm.bdflush.nfract_sync':
      return `${value}% = ${formatBytes((memory * value) / 100)}`;
    case 'vm.bdflush.ndirty':
      return `${formatBytes(value * block)} at a time`;
    case 'vm.bdflush.interval':
      return value === 0 ? 'Never: kupdate is stopped' : `Old data waits up to ${formatSeconds(value)} more`;
    case 'vm.bdflush.age_buffer':
      return 'However little is dirty';
    default:
      return CHOICES[setting.key]?.[String(valueIn(slot))];
  }
}
