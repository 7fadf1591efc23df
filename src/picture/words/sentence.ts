/** Sentences in which some words carry the icon of their object on the stage. */
import type { Glyph } from '../draw/glyphs';

export interface Term {
  readonly text: string;
  readonly glyph?: Glyph;
  /** It is the name of a task or a device. */
  readonly isName?: true;
}

export type Sentence = readonly (string | Term)[];

export const term = (text: string, glyph?: Glyph): Term => ({ text, glyph });

export const named = (text: string): Term => ({ text, isName: true });

/** A template tag. A value may be text, a term or another sentence. */
export function say(texts: TemplateStringsArray, ...values: (string | Term | Sentence)[]): Sentence {
  return texts.flatMap((text, index) => [text, values[index] ?? []].flat());
}

export function plain(sentence: Sentence): string {
  return sentence.map((part) => (typeof part === 'string' ? part : part.text)).join('');
}

/** With a capital at the start, unless that is a name. */
export function capital([first = '', ...rest]: Sentence): Sentence {
  if (first === '') return rest.length > 0 ? capital(rest) : [];
  return [typeof first === 'string' ? first.charAt(0).toUpperCase() + first.slice(1) : first, ...rest];
}

/** The same for two sentences that differ only in their figures. */
export const wording = (sentence: Sentence): string => plain(sentence).replace(/\d+/g, '');
