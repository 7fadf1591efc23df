/** Cuts pasted text into tidy lines, and tells a shell's prompt from what follows it. */
import { formatCount } from '../format';
import { LIMITS } from '../limits';

export interface Line {
  readonly number: number;
  /** Trimmed, out of its mail quoting, with every run of blanks made one space. */
  readonly text: string;
  /** How many blanks it began with. */
  readonly indent: number;
  /** It began with a byte order mark. */
  readonly marked: boolean;
}

export type Verdict = 'understood' | 'ignored' | 'refused' | 'warning';

export interface LineNote {
  /** From 1. */
  line: number;
  text: string;
  verdict: Verdict;
  note: string;
}

export function noteOn(line: Line, verdict: Verdict, note: string): LineNote {
  return { line: line.number, text: line.text, verdict, note };
}

/** Colours, as `grep --color` leaves them, and characters of no width. */
const UNSEEN = /(?!\s)\p{Cc}\[[\d;?]{0,20}[mKhl]|[\u200b\u2060]/gu;

/** Mail and Markdown quote with `>`, initials or `|`, and a shell prompts for more with it. Before a lone path, it redirects. */
const QUOTING = /^\s*(?:(?:[A-Z]{1,3}|(?:>[ \t]*)*)>(?!\s*\/\S*[a-z]\s*$)|\|(?=\s+[$#\d]))/;

const UNTIDY = /[^ -~]| {2}/;

/** Blank lines are left out. So are overlong ones, which get a note. */
export function linesOf(text: string): { lines: Line[]; notes: LineNote[] } {
  const lines: Line[] = [];
  const notes: LineNote[] = [];
  text.split(/\r{0,2}\n|\r/).forEach((quoted, index) => {
    const raw = quoted.replace(QUOTING, '');
    const tidy = (UNTIDY.test(raw) ? raw.replace(UNSEEN, '').replace(/\s+/g, ' ') : raw).trim();
    const line = {
      number: index + 1,
      text: tidy.slice(0, LIMITS.pastedLineLength),
      indent: raw.search(/\S/),
      marked: raw.startsWith('\ufeff'),
    };
    if (line.text !== tidy)
      notes.push(
        noteOn(
          line,
          'warning',
          `Not read: the limit is ${formatCount(LIMITS.pastedLineLength)} characters a line.`,
        ),
      );
    else if (tidy !== '') lines.push(line);
  });
  return { lines, notes };
}

const PROMPTS = [
  /^[$%❯](?: |$)/,
  /^\[(?=[^\]]*[@~/])[^\]]+\] ?[$#%] ?/, // [root@db ~]#
  /^[\w.-]{1,64}@[\w.-]{1,64}(?:[: ][^$#%=>]{0,200})?[$#%>] ?/, // root@db:~#
  /^(?:[\w.-]{1,64}:)?[~/][^ $#%=:]{0,200} ?[$#%](?: |$)/, // db:~ #
  /^[A-Za-z][\w.-]{0,64}[$#](?: |$)/, // bash-5.2#
];

/** What was typed, if the line starts with a prompt. A lone `#` is not judged here. */
export function afterPrompt(text: string): string | undefined {
  if (!/[$#%❯>]/.test(text)) return undefined;
  const plain = text.replace(/^\([\w.-]{1,64}\) /, '');
  const prompt = PROMPTS.find((form) => form.test(plain));
  return prompt && plain.replace(prompt, '');
}

/** The name in an INI file's `[header]`. */
export function sectionOf(text: string): string | undefined {
  if (!text.startsWith('[') || afterPrompt(text) !== undefined) return undefined;
  return /^\[([^\]]+)\] ?(?:[#;].*)?$/.exec(text)?.[1]?.trim();
}

export const isComment = (text: string): boolean => /^(?:[#;]|\/\/(?!proc|sys)|\/\* |<!--|\{#)/.test(text);

/** A `#` that follows no key or value may be a prompt, so it stays. */
export const withoutComment = (text: string): string =>
  text.replace(/ (?:#|\/\/ ).*/, (comment, at: number) =>
    /=|: |[{,;]$/.test(text.slice(0, at)) ? '' : comment,
  );
