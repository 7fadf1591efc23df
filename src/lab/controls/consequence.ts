/** What a setting's value comes to on this machine. Thresholds are the engine's own, at the playhead. */
import { hasStrictDevice, type Scene } from '../../picture/scene';
import { formatBytes, formatRate, formatSeconds, plural } from '../../scenario/format';
import { valueIn, type Slot } from '../../scenario/names';
import type { Scenario, Values } from '../../scenario/scenario';
import { isNumeric } from '../../scenario/settings';
import { forLru } from './lru-consequence';

/** The little that consequences need to know of the machine. */
export interface Facts {
  readonly limit: number;
  readonly freerun: number;
  readonly background: number;
  readonly device: string;
  /** Some writers may be paused below the free-run mark. */
  readonly strict: boolean;
}

export function factsOf(scene: Scene): Facts | undefined {
  const { marks, devices } = scene;
  const { limit, freerun, background } = marks;
  return limit === undefined || freerun === undefined || background === undefined
    ? undefined
    : { limit, freerun, background, device: devices[0]?.settings.name ?? '', strict: hasStrictDevice(scene) };
}

/** Whether a ratio or its twin in bytes is the one not in use. */
export function isOff({ setting, owner }: Slot): boolean {
  if (!isNumeric(setting) || !setting.twin || owner[setting.key] !== 0) return false;
  return setting.unit === 'bytes' || owner[setting.twin.key] !== 0;
}

const MOUNTS: Record<string, string> = {
  default: 'A seek pushes the open cluster',
  sync: 'Waits for each block, then the inode',
  async: 'Only full clusters are pushed',
  noclusterw: 'Each full block goes out alone',
};

const FIXES: Record<string, string> = {
  none: 'The kernel as it was',
  'delay-full-blocks': 'A full block stays dirty like any other',
  'push-at-block-0': 'Block 0 pushes the cluster like any other',
  'keep-single-blocks': 'A cluster of one block stays dirty',
};

const KERNELS: Record<string, string> = {
  'linux-3.0': 'Writers submit pages; the flusher takes 4 MiB of a file',
  'linux-3.1': 'The same, but the flusher takes half a second’s worth',
  'linux-ioless-2011': 'Writers only sleep, with no shortest pause',
  'linux-3.2': 'As merged: the pauses are steered, and Ctrl-C ends one',
  'linux-6.1': 'Today’s: paces writers with short pauses',
};

const CACHE_MODES: Record<string, string> = {
  volatile: 'Lost with the power, unless a flush has emptied it',
  'power-safe': 'It survives a cut, so it needs no flush',
  'ignores-flush': 'Lost with the power, and it lies about flushes',
};

/** Flash takes new data only as fast as it can erase and program. */
function lastingRate(device: Values | undefined): number {
  const rate = Number(device?.rate) * Number(device?.stripes ?? 1);
  if (device?.type !== 'flash') return rate;
  const sector = Number(device.sector_size);
  return sector / (sector / rate + Number(device.erase_time) + Number(device.program_time));
}

function forSysctl(slot: Slot, scenario: Scenario, facts: Facts): string {
  const { setting } = slot;
  const value = Number(valueIn(slot));
  const memory = Number(scenario.machine.dirtyable);
  if (isOff(slot) && isNumeric(setting)) return `Off: ${setting.twin?.key ?? ''} is in charge`;
  if (setting.unit === 'centisecs') {
    if (setting.key.includes('expire')) return `${formatSeconds(value / 100)}, however little is dirty`;
    return value === 0
      ? 'Never: old data is not written for its age'
      : `Every ${formatSeconds(value / 100)}, while a file is dirty`;
  }
  const asked = setting.unit === 'percent' ? (memory * Math.floor(value * 40.96)) / 4096 : value; // As the kernel rounds it.
  const amount = setting.unit === 'percent' ? `${value}% = ${formatBytes(asked)}` : formatBytes(asked);
  if (setting.key.includes('background')) {
    return asked >= facts.limit
      ? `${amount} is not below the limit, so half the limit is used`
      : `${amount}; pauses begin at ${formatBytes(facts.freerun)}${facts.strict ? ', or sooner with strictlimit' : ''}`;
  }
  const rate = lastingRate(scenario.devices.find(({ name }) => name === facts.device));
  return rate > 0 ? `${amount}, or ${formatSeconds(asked / rate)} of ${facts.device}’s work` : amount;
}

function forBuffers({ setting, owner }: Slot, { fs, sysctls }: Scenario, value: number): string | undefined {
  const block = Number(fs.block_size);
  const wake = Math.floor(
    (Number(sysctls['vfs.lodirtybuffers']) + Number(sysctls['vfs.hidirtybuffers'])) / 2,
  );
  const amount = formatBytes(value * block);
  const endsBlocks = (): number => {
    const starts = Array.from(
      { length: Math.min(Number(owner.positions), 1000) },
      (_, position) => position * Number(owner.stride),
    );
    return starts.filter((start) => (start % block) + Number(owner.write_size) >= block).length;
  };
  switch (setting.key) {
    case 'vfs.hidirtybuffers':
      return `${amount}; bufdaemon is woken at ${wake}`;
    case 'vfs.lodirtybuffers':
      return `${amount}; above this it retries every 0.1 s`;
    case 'vfs.dirtybufthresh':
      return `${amount}; ${value + 10 < wake ? 'too few to wake bufdaemon' : 'past this its writer flushes'}`;
    case 'iosize_max':
      return `mnt_iosize_max: up to ${plural(Math.floor(value / block), 'block')} at once`;
    case 'write_size':
      return Number(owner.positions) > 1000
        ? undefined
        : `${endsBlocks()} of ${String(owner.positions)} writes reach the end of a block`;
    case 'stride':
      return value % block === 0 ? 'Each write starts with a block' : 'Writes straddle the ends of blocks';
    case 'mount':
      return MOUNTS[String(owner.mount)];
    case 'fix':
      return FIXES[String(owner.fix)];
    default:
      return undefined;
  }
}

/** Of a choice's help, only the sentence about the value chosen, if there is one. Else the first. */
function helpFor(slot: Slot): string {
  const { help, unit } = slot.setting;
  const own =
    unit === 'choice'
      ? help.split(/(?<=\.) /).find((sentence) => sentence.startsWith(`\`${String(valueIn(slot))}\``))
      : undefined;
  return own ?? help.split(/(?<=\.) /)[0] ?? help;
}

export function consequenceOf(slot: Slot, scenario: Scenario, facts: Facts | undefined): string {
  const { setting, owner } = slot;
  const value = Number(valueIn(slot));
  const ofBuffers =
    'block_size' in scenario.fs
      ? forBuffers(slot, scenario, value)
      : 'buffer_size' in scenario.fs
        ? forLru(slot, scenario)
        : undefined;
  if (ofBuffers) return ofBuffers;
  if (setting.key.startsWith('vm.')) return facts ? forSysctl(slot, scenario, facts) : '';
  if (isNumeric(setting) && setting.zero && value === 0) return `0 means “${setting.zero}”`;
  const device = scenario.devices.find(({ name }) => name === owner.device);
  switch (`${setting.scope}.${setting.key}`) {
    case 'run.kernel':
      return KERNELS[scenario.kernel] ?? setting.help.replaceAll('`', '');
    case 'task.commands':
      return /^[wrt]\d/.test(String(owner.commands))
        ? 'w0:a writes “a” to page 0, r0 reads it, t0 trims it'
        : 'Also: read, fdatasync, unmount, sleep 2s';
    case 'device.cache_mode':
      return CACHE_MODES[String(owner.cache_mode)] ?? '';
    case 'task.o_direct':
      return scenario.kernel in KERNELS ? 'Waits for the device, but not for its cache' : setting.help;
    case 'device.rate':
      if (owner.type === 'flash')
        return `With its erases, new data goes at ${formatRate(lastingRate(owner))}`;
      return facts
        ? `Drains the hard limit in ${formatSeconds(facts.limit / value)}`
        : `1 GiB takes ${formatSeconds(2 ** 30 / value)}`;
    case 'device.max_ratio':
    case 'device.min_ratio':
      return facts ? `${value}% of the limit = ${formatBytes((facts.limit * value) / 100)}` : '';
    case 'task.size':
      return device ? `${formatSeconds(value / lastingRate(device))} of ${device.name}’s work` : '';
    case 'task.count':
      if (owner.own_device && !owner.shared_file) return `Each has a ${device?.name ?? 'device'} of its own`;
      if (owner.type === 'think')
        return value === 0
          ? 'Nothing competes for the CPU'
          : `${plural(value, 'task')} competing for the CPU`;
      return device && value > 1
        ? `A fair share of ${device.name} is ${formatRate(lastingRate(device) / value)}`
        : setting.help;
    case 'machine.dirtyable':
      return facts
        ? `${formatBytes(value)}, with the hard limit at ${formatBytes(facts.limit)}`
        : formatBytes(value);
    default:
      return helpFor(slot).replaceAll('`', '');
  }
}
