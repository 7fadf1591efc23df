/**
 * Reads an `expect` line, and says whether some files meet it.
 *
 *   expect [ONCE] [if CONDITION then] CONDITION [ONCE]
 *
 * A condition is claims joined by `and` and `or`, of which `and` binds more tightly.
 */
import { textIn } from './language';
import type { Claim, Condition, Content, Expectation, Files, Program } from './language';
import { writeName, type Words } from './words';

/** What follows a file's name in a claim. It tells `a is "X" or b is "Y"` from `a is "X" or "Y"`. */
const PREDICATES = ['is', 'exists', 'does', 'starts'];

function readContent(words: Words): Content {
  const text = words.text('expected');
  if (text !== undefined) return { text };
  if (words.take('empty')) return { text: '' };
  return (['missing', 'old', 'new'] as const).find((word) => words.take(word)) ?? words.refuse();
}

function readContents(words: Words): Content[] {
  const contents = [readContent(words)];
  for (;;) {
    const comma = words.peek() === ',' ? 1 : 0;
    const joints = comma + (words.peek(comma) === 'or' ? 1 : 0);
    const claimFollows = PREDICATES.includes(words.peek(joints + 1) ?? '');
    if (joints === 0 || claimFollows || ['then', 'once', 'and'].includes(words.peek(joints) ?? ''))
      return contents;
    words.skip(joints);
    contents.push(readContent(words));
  }
}

function readClaim(words: Words, checkName: (name: string) => string | undefined): Claim {
  const place = words.next;
  const file = words.name();
  const problem = checkName(file);
  if (problem) words.fail(problem, place);
  if (words.take('is'))
    return { file, prefix: false, denied: words.take('not'), contents: readContents(words) };
  if (words.take('starts with')) return { file, prefix: true, denied: false, contents: readContents(words) };
  const exists = words.take('exists');
  if (!exists) words.demand('does not exist');
  return { file, prefix: false, denied: exists, contents: ['missing'] };
}

function skipComma(words: Words): void {
  if (words.peek() === ',') words.skip();
}

function readCondition(words: Words, checkName: (name: string) => string | undefined): Condition {
  const alternatives: Claim[][] = [];
  do {
    const claims: Claim[] = [];
    do {
      claims.push(readClaim(words, checkName));
      skipComma(words);
    } while (words.take('and'));
    alternatives.push(claims);
  } while (words.take('or'));
  return alternatives;
}

/** What an `expect` line must know of the rest of its program. */
export interface Surroundings {
  /** The line of each call. */
  readonly callLines: readonly number[];
  /** What is wrong with expecting something of this name, if anything is. */
  readonly checkName: (name: string) => string | undefined;
}

function readOnce(
  words: Words,
  { callLines }: Surroundings,
): Pick<Expectation, 'afterCalls' | 'once'> | undefined {
  if (!words.take('once')) return undefined;
  if (words.take('the program has ended')) return { afterCalls: callLines.length };
  words.demand('line');
  const place = words.next;
  const line = words.number('The line', 999_999);
  if (!callLines.includes(line))
    words.fail(`Line ${line} holds no call. “once” needs the number of a line that does.`, place);
  words.demand('has returned');
  return { afterCalls: callLines.indexOf(line) + 1, once: { line, column: place?.column ?? 1 } };
}

/** Reads what follows the word `expect`. */
export function readExpectation(words: Words, around: Surroundings): Expectation {
  const text = words.rest.replace(/\s+/g, ' ');
  const startsWithName = (): boolean => PREDICATES.includes(words.peek(1) ?? '');
  const leading = startsWithName() ? undefined : readOnce(words, around);
  if (leading) skipComma(words);
  const given = !startsWithName() && words.take('if') ? readCondition(words, around.checkName) : undefined;
  if (given) words.demand('then');
  const condition = readCondition(words, around.checkName);
  const timing = leading ?? readOnce(words, around) ?? { afterCalls: 0 };
  return { line: words.line, text, ...timing, ...(given && { given }), condition };
}

/** What is expected of a program that does not say: each file that it leaves is wholly old or wholly new. */
export const defaultExpectations = (after: Files): Expectation[] =>
  Object.keys(after).map((file) => ({
    text: `${writeName(file)} is old or new`,
    afterCalls: 0,
    condition: [[{ file, contents: ['old', 'new'], prefix: false, denied: false }]],
  }));

type Ends = Pick<Program, 'before' | 'after'>;

function claimHolds({ file, contents, prefix, denied }: Claim, files: Files, ends: Ends): boolean {
  const found = textIn(files, file);
  const matches = contents.some((content) => {
    if (content === 'missing') return found === undefined;
    const wanted =
      typeof content === 'object' ? content.text : textIn(content === 'old' ? ends.before : ends.after, file);
    return prefix && wanted !== undefined ? found?.startsWith(wanted) : found === wanted;
  });
  return matches !== denied;
}

const holds = (condition: Condition, files: Files, ends: Ends): boolean =>
  condition.some((claims) => claims.every((claim) => claimHolds(claim, files, ends)));

/** Whether these files break the expectation, supposing that it binds by then. */
export const breaks = ({ given, condition }: Expectation, files: Files, ends: Ends): boolean =>
  (!given || holds(given, files, ends)) && !holds(condition, files, ends);

/** The expectations that a cut breaks, if it leaves these files after so many calls have returned. */
export const brokenBy = (program: Program, files: Files, callsReturned: number): Expectation[] =>
  program.expectations.filter((one) => callsReturned >= one.afterCalls && breaks(one, files, program));

/** The files whose claims fail, in the order in which the expectation names them. */
export const filesAtFault = ({ condition }: Expectation, files: Files, ends: Ends): string[] =>
  condition.flat().flatMap((claim) => (claimHolds(claim, files, ends) ? [] : [claim.file]));
