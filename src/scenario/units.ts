/** Reads and writes exact quantities such as `16MiB`, `2MiB/s` and `30s`. */
import type { NumberUnit } from './settings/types';

const BINARY = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];

/** `16M` is 16 MiB, as for dd and fio. `16MB` is 16,000,000 bytes. */
const BYTES = new Map<string, number>([
  ['', 1],
  ['b', 1],
  ...['k', 'm', 'g', 't', 'p'].flatMap((prefix, index): [string, number][] => [
    [prefix, 1024 ** (index + 1)],
    [`${prefix}i`, 1024 ** (index + 1)],
    [`${prefix}ib`, 1024 ** (index + 1)],
    [`${prefix}b`, 1000 ** (index + 1)],
  ]),
]);

const NANOSECONDS = new Map(
  Object.entries({ ns: 1, us: 1e3, µs: 1e3, μs: 1e3, ms: 1e6, s: 1e9, min: 60e9, h: 3600e9 }),
);

function inBaseUnit(unit: NumberUnit, amount: number, suffix: string): number | undefined {
  if (unit === 'seconds' || (unit === 'centisecs' && suffix !== '')) {
    const factor = NANOSECONDS.get(suffix || 's');
    if (factor === undefined) return undefined;
    const ns = amount * factor;
    // A value too small to be told from 0 is left as it is, so that it gets refused.
    return (Math.round(ns) || ns) / (unit === 'seconds' ? 1e9 : 1e7);
  }
  if (suffix === '' || (unit === 'percent' && suffix === '%')) return amount;
  if (unit !== 'bytes' && unit !== 'rate') return undefined;
  const factor = BYTES.get(unit === 'rate' ? suffix.replace(/\/s$/, '') : suffix);
  return factor === undefined ? undefined : Math.round(amount * factor) || amount * factor;
}

/** The quantity in its base unit, or undefined if the text is not one. */
export function parseQuantity(unit: NumberUnit, text: string): number | undefined {
  if (text.length > 64) return undefined;
  const match = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)\s*(\S*)$/.exec(text.trim().toLowerCase());
  const value = match ? inBaseUnit(unit, Number(match[1]), match[2] ?? '') : undefined;
  return value === 0 ? 0 : value; // Never -0.
}

/** Text that reads back as exactly this quantity. `gap` goes between number and unit. */
export function writeQuantity(unit: NumberUnit, value: number, gap = ''): string {
  if (value === 0) return '0';
  if (unit === 'seconds') {
    const ns = Math.round(value * 1e9);
    const [suffix, factor] =
      ns >= 1e9 ? ['s', 1e9] : ns >= 1e6 ? ['ms', 1e6] : ns >= 1e3 ? ['us', 1e3] : ['ns', 1];
    return `${ns / factor}${gap}${suffix}`;
  }
  if (unit !== 'bytes' && unit !== 'rate') return String(value);
  const power = BINARY.findLastIndex(
    (_, index) => value >= 1024 ** index && (value * 4) % 1024 ** index === 0,
  );
  if (power <= 0 && gap === '') return String(value);
  return `${value / 1024 ** power}${gap}${BINARY[power] ?? ''}${unit === 'rate' ? '/s' : ''}`;
}
