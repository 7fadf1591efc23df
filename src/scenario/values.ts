/** Holds one value to its setting. */
import { formatBytes, oneOf } from './format';
import { InputError, quote } from './input-error';
import { bytecodeOf } from './policy/bytecode';
import { readScript } from './script';
import { isNumeric, ROOT_GROUP, type NumberSetting, type Setting, type Value } from './settings';
import { parseQuantity, writeQuantity } from './units';

const NOUNS = {
  bytes: 'a size',
  rate: 'a speed',
  seconds: 'a time',
  centisecs: 'a whole number of centiseconds',
  percent: 'a whole percentage',
  count: 'a whole number',
};

export function describeAllowed(setting: Setting, names: readonly string[] = []): string {
  if (setting.unit === 'choice') return oneOf(setting.choices);
  if (setting.unit === 'script') return setting.language ? 'the rules of a flush policy' : 'a list of calls';
  if (setting.unit === 'switch') return '0, 1, false or true';
  if (setting.unit === 'device')
    return names.length > 0 ? `a device’s name: ${oneOf(names)}` : 'a device’s name';
  if (setting.unit === 'group')
    return names.length > 1
      ? `a group’s name: ${oneOf(names)}`
      : `${ROOT_GROUP}, or the name of one of the scenario’s groups${names.length > 0 ? ', and it has none' : ''}`;
  const write = (value: number): string => {
    const exact = writeQuantity(setting.unit, value, ' ');
    return setting.unit === 'bytes' && exact.length > 12 ? `just under ${formatBytes(value)}` : exact;
  };
  const steps = setting.powerOfTwo
    ? ' that is a power of two'
    : setting.multipleOf
      ? ` in steps of ${write(setting.multipleOf)}`
      : '';
  const zero = setting.zero ? `, or 0 for “${setting.zero}”` : '';
  const noun = setting.fine ? 'a percentage, with four decimals at most,' : NOUNS[setting.unit];
  return `${noun} from ${write(setting.min)} to ${write(setting.max)}${steps}${zero}`;
}

function readNumber(setting: NumberSetting, given: unknown): number | undefined {
  if (typeof given !== 'number' && typeof given !== 'string') return undefined;
  const value = parseQuantity(setting.unit, String(given));
  if (value === undefined || (value === 0 && setting.zero)) return value;
  const whole = setting.fine
    ? Number(value.toFixed(4)) === value
    : setting.unit === 'seconds' || value % (setting.multipleOf ?? 1) === 0;
  if (setting.powerOfTwo && !Number.isInteger(Math.log2(value))) return undefined;
  if (!whole || value < setting.min || value > setting.max) return undefined;
  return setting.unit === 'seconds' ? Math.round(value * 1e9) / 1e9 : value;
}

const SWITCH_WORDS = new Map(Object.entries({ 0: false, 1: true, false: false, true: true }));

function read(setting: Setting, given: unknown, names: readonly string[]): Value | undefined {
  // A cgroup's own files say "max" for no limit.
  if (isNumeric(setting) && setting.scope === 'group' && (given === null || given === 'max')) return 0;
  if (isNumeric(setting)) return readNumber(setting, given);
  if (setting.unit === 'group' && given === null) return ROOT_GROUP;
  if (typeof given !== 'string' && typeof given !== 'number' && typeof given !== 'boolean') return undefined;
  const word = String(given).trim();
  // A policy keeps the numbers of its lines, and their indentation.
  if (setting.unit === 'script')
    return (setting.language ? String(given).trimEnd() : word).replace(/\r\n?/g, '\n');
  if (setting.unit === 'switch') return SWITCH_WORDS.get(word.toLowerCase());
  if (setting.unit === 'group' && ['', 'none'].includes(word) && !names.includes(word)) return ROOT_GROUP;
  return (setting.unit === 'choice' ? setting.choices : names).find((choice) => choice === word);
}

/** The value in its base unit. If it is not allowed, the error names it, the setting and what is. */
export function readValue(
  setting: Setting,
  name: string,
  given: unknown,
  names: readonly string[] = [],
): Value {
  const value = read(setting, given, names);
  if (setting.unit === 'script' && typeof value === 'string')
    (setting.language ? bytecodeOf : readScript)(value, name);
  if (value !== undefined) return value;
  const twin = isNumeric(setting) && setting.unit === 'bytes' ? setting.twin : undefined;
  const hint =
    twin && (given === 0 || (typeof given === 'string' && parseQuantity('bytes', given) === 0))
      ? ` The kernel refuses 0: to turn it off, set ${twin.key}.`
      : '';
  throw new InputError(
    `${name} cannot be ${quote(given)}. It takes ${describeAllowed(setting, names)}.${hint}`,
  );
}

/** Text that readValue() reads back as the same value. */
export function writeValue(setting: Setting, value: Value, gap = ''): string {
  if (isNumeric(setting)) return writeQuantity(setting.unit, Number(value), gap);
  return setting.unit === 'switch' ? String(Number(value)) : String(value);
}

export const MOMENT: NumberSetting = {
  scope: 'run',
  key: 'at',
  unit: 'seconds',
  min: 0,
  max: 86_400,
  default: 0,
  label: 'Time',
  help: '',
};

/** A point in the run, in seconds. */
export function readMoment(name: string, given: unknown): number {
  return Number(readValue(MOMENT, name, given));
}
