/** A metric's value as people read it. Its name ends in its unit. */
import { formatBytes, formatCount, formatRate, formatSeconds, threeDigits } from '../scenario/format';
import { KiB, MiB } from '../scenario/settings';

const UNITS: readonly [ending: RegExp, format: (value: number) => string][] = [
  [/(^|[._])bytes(_written)?$/, formatBytes],
  [/[._]mib_s$/, (value) => formatRate(value * MiB)],
  [/_kib_s$/, (value) => formatRate(value * KiB)],
  [/_per_s$/, (value) => `${threeDigits(value)}/s`],
  [/_ms$/, (value) => formatSeconds(value / 1e3)],
  [/_us$/, (value) => formatSeconds(value / 1e6)],
  [/_s$/, formatSeconds],
  [/_pct$/, (value) => `${threeDigits(value)}%`],
  [/amplification$/, (value) => `×${value.toFixed(2)}`],
];

export function formatMetric(name: string, value: number | undefined): string {
  if (value === undefined) return '–';
  const format = UNITS.find(([ending]) => ending.test(name))?.[1];
  return format ? format(value) : Number.isInteger(value) ? formatCount(value) : threeDigits(value);
}
