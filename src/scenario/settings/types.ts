export const KERNELS = [
  'linux-6.1',
  'write-through',
  'freebsd-2012',
  'freebsd-2000',
  'linux-2.4.8',
  'linux-2.4.5',
  'linux-3.2',
  'linux-ioless-2011',
  'linux-3.1',
  'linux-3.0',
] as const;
export type KernelName = (typeof KERNELS)[number];

export const DEVICE_TYPES = ['fixed', 'disk', 'ramdisk', 'flash', 'nfs', 'ssd'] as const;
export type DeviceType = (typeof DEVICE_TYPES)[number];

export const TASK_TYPES = ['write', 'read', 'copy', 'think', 'seek', 'script'] as const;
export type TaskType = (typeof TASK_TYPES)[number];

export const SCOPES = ['run', 'machine', 'sysctl', 'fs', 'device', 'task'] as const;
export type Scope = (typeof SCOPES)[number];

export type NumberUnit = 'bytes' | 'rate' | 'seconds' | 'centisecs' | 'percent' | 'count';
export type Value = number | string | boolean;

/** Where the default of a cost constant comes from. */
export type Provenance = 'published' | 'derived' | 'fitted' | 'assumed';

interface Common {
  readonly scope: Scope;
  /** The name within its scope: `cpus`, `vm.dirty_ratio`, `rate`. */
  readonly key: string;
  /** Its name in C, if another kernel has a different setting under the same key. */
  readonly cName?: string;
  readonly label: string;
  readonly help: string;
  /** What it is called in a kernel or a post, if that is not its name here. */
  readonly knownAs?: string;
  /** Only these kernels have it; all, if left out. */
  readonly kernels?: readonly KernelName[];
  /** Only these types of device or task have it; all, if left out. */
  readonly types?: readonly (DeviceType | TaskType)[];
  /** A timed event may change it while the machine runs. */
  readonly live?: true;
  readonly provenance?: Provenance;
}

export interface NumberSetting extends Common {
  readonly unit: NumberUnit;
  readonly min: number;
  readonly max: number;
  readonly default: number;
  /** Values come in multiples of this. */
  readonly multipleOf?: number;
  readonly powerOfTwo?: true;
  /** A percentage that may have four decimals. The engine has it in parts per million. */
  readonly fine?: true;
  /** 0 is accepted too, though below `min`, and has this meaning. */
  readonly zero?: string;
  /** The stretch that a slider covers, if less than everything allowed. */
  readonly slider?: readonly [number, number];
  /** Values at which a slider must stop, besides round ones. */
  readonly stops?: readonly number[];
  /** Writing this sysctl zeroes another one, which says the same thing in another unit. */
  readonly twin?: { readonly key: string; readonly zeroed: 'always' | 'on-change' };
}

export interface ChoiceSetting extends Common {
  readonly unit: 'choice';
  readonly choices: readonly string[];
  readonly default: string;
}

export interface SwitchSetting extends Common {
  readonly unit: 'switch';
  readonly default: boolean;
}

/** Names one of the scenario's devices. It defaults to the first. */
export interface DeviceSetting extends Common {
  readonly unit: 'device';
}

/** A list of calls: see script.ts. */
export interface ScriptSetting extends Common {
  readonly unit: 'script';
  readonly default: string;
}

export type Setting = NumberSetting | ChoiceSetting | SwitchSetting | DeviceSetting | ScriptSetting;

export function isNumeric(setting: Setting): setting is NumberSetting {
  return 'min' in setting;
}

export const KiB = 2 ** 10;
export const MiB = 2 ** 20;
export const GiB = 2 ** 30;
export const TiB = 2 ** 40;
export const PAGE_BYTES = 4096;
export const PPM_PER_PERCENT = 10_000;
export const HOUR = 3600;

/** Kernels with dirty thresholds, a flusher for each device and throttling by pauses. */
export const LINUX: readonly KernelName[] = [
  'linux-6.1',
  'linux-3.2',
  'linux-ioless-2011',
  'linux-3.1',
  'linux-3.0',
];
export const LINUX_6: readonly KernelName[] = ['linux-6.1'];
export const LINUX_3 = LINUX.filter((kernel) => !LINUX_6.includes(kernel));

/** Kernels with a buffer cache and write clustering. */
export const FREEBSD: readonly KernelName[] = ['freebsd-2012', 'freebsd-2000'];

/** Those of them that count dirty buffers, and have a daemon to keep the count down. */
export const BUFDAEMON: readonly KernelName[] = ['freebsd-2012'];

/** Kernels with one list of dirty buffers for all devices. */
export const LINUX_2_4: readonly KernelName[] = ['linux-2.4.8', 'linux-2.4.5'];

/** The one that takes buffers from it in passes, and the one to which Phillips’s patch applies. */
export const NRSYNC: readonly KernelName[] = ['linux-2.4.8'];
export const EARLY_FLUSH: readonly KernelName[] = ['linux-2.4.5'];
