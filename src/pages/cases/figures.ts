import { isRatio, type Figure } from '../../analysis/cases/case';
import { formatBytes, formatCount, threeDigits } from '../../scenario/format';

/** Counts in full, times to three digits, and bytes with a unit. */
export function formatFigure(value: number | null | undefined, metric = ''): string {
  if (value === null || value === undefined) return '–';
  if (isRatio(metric)) return `×${value < 10 ? value.toFixed(value < 0.1 ? 3 : 2) : threeDigits(value)}`;
  if (/^(device_bytes_written|peak_dirty_bytes)$/.test(metric)) return formatBytes(value);
  return Number.isInteger(value)
    ? formatCount(value)
    : value < 1
      ? value.toFixed(2)
      : value >= 1000
        ? formatCount(Math.round(value))
        : threeDigits(value);
}

/** The post's words, its range or its number. */
export const formatPublished = ({ said, span, published, metric }: Figure): string =>
  said ?? span?.map((end) => formatFigure(end, metric)).join(' to ') ?? formatFigure(published, metric);
