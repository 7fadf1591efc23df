/** Reads a formula or a condition. From the loosest to the tightest: or, and, not, comparisons, + and -, then *, / and of. */
import { POLICY_LIMITS } from '../limits';
import { suggestion } from '../names';
import { parseQuantity } from '../units';
import type { Instruction, Kind } from './bytecode';
import { GAUGES, KEYWORDS, isGauge } from './language';
import { NEGATE, ONE, Terms, push, read, type Term } from './terms';
import { Stumble, type Line, type Word } from './words';

/** The user's names. One whose line has a fault stands for nothing. */
export type Names = ReadonlyMap<string, Term | undefined>;

const COMPARISONS = ['<', '<=', '>', '>=', '=', '!='];

/** What people who know other languages, or none, may type. */
const OTHER_WORDS = new Map(
  Object.entries({ '&&': 'and', '||': 'or', '!': 'not', '=>': '>=', '=<': '<=', is: '=', x: '*' }),
);
const OTHER_NAMES = new Map(
  Object.entries({
    now: 'time',
    queue: 'queued',
    level: 'unsaved',
    writeback: 'queued',
    written: 'completed',
    speed: 'completed / busy',
    bandwidth: 'completed / busy',
  }),
);
const LONG_UNITS: readonly [RegExp, string][] = [
  [/^(sec|second)s?$/, 's'],
  [/^(msec|millisecond)s?$/, 'ms'],
  [/^(mins|minutes?)$/, 'min'],
  [/^bytes?$/, 'B'],
  [/^(megs|megabytes?)$/, 'MiB'],
  [/^percent$/, '%'],
];

const MEASURES = [
  ['percent', 'number'],
  ['seconds', 'time'],
  ['bytes', 'size'],
  ['rate', 'speed'],
] as const satisfies [string, Kind][];

const STACK_EFFECTS: Partial<Record<Instruction['opcode'], number>> = {
  number: 1,
  gauge: 1,
  load: 1,
  scale: -2,
};

function stackNeeded(code: readonly Instruction[]): number {
  let depth = 0;
  return Math.max(...code.map(({ opcode }) => (depth += STACK_EFFECTS[opcode] ?? -1)));
}

const TOO_DEEP = 'This formula nests too deeply. Make it simpler.';

class Reader {
  private readonly terms: Terms;
  private depth = 0;

  constructor(
    private readonly line: Line,
    private readonly names: Names,
  ) {
    this.terms = new Terms(line);
  }

  either(): Term {
    let term = this.both();
    while (this.line.takeIf('or')) term = this.terms.logic(term, 'or', this.both());
    return term;
  }

  private both(): Term {
    let term = this.negation();
    while (this.line.takeIf('and')) term = this.terms.logic(term, 'and', this.negation());
    return term;
  }

  private negation(): Term {
    const not = this.line.takeIf('not');
    if (!not) return this.comparison();
    const { code } = this.terms.condition(
      this.nested(() => this.negation()),
      'not',
    );
    return { ...this.line.since(not), kind: 'condition', code: [...code, ...NEGATE] };
  }

  private comparison(): Term {
    const { line } = this;
    const left = this.sum();
    const sign = line.takeIf(...COMPARISONS);
    const term = sign ? this.terms.comparison(left, sign.text, this.sum()) : left;
    if (line.sees(...COMPARISONS))
      line.fail(line.next, 'Compare two things at a time, and join the comparisons with “and”.');
    if (OTHER_WORDS.has(line.next.text)) this.unknown(line.next);
    return term;
  }

  private sum(): Term {
    let term = this.product();
    for (let sign; (sign = this.line.takeIf('+', '-'));)
      term = this.terms.sum(term, sign.text === '+' ? 'add' : 'subtract', this.product());
    return term;
  }

  private product(): Term {
    const { line, terms } = this;
    let term = this.operand();
    for (let sign; (sign = line.takeIf('*', 'of', '/'));) {
      const next = this.operand();
      if (sign.text === '/') term = terms.quotient(term, next);
      else term = line.takeIf('/') ? terms.proportion(term, next, this.operand()) : terms.product(term, next);
    }
    return term;
  }

  private operand(): Term {
    const { line } = this;
    const word = line.take();
    return { ...this.nested(() => this.startingWith(word)), ...line.since(word) };
  }

  private startingWith(word: Word): Term {
    const { line, names, terms } = this;
    const { text } = word;
    if (word.sort === 'number') return this.quantity(word);
    if (text === '-')
      return terms.sum({ ...word, kind: 'number', code: [push(0)] }, 'subtract', this.operand());
    if (text === '(') return this.closed(word, this.either());
    if (text === 'min' || text === 'max') {
      if (!line.takeIf('(')) line.fail(word, `Write its values in brackets, as in ${text}(dirty, 4MiB).`);
      let term = terms.amount(this.either()) as Term;
      while (line.takeIf(',')) term = terms.sum(term, text === 'min' ? 'least' : 'most', this.either());
      return this.closed(word, term);
    }
    if (isGauge(text)) return { ...word, kind: GAUGES[text].kind, code: [read(text)] };
    const named = names.get(text);
    if (!named && names.has(text)) throw new Stumble();
    return named ?? this.unknown(word);
  }

  private closed(opening: Word, term: Term): Term {
    const { line } = this;
    return line.takeIf(')') ? term : line.fail(line.since(opening), 'A “)” is missing after this.');
  }

  private quantity(word: Word): Term {
    const { line } = this;
    const [, digits = '', unit = ''] = /^([\d.]+(?:e[+-]?\d+)?)\s*(.*)/s.exec(word.text) ?? [];
    const [, meant] = LONG_UNITS.find(([long]) => long.test(unit || line.next.text)) ?? [];
    if (meant) line.fail(unit ? word : { ...word, to: line.next.to }, `Write this as ${digits}${meant}.`);
    for (const [measure, kind] of MEASURES) {
      const amount = parseQuantity(measure, word.text);
      if (amount === undefined) continue;
      const value = Math.round((amount * ONE[kind]) / (unit === '%' ? 100 : 1));
      if (!Number.isSafeInteger(value)) line.fail(word, 'This is too large to calculate with.');
      if (value === 0 && amount !== 0) line.fail(word, 'This is too small to tell from 0.');
      return { ...word, kind, code: [push(value)], share: unit === '%' };
    }
    return line.fail(word, `${line.quote(word)} has no unit that is known. Write 16MiB, 30s, 2MiB/s or 20%.`);
  }

  private unknown(word: Word): never {
    const { line } = this;
    const { text, sort } = word;
    if (OTHER_WORDS.has(text) && (sort === 'sign' || word === line.next))
      line.fail(word, `Write “${OTHER_WORDS.get(text) ?? ''}” here.`);
    if (sort === 'end') line.fail(word, 'A value is missing after this.');
    if (sort === 'sign' || KEYWORDS.includes(text))
      line.fail(word, `A value is missing before ${line.quote(word)}.`);
    const hint = OTHER_NAMES.has(text)
      ? ` Did you mean ${OTHER_NAMES.get(text) ?? ''}?`
      : suggestion(text, [...Object.keys(GAUGES), ...this.names.keys()]);
    return line.fail(
      word,
      `Nothing is called ${line.quote(word)}.${hint || ' A name of your own needs “let” or “remember” on a line above.'}`,
    );
  }

  private nested(reading: () => Term): Term {
    if (++this.depth > POLICY_LIMITS.stack) this.line.fail(this.line.next, TOO_DEEP);
    const term = reading();
    this.depth--;
    return term;
  }
}

export function readExpression(line: Line, names: Names): Term {
  const term = new Reader(line, names).either();
  // A statement may put a little more on the stack.
  if (stackNeeded(term.code) > POLICY_LIMITS.stack - 3) line.fail(term, TOO_DEEP);
  return term;
}
