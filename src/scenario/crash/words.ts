/** Splits a line of a crash program into words, and takes them one by one. */
import { formatCount, oneOf } from '../format';
import { quote } from '../input-error';
import { CRASH_LIMITS, ProgramError } from './language';

export interface Word {
  readonly text: string;
  readonly kind: 'bare' | 'quoted' | 'unclosed' | 'comment';
  /** Counted from 1. `endColumn` is past the word and its quotes. */
  readonly column: number;
  readonly endColumn: number;
}

// A word processor or a phone curls the quotes, and a shell's user may type single ones.
const WORD = /(#.*)|["“”„]([^"“”]*)(["“”]?)|['‘]([^'’]*)(['’]?)|[,;]|[^\s"“”„,;]+/gsu;
const BARE_NAME = /^[^\s"“”„,;#'‘][^\s"“”„,;]*$/u;
/** What a name may not hold. The reader of traces writes these as %22 and the like. */
export const NOT_IN_A_NAME = /["“”\p{Cc}\u2028\u2029]/gu;

export const linesOf = (text: string): string[] => text.split(/\r\n|[\r\n]/);

/** The words of one line, with its comment. An editor can colour by them. */
export function wordsOf(line: string): Word[] {
  return Array.from(line.matchAll(WORD), (match) => {
    const [whole, comment, double, doubleEnd, single, singleEnd] = match;
    const inside = double ?? single;
    const place = { column: match.index + 1, endColumn: match.index + whole.length + 1 };
    if (inside === undefined) return { text: whole, kind: comment ? 'comment' : 'bare', ...place };
    return { text: inside, kind: (doubleEnd ?? singleEnd) ? 'quoted' : 'unclosed', ...place };
  });
}

/** A name as a program writes it. */
export const writeName = (name: string): string => (BARE_NAME.test(name) ? name : `"${name}"`);

/** Without `.`, `..` and doubled slashes. The program's own directory is `.`. */
export function tidyPath(path: string): string {
  const absolute = path.startsWith('/');
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && (parts.at(-1) ?? '..') !== '..') parts.pop();
    else if (part !== '' && part !== '.' && !(part === '..' && absolute)) parts.push(part);
  }
  return (absolute ? '/' : '') + parts.join('/') || '.';
}

/** Something that may come next: a word of the language, or the name of a file, a text or a number. */
export type Wanted = { readonly keyword: string } | 'name' | 'text' | 'number';

const DESCRIPTIONS = { name: 'a file’s name', text: 'a text in quotes', number: 'a number' };

export class Words {
  private readonly words: Word[];
  private at = 0;
  /** What has been looked for at the present word. Messages and completion both come from it. */
  wanted: Wanted[] = [];
  /** The form of the line, for messages. */
  example = '';

  constructor(
    private readonly source: string,
    readonly line: number,
  ) {
    this.words = wordsOf(source).filter((word) => word.kind !== 'comment');
    if (this.words.at(-1)?.text === ';' && this.words.at(-1)?.kind === 'bare') this.words.pop();
  }

  get done(): boolean {
    return this.at >= this.words.length;
  }

  get next(): Word | undefined {
    return this.words[this.at];
  }

  /** The line from the present word on, without its comment. */
  get rest(): string {
    return this.source.slice((this.next?.column ?? Infinity) - 1, (this.words.at(-1)?.endColumn ?? 1) - 1);
  }

  /** The word so many ahead, in lower case, if it is not in quotes. */
  peek(ahead = 0): string | undefined {
    const word = this.words[this.at + ahead];
    return word?.kind === 'bare' ? word.text.toLowerCase().replace(/\(\)$/, '') : undefined;
  }

  skip(count = 1): void {
    this.at += count;
    this.wanted = [];
  }

  /** Takes a word or a phrase, if it comes next. A phrase that is begun must be finished. */
  take(phrase: string): boolean {
    const [first, ...others] = phrase.split(' ');
    this.wanted.push({ keyword: phrase });
    if (this.peek() !== first) return false;
    this.skip();
    if (others.length > 0) this.demand(others.join(' '));
    return true;
  }

  demand(phrase: string): void {
    if (!this.take(phrase)) this.refuse();
  }

  name(): string {
    this.wanted.push('name');
    const word = this.closed();
    if (!word?.text || (word.kind === 'bare' && !BARE_NAME.test(word.text))) return this.refuse();
    if (word.text.length > CRASH_LIMITS.nameLength)
      this.fail(`A name has at most ${formatCount(CRASH_LIMITS.nameLength)} characters.`);
    if (word.text.search(NOT_IN_A_NAME) >= 0) this.fail('A name cannot hold quotes or control characters.');
    this.skip();
    return tidyPath(word.text);
  }

  /** A text, if one comes next. Only what is expected may hold the marks of zeros and of garbage. */
  text(use: 'written' | 'expected'): string | undefined {
    this.wanted.push('text');
    const word = this.closed();
    if (word?.kind !== 'quoted') return undefined;
    const stray = (use === 'written' ? /[^A-Za-z0-9]/u : /[^A-Za-z0-9.?]/u).exec(word.text);
    if (stray) {
      const column = word.column + 1 + stray.index;
      const problem = `A text cannot hold ${quote(stray[0])}. It takes the letters A to Z and a to z and digits, each of which fills one block.`;
      throw new ProgramError(this.line, column, column + stray[0].length, problem);
    }
    if (word.text.length > CRASH_LIMITS.fileBlocks)
      this.fail(`A text has at most ${formatCount(CRASH_LIMITS.fileBlocks)} letters.`);
    this.skip();
    return word.text;
  }

  /** A whole number. `what` starts the message for one that is out of range. */
  number(what: string, most: number): number {
    this.wanted.push('number');
    const word = this.peek() ?? this.refuse();
    if (!/^\d+$/.test(word) || Number(word) > most)
      this.fail(`${what} cannot be ${quote(word)}. It takes a whole number up to ${formatCount(most)}.`);
    this.skip();
    return Number(word);
  }

  end(): void {
    if (this.done) return;
    if (this.peek() === ';' || this.peek() === ',') this.fail('Write one call a line.');
    this.refuse(['the end of the line']);
  }

  /** Refuses the present word, and names all that was allowed in its place. */
  refuse(others: readonly string[] = []): never {
    const allowed = this.wanted.map((one) =>
      typeof one === 'string' ? DESCRIPTIONS[one] : `“${one.keyword}”`,
    );
    const found = this.next ? `${quote(this.next.text)} cannot stand here` : 'The line ends too soon';
    const example = this.example ? ` For example: ${this.example}` : '';
    return this.fail(`${found}. It needs ${oneOf([...new Set(allowed), ...others])}.${example}`);
  }

  fail(problem: string, word: Pick<Word, 'column' | 'endColumn'> | undefined = this.next): never {
    const end = this.words.at(-1)?.endColumn ?? 1;
    throw new ProgramError(this.line, word?.column ?? end, word?.endColumn ?? end, problem);
  }

  /** The place of the word at this index, for a fault that shows only when the line is carried out. */
  word(index: number): Word | undefined {
    return this.words[index];
  }

  private closed(): Word | undefined {
    if (this.next?.kind === 'unclosed') this.fail('The closing quote is missing.');
    return this.next;
  }
}
