/** Values and their units: which may be added, multiplied and compared, and the bytecode that does so. */
import { POLICY_LIMITS, POLICY_ONE } from '../limits';
import type { Instruction, Kind } from './bytecode';
import type { Gauge } from './language';
import type { Line, Span } from './words';

/** A level in memory at which a condition changes, whatever else happens. */
export interface Threshold {
  readonly holdsAbove: boolean;
  readonly level: readonly Instruction[];
}

/** An expression, compiled. */
export interface Term extends Span {
  readonly kind: Kind | 'condition';
  readonly code: readonly Instruction[];
  /** It is a percentage, which beside a size means a share of memory. */
  readonly share?: boolean;
  readonly thresholds?: readonly Threshold[];
}

export const NOUNS: Readonly<Record<Term['kind'], string>> = {
  size: 'a size',
  time: 'a time',
  speed: 'a speed',
  number: 'a plain number',
  condition: 'a condition',
};

export const UNITS: Readonly<Record<Kind, string>> = { size: 'MiB', time: 's', speed: 'MiB/s', number: '' };

/** The engine's integer for one byte, one second, one byte a second, and 1. */
export const ONE: Readonly<Record<Kind, number>> = { size: 1, time: 1e9, speed: 1, number: POLICY_ONE };

/** The products that have a meaning, besides those with a plain number. */
const productOf = (a: Kind, b: Kind): Kind | undefined =>
  a === 'number' ? b : b === 'number' ? a : [a, b].sort().join() === 'speed,time' ? 'size' : undefined;

const KINDS = Object.keys(ONE) as Kind[];

export const push = (value: number): Instruction => ({ opcode: 'number', value });
export const read = (gauge: Gauge): Instruction => ({ opcode: 'gauge', place: { gauge } });
export const NEGATE: readonly Instruction[] = [push(0), { opcode: 'equal' }];

export const gaugesIn = (code: readonly Instruction[]): Gauge[] =>
  code.flatMap(({ place }) => (typeof place === 'object' && 'gauge' in place ? [place.gauge] : []));

export const literalOf = ({ code: [first, second] }: Term): number | undefined =>
  first?.opcode === 'number' && !second ? first.value : undefined;

const isLevel = ({ code }: Term): boolean =>
  code.length === 1 && gaugesIn(code).some((gauge) => ['dirty', 'unsaved', 'all_unsaved'].includes(gauge));

const isFixed = (term: Term): boolean =>
  literalOf(term) !== 0 &&
  term.code.every(({ opcode }) => opcode !== 'load') &&
  gaugesIn(term.code).every((gauge) => gauge === 'memory');

const ofMemory = (share: Term): Term => ({
  ...share,
  kind: 'size',
  share: false,
  code: [read('memory'), ...share.code, push(POLICY_ONE), { opcode: 'scale' }],
});

/** The term as one of this kind, if it can stand for that: 0 for anything, and a percentage for a size. */
function adapted(term: Term, kind: Term['kind']): Term {
  if (term.kind !== 'number' || kind === 'condition') return term;
  if (literalOf(term) === 0) return { ...term, kind };
  return term.share && kind === 'size' ? ofMemory(term) : term;
}

/** Puts terms together, and refuses on this line what has no meaning. */
export class Terms {
  constructor(private readonly line: Line) {}

  /** `wanted` ends the sentence "…, but". */
  require(given: Term, kind: Term['kind'], wanted: string, cure = ''): Term {
    const { line } = this;
    const term = adapted(given, kind);
    if (term.kind === kind) return term;
    const text = line.textOf(term);
    if (kind !== 'condition' && /^[\d.]+$/.test(text))
      return line.fail(term, `${text} what? Give it a unit, as in ${text}${UNITS[kind]}.`);
    const noun = term.share ? 'a percentage' : NOUNS[term.kind];
    return line.fail(term, `${line.quote(term)} is ${noun}, but ${wanted}.${cure}`);
  }

  condition(term: Term, word: string): Term {
    const example = term.kind === 'condition' ? '' : `${this.line.textOf(term)} > 1${UNITS[term.kind]}`;
    const cure = example.length < 40 ? ` Compare it with something, as in ${example}.` : '';
    return this.require(term, 'condition', `“${word}” needs a condition`, cure);
  }

  amount(term: Term): Term & { kind: Kind } {
    const { kind } = term;
    return kind === 'condition'
      ? this.line.fail(term, `${this.line.quote(term)} is a condition, and cannot be calculated with.`)
      : { ...term, kind };
  }

  /** `a + b`, `a - b`, `min(a, b)` or `max(a, b)`. */
  sum(left: Term, opcode: Instruction['opcode'], right: Term): Term {
    const [a, b] = this.alike(left, right);
    const share = a.kind === 'number' && (a.share === true || b.share);
    return this.joined(a.kind, [a, b], [...a.code, ...b.code, { opcode }], share);
  }

  comparison(left: Term, sign: string, right: Term): Term {
    const [a, b] = this.alike(left, right);
    const [first, second] = sign === '>' || sign === '<=' ? [b, a] : [a, b];
    const isEquality = sign === '=' || sign === '!=';
    const test: Instruction = { opcode: isEquality ? 'equal' : 'less' };
    const code = [...first.code, ...second.code, test, ...(sign.length === 2 ? NEGATE : [])];
    const thresholds = [[a, b, '>'] as const, [b, a, '<'] as const]
      .filter(([level, bound]) => !isEquality && isLevel(level) && isFixed(bound))
      .map(([, bound, above]) => ({ holdsAbove: sign.startsWith(above), level: bound.code }));
    return { ...this.joined('condition', [a, b], code), thresholds };
  }

  logic(left: Term, word: string, right: Term): Term {
    const [a, b] = [this.condition(left, word), this.condition(right, word)];
    const code = [...a.code, ...b.code, { opcode: word === 'and' ? 'least' : 'most' } as const];
    const thresholds = word === 'or' ? [...(a.thresholds ?? []), ...(b.thresholds ?? [])] : [];
    return { ...this.joined('condition', [a, b], code), thresholds };
  }

  product(left: Term, right: Term): Term {
    const [a, b] = [this.amount(left), this.amount(right)];
    const kind = productOf(a.kind, b.kind) ?? this.senseless(a, 'times', b);
    const code = [...a.code, ...b.code, push((ONE[a.kind] * ONE[b.kind]) / ONE[kind])];
    const share = kind === 'number' && (a.share === true || b.share);
    return this.joined(kind, [a, b], [...code, { opcode: 'scale' }], share);
  }

  quotient(left: Term, right: Term): Term {
    const a = this.amount(left.share && right.kind === 'size' ? ofMemory(left) : left);
    const b = this.amount(right.share && left.kind === 'size' ? ofMemory(right) : right);
    if (literalOf(b) === 0) this.line.fail(b, 'This divides by 0.');
    const kind =
      KINDS.find((other) => productOf(other, b.kind) === a.kind) ?? this.senseless(a, 'divided by', b);
    const code = [...a.code, push((ONE[kind] * ONE[b.kind]) / ONE[a.kind]), ...b.code];
    return this.joined(
      kind,
      [a, b],
      [...code, { opcode: 'scale' }],
      kind === 'number' && a.share && !b.share,
    );
  }

  /** `a * b / c`. Where c cancels a unit it is one step, so that the product need not have a meaning or fit. */
  proportion(a: Term, b: Term, divisor: Term): Term {
    const c = divisor.share && [a.kind, b.kind].includes('size') ? ofMemory(divisor) : divisor;
    const left = b.kind === c.kind ? a : a.kind === c.kind ? b : undefined;
    if (
      !left ||
      literalOf(c) === 0 ||
      [a, b, c].some(({ kind, share }) => share === true || kind === 'condition')
    )
      return this.quotient(this.product(a, b), c);
    return this.joined(left.kind, [a, c], [...a.code, ...b.code, ...c.code, { opcode: 'scale' }]);
  }

  private alike(left: Term, right: Term): [Term, Term] {
    const [a, b] = [this.amount(left), this.amount(right)];
    const like = (term: Term, model: Term): Term =>
      this.require(term, model.kind, `${this.line.quote(model)} is ${NOUNS[model.kind]}`);
    return a.kind === 'number' ? [like(a, b), b] : [a, like(b, a)];
  }

  private senseless(a: Term, operation: string, b: Term): never {
    return this.line.fail(
      { from: a.from, to: b.to },
      `This is ${NOUNS[a.kind]} ${operation} ${NOUNS[b.kind]}, which has no meaning. A size divided by a time is a speed, and by a speed a time.`,
    );
  }

  private joined(kind: Term['kind'], [a, b]: [Span, Span], code: Instruction[], share?: boolean): Term {
    const span = { from: a.from, to: b.to };
    if (code.length > POLICY_LIMITS.code)
      this.line.fail(span, `This formula is too long. The limit is ${POLICY_LIMITS.code} instructions.`);
    return { ...span, kind, code, share };
  }
}
