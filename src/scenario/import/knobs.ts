/** The settings of a real host that bear on write buffering: their names, and the values that each takes. */
import { formatCount, oneOf } from '../format';
import { InputError, quote } from '../input-error';
import { isNumeric, KiB, PAGE_BYTES, settingsIn, type NumberSetting } from '../settings';
import { parseInteger } from './arithmetic';

const INT_MAX = 2 ** 31 - 1;

/** The six `vm.dirty_*` settings, by name, in alphabetical order. */
export const DIRTY_KNOBS: ReadonlyMap<string, NumberSetting> = new Map(
  settingsIn('sysctl')
    .filter(isNumeric)
    .filter(({ key }) => key.startsWith('vm.dirty_'))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map((setting) => [setting.key, setting]),
);

export const DIRTYTIME = 'vm.dirtytime_expire_seconds';
export const BDFLUSH = 'vm.bdflush';

/** The model's name for each of bdflush's nine numbers, if it has one. */
export const BDFLUSH_SLOTS = ['nfract', 'ndirty', '', '', 'interval', 'age_buffer', 'nfract_sync', '', ''];

/** Linux 2.4's tick on x86. bdflush counts its times in these. */
export const JIFFIES_PER_SECOND = 100;

export const FREEBSD_KNOBS = [
  'vfs.hidirtybuffers',
  'vfs.lodirtybuffers',
  'vfs.dirtybufthresh',
  'vfs.write_behind',
  'vfs.hirunningspace',
  'vfs.lorunningspace',
  'kern.filedelay',
  'kern.dirdelay',
  'kern.metadelay',
  'kern.nbuf',
];

/** The lines of /proc/meminfo that add up to dirtyable memory. */
export const DIRTYABLE_PARTS = ['MemFree', 'Active(file)', 'Inactive(file)'];
export const MEMINFO_LINES = ['MemTotal', ...DIRTYABLE_PARTS];
/** Stands for the row of `free` that tells of memory. */
export const FREE = 'free’s memory';
export const CPU_COUNTS = ['CPU(s)', 'hw.ncpu'];

/** The model's name for each scheduler, or for the nearest one of the same generation of block layer. */
export const SCHEDULERS: ReadonlyMap<string, string> = new Map([
  ['none', 'none'],
  ['noop', 'fifo'],
  ['kyber', 'none'],
  ['mq-deadline', 'mq-deadline'],
  ['deadline', 'sorted'],
  ['bfq', 'mq-deadline'],
  ['cfq', 'sorted'],
  ['anticipatory', 'sorted'],
]);

interface DeviceFile {
  /** The device's setting in the model. */
  readonly key: string;
  readonly range: readonly [number, number];
  /** How much of the setting one unit is, if not 1. A share in `bytes` depends on the dirty limit. */
  readonly scale?: number | 'bytes';
}

const ANY_SIZE = [0, Number.MAX_SAFE_INTEGER] as const;
/** The files of a device's `bdi` and `queue` directories. The fine ratios are in millionths. */
const DEVICE_FILES = new Map<string, DeviceFile>([
  ['min_ratio', { key: 'min_ratio', range: [0, 99] }],
  ['max_ratio', { key: 'max_ratio', range: [0, 100] }],
  ['min_ratio_fine', { key: 'min_ratio', range: [0, 999_999], scale: 1e-4 }],
  ['max_ratio_fine', { key: 'max_ratio', range: [0, 1_000_000], scale: 1e-4 }],
  ['min_bytes', { key: 'min_ratio', range: ANY_SIZE, scale: 'bytes' }],
  ['max_bytes', { key: 'max_ratio', range: ANY_SIZE, scale: 'bytes' }],
  ['strict_limit', { key: 'strictlimit', range: [0, 1] }],
  ['read_ahead_kb', { key: 'read_ahead', range: [0, INT_MAX], scale: KiB }],
  ['max_sectors_kb', { key: 'max_request', range: [4, INT_MAX], scale: KiB }],
  ['nr_requests', { key: 'queue_slots', range: [0, INT_MAX] }],
  ['scheduler', { key: 'scheduler', range: [0, 0] }],
]);

/** A pattern for the end of such a file's path. */
export const DEVICE_FILE = `(?:bdi(?:/[^ /"'=]{1,40})?|queue)/(?:${[...DEVICE_FILES.keys()].join('|')})`;
const DEVICE_PATH = new RegExp(`(?:^|/)${DEVICE_FILE}$`);

/** What the path is, if it is one of those files. `device` is a name such as `sda`, or numbers such as `8:0`. */
export function deviceFile(name: string): (DeviceFile & { device: string }) | undefined {
  if (!DEVICE_PATH.test(name)) return undefined;
  const [file = '', ...above] = name.split('/').reverse();
  const known = DEVICE_FILES.get(file);
  return known && { ...known, device: above.find((part) => !/^(?:bdi|queue)$/.test(part)) ?? '' };
}

/** The path that a bare file name stands for, where the text does not say which directory it is in. */
export function usualPath(file: string): string {
  if (file.startsWith('dirty') || `vm.${file}` === BDFLUSH) return `/proc/sys/vm/${file}`;
  if (!DEVICE_FILES.has(file)) return `/${file}`;
  return `/sys/block/*/${/ratio|bytes|limit/.test(file) ? 'bdi' : 'queue'}/${file}`;
}

/** One spelling for a sysctl's name, its form with slashes and its path, and one for a device's file. */
export function canonical(name: string): string {
  if (!name.includes('/')) return name;
  const path = name.replace(/\/(?:\.?\/)+/g, '/').replace('/sys/devices/virtual/bdi/', '/sys/class/bdi/');
  if (path.startsWith('/') && !path.startsWith('/proc/sys/')) return path;
  // udev leaves out the device, and sysfs.conf the /sys.
  if (DEVICE_PATH.test(path)) return `${/^(?:bdi|queue)\//.test(path) ? '/sys/block/*' : '/sys'}/${path}`;
  return path.replace(/^\/proc\/sys\//, '').replaceAll('/', '.');
}

/** The dirty settings that a glob matches, or else the name itself. */
export function withGlobExpanded(name: string): string[] {
  if (!/^vm\.(?:[\w*?]|\[\w+\]){0,40}$/.test(name) || !/[*?[]/.test(name)) return [name];
  const glob = new RegExp(`^${name.replaceAll('?', '\\w').replace(/\*+/g, '\\w*')}$`);
  const matches = [...DIRTY_KNOBS.keys(), DIRTYTIME].filter((known) => glob.test(known));
  return matches.length > 0 ? matches : [name];
}

/** It looks like one of Linux's dirty settings, but there is none of that name. */
export function isMisspelt(name: string): boolean {
  return (
    /^vm\..*dirty/i.test(name) &&
    !DIRTY_KNOBS.has(name) &&
    ![DIRTYTIME, 'vm.highmem_is_dirtyable'].includes(name)
  );
}

function rangeOf(name: string): readonly [number, number] | undefined {
  const setting = DIRTY_KNOBS.get(name);
  // This is the one that Linux gives no lower bound.
  if (name === 'vm.dirty_writeback_centisecs') return [-INT_MAX, INT_MAX];
  if (setting) return [setting.min, setting.max];
  if (name === BDFLUSH) return [0, INT_MAX];
  if (CPU_COUNTS.includes(name)) return [1, INT_MAX];
  const known = [...FREEBSD_KNOBS, ...MEMINFO_LINES, 'hw.physmem', FREE].includes(name);
  return known ? ANY_SIZE : deviceFile(name)?.range;
}

export const isKnob = (name: string): boolean => rangeOf(name) !== undefined;

function whyNoNumber(name: string, word: string): string {
  const plain = `The kernel takes a plain whole number${name.endsWith('_bytes') ? ' of bytes' : ''}.`;
  if (word === '') return `no value is given. ${plain}`;
  const causes: [RegExp, string][] = [
    [/[$`]/, 'cannot be worked out. A sysctl file expands nothing, and a command is not run here.'],
    [/^["'“‘]/, `is in quotes. ${plain}`],
    [/^[\d.]+%$/, `has a percent sign. ${plain}`],
    [/^0\d+$/, 'starts with 0, which makes it octal, but is not an octal number.'],
    [/^-?\d+$/, 'is out of range.'],
    [/^\d+(?:\.\d+)?[a-z]+$/i, `has a unit suffix. ${plain}`],
    [/^\d*\.\d+$/, `has a fraction. ${plain}`],
  ];
  return `${quote(word)} ${causes.find(([form]) => form.test(word))?.[1] ?? `is not a number. ${plain}`}`;
}

function whyOutOfRange(name: string, value: bigint, [min, max]: readonly [number, number]): string {
  const twin = DIRTY_KNOBS.get(name)?.twin?.key;
  if (value > max) return `is out of range: above the maximum of ${formatCount(max)}.`;
  const least = min === 2 * PAGE_BYTES ? `two pages (${min} bytes)` : String(min);
  const hint = value === 0n && twin ? ` To turn it off, set ${twin}.` : '';
  return `is ${value < 0n ? 'negative, and ' : ''}below the minimum of ${least}.${hint}`;
}

/** Its place in SCHEDULERS. A listing has the one in use in brackets. */
function readScheduler(name: string, text: string): number {
  const chosen = /\[([\w-]+)\]/.exec(text)?.[1] ?? text.split(' ', 1)[0] ?? '';
  const place = [...SCHEDULERS.keys()].indexOf(chosen);
  if (place < 0) throw new InputError(`${name}: ${quote(chosen)} is not ${oneOf([...SCHEDULERS.keys()])}.`);
  return place;
}

/** The numbers that a knob takes from this text. An InputError says why the kernel would refuse it. */
export function readKnob(name: string, text: string, shown: boolean): number[] {
  const range = rangeOf(name) ?? [0, 0];
  if (name.endsWith('/scheduler')) return [readScheduler(name, text)];
  const [first = '', ...rest] = text.split(' ');
  const more = name === BDFLUSH ? rest.slice(0, BDFLUSH_SLOTS.length - 1) : [];
  return [first, ...more].map((word, slot) => {
    const value = parseInteger(word);
    if (value === undefined)
      throw new InputError(`${name}: ${whyNoNumber(name, /[$`]/.test(word) ? text : word)}`);
    if (shown && value === 0n && (DIRTY_KNOBS.has(name) || deviceFile(name))) return 0;
    const percent = name === BDFLUSH && BDFLUSH_SLOTS[slot]?.startsWith('nfract');
    const allowed = percent ? ([0, 100] as const) : range;
    if (value < allowed[0] || value > allowed[1])
      throw new InputError(`${name}: ${word} ${whyOutOfRange(name, value, allowed)}`);
    return Number(value);
  });
}
