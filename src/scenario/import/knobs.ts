/** The settings of a real host that bear on write buffering: their names, and the values that each takes. */
import { formatCount } from '../format';
import { InputError, quote } from '../input-error';
import { isNumeric, PAGE_BYTES, settingsIn, type NumberSetting } from '../settings';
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
export const CPU_COUNTS = ['CPU(s)', 'hw.ncpu'];

/** The directory and the file, if this is one of a backing device's three knobs. */
export function bdiFile(name: string): { device: string; file: string } | undefined {
  const [, device, file] =
    /^(\/sys\/(?:class\/bdi\/[^/]+|.*\/bdi))\/(min_ratio|max_ratio|strict_limit)$/.exec(name) ?? [];
  return device && file ? { device, file } : undefined;
}

/** One spelling for a sysctl's name, its form with slashes and its path. */
export function canonical(name: string): string {
  if (!name.includes('/')) return name;
  const path = name.replace(/\/(?:\.?\/)+/g, '/').replace('/sys/devices/virtual/bdi/', '/sys/class/bdi/');
  if (path.startsWith('/') && !path.startsWith('/proc/sys/')) return path;
  return path.replace(/^\/proc\/sys\//, '').replaceAll('/', '.');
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
  const file = bdiFile(name)?.file;
  // This is the one that Linux gives no lower bound.
  if (name === 'vm.dirty_writeback_centisecs') return [-INT_MAX, INT_MAX];
  if (setting) return [setting.min, setting.max];
  if (file) return [0, file === 'strict_limit' ? 1 : file === 'min_ratio' ? 99 : 100];
  if (name === BDFLUSH) return [0, INT_MAX];
  if (CPU_COUNTS.includes(name)) return [1, INT_MAX];
  const known = [...FREEBSD_KNOBS, ...MEMINFO_LINES, 'hw.physmem'].includes(name);
  return known ? [0, Number.MAX_SAFE_INTEGER] : undefined;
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

/** The numbers that a knob takes from this text. An InputError says why the kernel would refuse it. */
export function readKnob(name: string, text: string, shown: boolean): number[] {
  const range = rangeOf(name) ?? [0, 0];
  const [first = '', ...rest] = text.split(' ');
  const more = name === BDFLUSH ? rest.slice(0, BDFLUSH_SLOTS.length - 1) : [];
  return [first, ...more].map((word, slot) => {
    const value = parseInteger(word);
    if (value === undefined)
      throw new InputError(`${name}: ${whyNoNumber(name, /[$`]/.test(word) ? text : word)}`);
    if (shown && value === 0n && DIRTY_KNOBS.has(name)) return 0;
    const percent = name === BDFLUSH && BDFLUSH_SLOTS[slot]?.startsWith('nfract');
    const allowed = percent ? ([0, 100] as const) : range;
    if (value < allowed[0] || value > allowed[1])
      throw new InputError(`${name}: ${word} ${whyOutOfRange(name, value, allowed)}`);
    return Number(value);
  });
}
