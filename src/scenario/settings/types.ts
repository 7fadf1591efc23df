export const TASK_TYPES = ['write', 'read', 'copy', 'think', 'seek', 'script', 'iozone'] as const;

export const SCOPES = ['run', 'machine', 'sysctl', 'fs', 'device', 'group', 'task'] as const;
export type Scope = (typeof SCOPES)[number];

/** How the names of a scope's settings begin, where no scenario is at hand. A sysctl's key is its whole name. */
export const PREFIXES: Readonly<Record<Scope, string>> = {
  run: '',
  machine: 'machine.',
  sysctl: '',
  fs: 'fs.',
  device: 'DEVICE.',
  group: 'GROUP.',
  task: 'TASK.',
};

/** Where a scenario lists the things that have names, and settings of their own. */
export const LISTS = { device: 'devices', group: 'groups', task: 'tasks' } as const;

export const isNamedScope = (scope: Scope): scope is keyof typeof LISTS => scope in LISTS;

/** The cgroup of a task that is in none of the scenario's. */
export const ROOT_GROUP = 'root';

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
  readonly kernels?: readonly string[];
  /** Only these types of device or task have it; all, if left out. */
  readonly types?: readonly string[];
  /** It exists only while an older setting beside it has one of these values. */
  readonly when?: { readonly key: string; readonly among: readonly string[] };
  /** A timed event may change it while the machine runs. */
  readonly live?: true;
  readonly provenance?: Provenance;
  /** The one machine that its default was fitted to, if other machines inherit that default. */
  readonly fittedTo?: string;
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

/** Names one of the scenario's groups, or the root. */
export interface GroupSetting extends Common {
  readonly unit: 'group';
  readonly default: typeof ROOT_GROUP;
}

/** A list of calls, as script.ts reads it, or the rules of a flush policy. */
export interface ScriptSetting extends Common {
  readonly unit: 'script';
  readonly language?: 'policy';
  readonly default: string;
}

export type Setting =
  NumberSetting | ChoiceSetting | SwitchSetting | DeviceSetting | GroupSetting | ScriptSetting;

type Unplaced<S> = S extends Setting ? Omit<S, 'scope' | 'key' | 'kernels'> : never;

/** A setting as a part declares it. The rest follows from its name, and from who has the part. */
export type DeclaredSetting = Unplaced<Setting>;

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
