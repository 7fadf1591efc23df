/** A number with its unit. It is right if it is within a tolerance of what the engine finds. */
import * as z from 'zod';
import { attempt } from '../../../scenario/edit';
import { InputError, quote } from '../../../scenario/input-error';
import type { Link } from '../../../scenario/link';
import { parseQuantity } from '../../../scenario/units';
import { literal, UNIT_WORDS } from '../../formula';
import type { Quantity } from '../../metric-format';
import { within } from '../fault';
import type { Runner } from '../runner';
import { commonKeys, formulaShape, type Kind } from './kind';
import { Machine, runKeys } from './machine';

export const numberShape = z.strictObject({
  kind: z.literal('number'),
  ...commonKeys,
  ...runKeys,
  watch: formulaShape.optional(),
  answer: formulaShape,
  /** That of a size, a speed or a time; `%`; or a word for what is counted. */
  unit: z.string().max(24).default(''),
  /** A share of the answer, or an amount. */
  tolerance: formulaShape.default('5%'),
});

export interface NumberForm {
  readonly unit: string;
  /** "5% of its value" or "1 s". An answer that must be exact has none. */
  readonly tolerance?: string;
  readonly glimpse?: Link;
}

const SPELT_OUT: readonly [RegExp, string][] = [
  [/^(?:secs?|seconds?)$/i, 's'],
  [/^(?:msecs?|milliseconds?)$/i, 'ms'],
  [/^(?:mins|minutes?)$/i, 'min'],
  [/^bytes?$/i, 'B'],
  [/^per ?cent$/i, '%'],
];

const shortened = (unit: string): string =>
  SPELT_OUT.find(([words]) => words.test(unit.trim()))?.[1] ?? unit.replace(/\s/g, '');

/** One of the unit. A word that is no unit counts things. */
function oneOfUnit(unit: string): Quantity {
  const one = attempt(() => literal(`1${shortened(unit)}`));
  return one instanceof InputError ? { value: 1, unit: 'plain' } : one;
}

export const withUnit = (amount: number, unit: string): string =>
  `${amount}${unit === '' || unit === '%' ? '' : ' '}${unit}`;

/** How many of `unit` a typed answer comes to. It may name another unit of the same kind, or have a decimal comma. */
export function readAmount(typed: string, unit: string): number {
  const [, digits = '', rest = ''] =
    /^[~≈= ]*([+-]?[\d.,]+(?: \d{3}\b[\d.,]*)*(?:e[+-]?\d+)?) ?(.*)$/i.exec(
      typed.normalize('NFKC').replace(/\s+/g, ' ').replace('−', '-').trim().slice(0, 200),
    ) ?? [];
  const grouped = /^[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?$/.test(digits);
  const amount = parseQuantity('count', digits.replaceAll(' ', '').replaceAll(',', grouped ? '' : '.'));
  if (amount === undefined || !Number.isFinite(amount))
    throw new InputError(`${quote(typed)} is not a number. Write it as in ${withUnit(12.5, unit)}.`);
  const bare = (word: string): string => word.toLowerCase().replace(/(?<=..)s$/, '');
  if (rest === '' || bare(rest) === bare(unit)) return amount;
  const [own, wanted] = [oneOfUnit(rest), oneOfUnit(unit)];
  if (own.unit === wanted.unit && own.unit !== 'plain')
    return Number(((amount * own.value) / wanted.value).toPrecision(12));
  throw new InputError(
    `${quote(rest)} is no unit for ${UNIT_WORDS[wanted.unit]}. Write it as in ${withUnit(12.5, unit)}.`,
  );
}

/** What rounding may add to a difference that is just at the tolerance. */
const SLACK = 1e-9;
const KEY_DIGITS = [4, 6, 9, 12, 17];

export const number: Kind<z.infer<typeof numberShape>, NumberForm> = {
  label: 'A number',
  predicts: true,
  pose(part, around) {
    const machine = new Machine(part, around);
    const run = { on: 'lab', link: machine.start } as const;
    const unit = part.unit.trim();
    const relative = part.tolerance.trim().endsWith('%');
    const margin = within([...around.path, 'tolerance'], () => {
      const amount = readAmount(part.tolerance, relative ? '%' : unit);
      if (amount < 0) throw new InputError('A tolerance cannot be negative.');
      return amount;
    });

    function truth(runner: Runner): number {
      const found = within([...around.path, 'answer'], () => machine.figure(runner, part.answer));
      return within([...around.path, 'unit'], () => {
        const one = oneOfUnit(unit);
        if (found.unit === one.unit) return found.value / one.value;
        throw new InputError(
          `The answer is ${UNIT_WORDS[found.unit]}, so its unit cannot be ${quote(unit)}. Units are such as s, MiB, MiB/s and %.`,
        );
      });
    }

    const isNear = (amount: number, to: number): boolean =>
      Math.abs(amount - to) <= (relative ? (margin / 100) * Math.abs(to) : margin) + SLACK * Math.abs(to);

    function key(runner: Runner): string {
      const exact = truth(runner);
      const roundings = KEY_DIGITS.map((digits) => Number(exact.toPrecision(digits)));
      const rounded = Math.abs(exact) >= 1000 ? [Math.round(exact), ...roundings] : roundings;
      return withUnit(rounded.find((amount) => isNear(amount, exact)) ?? exact, unit);
    }

    return {
      pinned: [machine.pinned, unit],
      fill: machine.fill,
      form: (runner) => ({
        unit,
        tolerance: margin === 0 ? undefined : relative ? `${margin}% of its value` : withUnit(margin, unit),
        glimpse: machine.glimpse(runner, part.watch),
      }),
      solve: (runner) => ({ answer: key(runner), shown: key(runner), run }),
      expected: key,
      mark(runner, answer) {
        const amount = attempt(() => readAmount(answer, unit));
        if (amount instanceof InputError) return { right: false, given: answer, note: amount.message, run };
        return { right: isNear(amount, truth(runner)), given: withUnit(amount, unit), run };
      },
      flaws: () => [],
    };
  },
};
