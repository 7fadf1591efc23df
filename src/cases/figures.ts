import { formatCount, threeDigits } from '../scenario/format';

/** Counts in full, and times to three digits. */
export function formatFigure(value: number | null | undefined): string {
  if (value === null || value === undefined) return '–';
  return Number.isInteger(value)
    ? formatCount(value)
    : value < 1
      ? value.toFixed(2)
      : value >= 1000
        ? formatCount(Math.round(value))
        : threeDigits(value);
}
