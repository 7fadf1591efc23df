/** The Markdown of lessons and assignments. Anyone may have written it, so what is not understood stays text. */
import { Lexer, type Token } from 'marked';

/** Texts with more signs than this are not read as Markdown, since its reader's time grows with their square. */
const SIGNS_MAX = 1000;
const NESTED_TOO_DEEPLY = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){9}/m;

export function tokensOf(text: string, inline = false): Token[] {
  if ((text.match(/[*_~[\]<`]/g)?.length ?? 0) > SIGNS_MAX || NESTED_TOO_DEEPLY.test(text))
    return [{ type: 'text', raw: text, text }];
  return inline ? Lexer.lexInline(text.trim()) : Lexer.lex(text);
}

/** Where a link leads: to a term of the glossary, to a page of this site or to the web. Any other is shown as text. */
export function kindOfLink(href: string): 'term' | 'page' | 'web' | undefined {
  if (href.startsWith('#')) return href.startsWith('#/') ? 'page' : 'term';
  return /^(https?:\/\/|mailto:)/i.test(href) ? 'web' : undefined;
}

/** Without the line breaks that Markdown ignores, for a box that wraps lines itself. */
export const unwrapped = (text: string): string =>
  text
    .trimEnd()
    .replace(/```[^]*?(?:```|$)\n?|(?<=^|\n)#.*\n|(?<=[^\s\\])\n(?!```|[\s#>|]|[-+*] |\d+[.)] )/g, (found) =>
      found === '\n' ? ' ' : found,
    );
