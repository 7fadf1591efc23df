/** A metric's value as a quantity, and as people read it. Its name ends in its unit. */
import { formatBytes, formatCount, formatRate, formatSeconds, threeDigits } from '../scenario/format';
import { KiB, MiB } from '../scenario/settings';
import { parseQuantity } from '../scenario/units';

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

/** A quantity in words, with the value that a reader would take those words for. */
interface Figure {
  readonly text: string;
  readonly value: number;
}

/** The most that a double can need. */
const DIGITS_MAX = 17;

function usualFigure(quantity: Quantity): Figure & { readonly suffix: string; readonly factor: number } {
  const text = formatQuantity(quantity);
  const [, number = '', suffix = ''] = /^([-+\d.,e]*)(.*)$/.exec(text) ?? [];
  const factor = quantity.unit === 'plain' ? 1 : (parseQuantity(quantity.unit, `1${suffix}`) ?? 1);
  return { text, value: Number(number.replaceAll(',', '')) * factor, suffix, factor };
}

/**
 * Two finite quantities of one kind, in the fewest digits that are `enough`. Where the usual three are not, both are
 * put in the unit of the second, or in bytes if that is the easier to read.
 */
export function formatPair(
  a: Quantity,
  b: Quantity,
  enough: (a: number, b: number) => boolean,
): [string, string] {
  const usual = usualFigure(b);
  const { suffix, factor } = usual.suffix === ' KiB' ? { suffix: ' B', factor: 1 } : usual;
  const figureOf = ({ value }: Quantity, digits: number): Figure => {
    const number = (value / factor).toLocaleString('en-US', {
      maximumSignificantDigits: Math.max(
        digits,
        Math.min(Math.abs(value / factor).toFixed().length, DIGITS_MAX),
      ),
    });
    return { text: number + suffix, value: Number(number.replaceAll(',', '')) * factor };
  };
  let [first, second]: [Figure, Figure] = [usualFigure(a), usual];
  for (let digits = 4; digits <= DIGITS_MAX && !enough(first.value, second.value); digits++)
    [first, second] = [figureOf(a, digits), figureOf(b, digits)];
  return [first.text, second.text];
}

export function formatMetric(name: string, value: number | undefined): string {
  if (value === undefined) return '–';
  if (name.endsWith('_per_s')) return `${threeDigits(value)}/s`;
  return name.endsWith('amplification') ? `×${value.toFixed(2)}` : formatQuantity(quantityOf(name, value));
}
