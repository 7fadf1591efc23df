/** What an editor may offer at the cursor. It asks the reader, so it cannot disagree with the language. */
import { readAction, readVerb, VERBS } from './calls';
import { readExpectation } from './expectations';
import { ProgramError } from './language';
import { parentOf } from './tree';
import { linesOf, tidyPath, Words, wordsOf, writeName, type Wanted } from './words';

export interface Completion {
  /** The text to insert. */
  readonly label: string;
  readonly kind: 'call' | 'keyword' | 'name' | 'text';
  /** For a call, an example and what it does. */
  readonly example?: string;
  readonly help?: string;
}

/** The names and the texts that the calls of a program use, even of one with faults. */
function vocabulary(lines: readonly string[]): { names: string[]; texts: string[] } {
  const [names, texts] = [new Set<string>(), new Set<string>()];
  for (const line of lines) {
    const [verb, first, second] = wordsOf(line).filter((word) => word.kind !== 'comment');
    if (!verb || !first || ['expect', 'sleep'].includes(verb.text)) continue;
    names.add(tidyPath(first.text));
    if (second && ['rename', 'link'].includes(verb.text)) names.add(tidyPath(second.text));
    else if (second?.kind === 'quoted') texts.add(second.text);
  }
  return { names: [...names], texts: [...texts] };
}

/** What the reader looks for after these words. */
function wantedAfter(start: string, lineCount: number): { verb?: string; wanted: readonly Wanted[] } {
  const words = new Words(start, 1);
  const verb = words.peek();
  try {
    const read = readVerb(words);
    const callLines = Array.from({ length: lineCount }, (_, index) => index + 1);
    if (read === 'expect') readExpectation(words, { callLines, checkName: () => undefined });
    else readAction(read, words);
  } catch (error) {
    if (!(error instanceof ProgramError)) throw error;
  }
  return { verb, wanted: words.done ? words.wanted : [] };
}

/**
 * All that may stand at `offset` in the text, and the offset from which a choice replaces what is typed.
 * The editor narrows the list by what is typed.
 */
export function completionsAt(text: string, offset: number): { from: number; options: Completion[] } {
  const above = linesOf(text.slice(0, offset));
  const start = above.pop() ?? '';
  const last = wordsOf(start).at(-1);
  if (last?.kind === 'comment') return { from: offset, options: [] };
  const typed = last && last.endColumn > start.length ? start.length - last.column + 1 : 0;
  const others = [...above, ...linesOf(text.slice(offset)).slice(1)];
  const { verb, wanted } = wantedAfter(start.slice(0, start.length - typed), others.length + 1);
  const { names, texts } = vocabulary(others);
  if (verb === 'fsync' || verb === 'fdatasync') names.push('.', ...names.map(parentOf));
  const options = wanted.flatMap((one): Completion[] => {
    if (one === 'number') return [];
    if (one === 'name') return [...new Set(names)].map((name) => ({ label: writeName(name), kind: 'name' }));
    if (one === 'text') return texts.map((known) => ({ label: `"${known}"`, kind: 'text' }));
    if (verb !== undefined) return [{ label: one.keyword, kind: 'keyword' }];
    return [{ label: one.keyword, kind: 'call', ...VERBS[one.keyword as keyof typeof VERBS] }];
  });
  return { from: offset - typed, options };
}
