/** A metric's value as a quantity, and as people read it. Its name ends in its unit. */
import { formatBytes, formatCount, formatRate, formatSeconds, threeDigits } from '../scenario/format';
import { KiB, MiB } from '../scenario/settings';

export type Unit = 'bytes' | 'rate' | 'seconds' | 'percent' | 'plain';

/** In bytes, bytes a second or seconds. NaN if the run has no such result. */
export interface Quantity {
  readonly value: number;
  readonly unit: Unit;
}

const ENDINGS: readonly [RegExp, Unit, factor: number][] = [
  [/(^|[._])bytes(_written)?$/, 'bytes', 1],
  [/[._]mib_s$/, 'rate', MiB],
  [/_kib_s$/, 'rate', KiB],
  [/_per_s$/, 'plain', 1],
  [/_ms$/, 'seconds', 1e-3],
  [/_us$/, 'seconds', 1e-6],
  [/_s$/, 'seconds', 1],
  [/_pct$/, 'percent', 1],
];

export function quantityOf(metric: string, value = NaN): Quantity {
  const [, unit = 'plain', factor = 1] = ENDINGS.find(([ending]) => ending.test(metric)) ?? [];
  return { value: value * factor, unit };
}

export function formatQuantity({ value, unit }: Quantity): string {
  if (!Number.isFinite(value)) return '–';
  if (unit === 'plain') return formatCount(Number.isInteger(value) ? value : Number(threeDigits(value)));
  if (unit === 'percent') return `${threeDigits(value)}%`;
  return { bytes: formatBytes, rate: formatRate, seconds: formatSeconds }[unit](value);
}

export function formatMetric(name: string, value: number | undefined): string {
  if (value === undefined) return '–';
  if (name.endsWith('_per_s')) return `${threeDigits(value)}/s`;
  return name.endsWith('amplification') ? `×${value.toFixed(2)}` : formatQuantity(quantityOf(name, value));
}
