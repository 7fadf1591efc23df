/**
 * A student's own values, and how they are put in for `$name`. Each depends only on the seed and on its own name, so a
 * further draw leaves the others as they were. Released links depend on all of this.
 */
import * as z from 'zod';
import { requireAtMost } from '../../scenario/check';
import { plural } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { suggestion } from '../../scenario/names';
import { parseQuantity, writeQuantity } from '../../scenario/units';
import type { Path } from '../documents/finding';
import { literal } from '../formula';
import { digestOf } from './digest';
import { Fault, within } from './fault';
import { ASSIGNMENT_LIMITS } from './limits';

export const DRAW_NAME = /^[a-z][a-z\d_]{0,31}$/;
/** `$name`, or `$(name)` before a letter. `$$` is a dollar sign. */
const REFERENCE = /\$(?:\$|([a-z][a-z\d_]*)|\(([a-z][a-z\d_]*)\))/g;
const ALPHABET = 'ABCDEFGHJKLMNPQRSTUVWXYZ';
const FORMS = 'a list, { from, to, step }, { with, items }, { letters } or { repeat, line }';

const amount = z.union([z.string(), z.number()]);
const items = z
  .array(z.union([z.string(), z.number(), z.boolean()]))
  .min(1)
  .max(ASSIGNMENT_LIMITS.items);

export const drawShape = z.union(
  [
    items,
    z.strictObject({ from: amount, to: amount, step: amount.optional() }),
    z.strictObject({ with: z.string(), items }),
    z.strictObject({ letters: amount }),
    z.strictObject({ repeat: amount, line: z.union([z.string(), items]) }),
  ],
  { error: `expected ${FORMS}` },
);

export type Draw = z.infer<typeof drawShape>;
export type Drawn = Readonly<Record<string, string>>;

function substituted(text: string, known: readonly string[], valueOf: (name: string) => string): string {
  let added = 0;
  return text.replace(REFERENCE, (_, bare?: string, enclosed?: string) => {
    const name = bare ?? enclosed;
    if (name === undefined) return '$';
    if (!known.includes(name))
      throw new InputError(
        `${quote(`$${name}`)} is not drawn above.${suggestion(name, known) || ' List it under draw, or write $$ for a dollar sign.'}`,
      );
    const value = valueOf(name);
    requireAtMost('drawn characters in a text', (added += value.length), ASSIGNMENT_LIMITS.answerLength);
    return value;
  });
}

/** A copy of the data, with the values in all of its texts. */
export function withValues<T>(data: T, drawn: Drawn, path: Path): T {
  const names = Object.keys(drawn);
  let length = 0;
  function copy(item: unknown, place: Path): unknown {
    if (Array.isArray(item)) return item.map((one, index) => copy(one, [...place, index]));
    if (typeof item === 'object' && item !== null)
      return Object.fromEntries(Object.entries(item).map(([key, one]) => [key, copy(one, [...place, key])]));
    if (typeof item !== 'string') return item;
    return within(place, () => {
      const text = substituted(item, names, (name) => drawn[name] ?? '');
      requireAtMost('characters in a part', (length += text.length), ASSIGNMENT_LIMITS.length);
      return text;
    });
  }
  return copy(data, path) as T;
}

/** `pick` gives a whole number below its argument. */
function fromRange(ends: readonly string[], pick: (count: number) => number): string {
  const quantities = ends.map((end) => literal(end.trim()));
  const units = new Set(quantities.filter(({ value }) => value !== 0).map(({ unit }) => unit));
  const [unit = 'plain'] = units;
  if (units.size > 1) throw new InputError('from, to and step must be of one kind, each with its unit.');
  // Without a step, it goes by ones of the unit that `to` is written in.
  const one = parseQuantity(
    unit === 'plain' ? 'count' : unit,
    `1${/[^\d.]*$/.exec(ends[1] ?? '')?.[0] ?? ''}`,
  );
  const [from = 0, to = 0, step = one ?? 1] = quantities.map(({ value }) => value);
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  if (to < from) throw new InputError('from is more than to.');
  if (!(step > 0 && count <= 2 ** 32)) throw new InputError('The step is too small for this range.');
  const value = Number((from + pick(count) * step).toPrecision(14));
  if (unit === 'plain' || unit === 'percent') return `${value}${unit === 'percent' ? '%' : ''}`;
  return writeQuantity(unit, value);
}

function countOf(key: string, text: string, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
  throw new InputError(`${key} cannot be ${quote(text)}. It takes a whole number from 1 to ${most}.`);
}

class Lottery {
  private drawings = 0;
  private lettersUsed = 0;
  private alphabet?: string;

  constructor(
    private readonly draws: Readonly<Record<string, Draw>>,
    private readonly seed: string,
  ) {}

  /** `round` tells the lines of a script apart, since each of them draws afresh. `held` is what this round has drawn. */
  value(name: string, round: string, held: Map<string, string>): string {
    const draw = this.draws[name];
    const value =
      held.get(name) ?? within(['draw', name], () => (draw ? this.draw(name, draw, round, held) : ''));
    held.set(name, value);
    return value;
  }

  private draw(name: string, draw: Draw, round: string, held: Map<string, string>): string {
    this.count();
    const names = Object.keys(this.draws);
    const above = names.slice(0, names.indexOf(name));
    const pick = (count: number, at = round, like = name): number =>
      parseInt(digestOf(this.seed, like, at), 16) % count;
    const filled = (text: unknown, at = round, among = held): string =>
      substituted(String(text), above, (other) => this.value(other, at, among));
    if (Array.isArray(draw)) return filled(draw[pick(draw.length)]);
    if ('with' in draw) {
      const leader = above.includes(draw.with) ? this.draws[draw.with] : undefined;
      if (!Array.isArray(leader))
        throw new InputError(`with cannot be ${quote(draw.with)}. It names a list above.`);
      if (leader.length !== draw.items.length)
        throw new InputError(`It needs ${plural(leader.length, 'item')}, as many as ${draw.with} has.`);
      return filled(draw.items[pick(leader.length, round, draw.with)]);
    }
    if ('from' in draw)
      return fromRange(
        [draw.from, draw.to, draw.step].filter((end) => end !== undefined).map((end) => filled(end)),
        pick,
      );
    if ('letters' in draw) return this.letters(countOf('letters', filled(draw.letters), ALPHABET.length));
    const lines = [draw.line].flat();
    return Array.from(
      { length: countOf('repeat', filled(draw.repeat), ASSIGNMENT_LIMITS.repeats) },
      (_, index) => {
        this.count();
        const at = `${round}/${name}/${index}`;
        return filled(lines[pick(lines.length, at)], at, new Map());
      },
    ).join('\n');
  }

  private count(): void {
    requireAtMost('values drawn for one student', ++this.drawings, ASSIGNMENT_LIMITS.drawings);
  }

  /** They are dealt from one shuffled alphabet, so that an old text and a new one share none. */
  private letters(count: number): string {
    const alphabet = (this.alphabet ??= Array.from(ALPHABET, (letter) => digestOf(this.seed, letter) + letter)
      .sort()
      .map((word) => word.slice(-1))
      .join(''));
    return Array.from({ length: count }, () => alphabet.charAt(this.lettersUsed++ % alphabet.length)).join(
      '',
    );
  }
}

export function drawFor(draws: Readonly<Record<string, Draw>>, seed: string): Drawn {
  const [lottery, held] = [new Lottery(draws, seed), new Map<string, string>()];
  return Object.fromEntries(Object.keys(draws).map((name) => [name, lottery.value(name, '', held)]));
}

/** Refuses a wrong name in any item of a list, and not only in those that are drawn. */
export function requireKnownDraws(draws: Readonly<Record<string, Draw>>): void {
  const above: Record<string, string> = {};
  for (const [name, draw] of Object.entries(draws)) {
    if (!DRAW_NAME.test(name))
      throw new Fault(
        ['draw', name],
        `A draw cannot be called ${quote(name)}. Its name has up to 32 small letters, digits and _, and starts with a letter.`,
      );
    withValues(draw, above, ['draw', name]);
    above[name] = '';
  }
}
