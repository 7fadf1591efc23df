/** One line of a policy, cut into words, and the faults that can be found in it. */
import { quote } from '../input-error';
import { parseQuantity } from '../units';

/** Lines and columns count from 1. */
export interface Fault {
  readonly line: number;
  readonly column: number;
  readonly endColumn: number;
  readonly problem: string;
}

/** A stretch of a line, by offsets. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export interface Word extends Span {
  /** In lower case, and empty at the end of the line. */
  readonly text: string;
  readonly sort: 'number' | 'name' | 'sign' | 'end';
}

/** Ends the reading of a line. Without a fault, an earlier line has already been blamed. */
export class Stumble extends Error {
  constructor(readonly fault?: Fault) {
    super(fault?.problem);
  }
}

const WORD =
  /(?<number>(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)(?<unit>\s*(?:%|\p{L}+(?:\/s)?(?![\p{L}\d_])))?|(?<name>[\p{L}_][\p{L}\d_]*)|[<>=!]=|=[<>]|&&|\|\||\S/giu;

/** What a word processor or a phone may put in place of a sign. */
const SAME_SIGNS = new Map(
  Object.entries({ '==': '=', '≤': '<=', '≥': '>=', '≠': '!=', '×': '*', '÷': '/', '−': '-', '–': '-' }),
);

const isUnit = (unit: string): boolean =>
  (['percent', 'seconds', 'rate'] as const).some((kind) => parseQuantity(kind, `1${unit}`) !== undefined);

function wordsIn(code: string): Word[] {
  return [...code.matchAll(WORD)].flatMap(({ 0: whole, index: from, groups = {} }): Word[] => {
    const { number, unit = '', name } = groups as Partial<Record<string, string>>;
    const [text, to] = [whole.toLowerCase(), from + whole.length];
    if (number === undefined)
      return [{ text: SAME_SIGNS.get(text) ?? text, sort: name ? 'name' : 'sign', from, to }];
    if (!/^\s/.test(unit) || isUnit(unit)) return [{ text, sort: 'number', from, to }];
    // The word after the number is no unit, so it stands for itself.
    const next = unit.trim().toLowerCase();
    return [
      { text: number, sort: 'number', from, to: from + number.length },
      { text: next, sort: 'name', from: to - unit.trim().length, to },
    ];
  });
}

export class Line {
  readonly code: string;
  /** A tab counts as four spaces. */
  readonly indent: number;
  private readonly words: readonly Word[];
  private at = 0;

  constructor(
    readonly number: number,
    text: string,
  ) {
    this.code = text.replace(/#.*/s, '').trimEnd();
    this.indent = this.code.replace(/\S.*/s, '').replaceAll('\t', '    ').length;
    this.words = wordsIn(this.code);
  }

  get next(): Word {
    const to = this.code.length;
    return this.words[this.at] ?? { text: '', sort: 'end', from: this.words.at(-1)?.from ?? to, to };
  }

  /** From there up to the last word that was taken. */
  since({ from }: Span): Span {
    return { from, to: this.words[this.at - 1]?.to ?? from };
  }

  take(): Word {
    const word = this.next;
    this.at = Math.min(this.at + 1, this.words.length);
    return word;
  }

  sees(...texts: readonly string[]): boolean {
    return texts.includes(this.next.text);
  }

  takeIf(...texts: readonly string[]): Word | undefined {
    return this.sees(...texts) ? this.take() : undefined;
  }

  /** As it was typed. */
  textOf({ from, to }: Span): string {
    return this.code.slice(from, to);
  }

  /** The same, for a message. */
  quote(span: Span): string {
    return quote(this.textOf(span));
  }

  faultAt({ from, to }: Span, problem: string): Fault {
    return { line: this.number, column: from + 1, endColumn: to + 1, problem };
  }

  fail(span: Span, problem: string): never {
    throw new Stumble(this.faultAt(span, problem));
  }
}
