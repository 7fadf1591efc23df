/** Splits a shell line into commands and words. It runs nothing: what it cannot expand stays as typed. */
import { LIMITS } from '../limits';
import { evaluate } from './arithmetic';

export interface Command {
  readonly words: string[];
  /** Where output is sent. `descriptor` is the number that touches the `>`, if any. */
  readonly redirects: { readonly path: string; readonly descriptor: string }[];
  /** It reads the output of the command before it. */
  readonly piped: boolean;
  /** The word after `<<<`. */
  input?: string;
  /** It ended in `&`. */
  background?: boolean;
}

type Variables = ReadonlyMap<string, string>;

/** Just past the bracket that closes the one at `open`. */
function pastClosing(text: string, open: number): number {
  let depth = 0;
  for (let at = open; at < text.length; at++) {
    if (text[at] === '(') depth++;
    if (text[at] === ')' && --depth === 0) return at + 1;
  }
  return text.length;
}

/** The value of the `$…` or backquote at `at`, and where it ends. */
function expand(text: string, at: number, variables: Variables): [string, number] {
  if (text[at] === '`') {
    const end = text.indexOf('`', at + 1) + 1 || text.length;
    return [text.slice(at, end), end];
  }
  if (text[at + 1] === '(') {
    const end = pastClosing(text, at + 1);
    const typed = text.slice(at, end);
    const value = typed.startsWith('$((') ? evaluate(typed.slice(1), variables) : undefined;
    return [value?.toString() ?? typed, end];
  }
  const [typed = '$'] = /^\$(?:\{\w+\}|\w+)/.exec(text.slice(at, at + 80)) ?? [];
  return [variables.get(typed.replace(/[${}]/g, '')) ?? typed, at + typed.length];
}

function readWord(text: string, from: number, variables: Variables): [string, number] {
  let [word, quote, at] = ['', '', from];
  while (at < text.length) {
    const character = text.charAt(at);
    if (!quote && ' ;|&<>'.includes(character)) break;
    if (quote !== "'" && '$`'.includes(character)) {
      const [value, end] = expand(text, at, variables);
      if (word.length < LIMITS.pastedLineLength) word += value;
      at = end;
      continue;
    }
    at++;
    if (character === quote) quote = '';
    else if (!quote && `'"`.includes(character)) quote = character;
    else if (character === '\\' && (!quote || (quote === '"' && '$`"\\'.includes(text.charAt(at)))))
      word += text.charAt(at++);
    else word += character;
  }
  return [word.slice(0, LIMITS.pastedLineLength), at];
}

/** One at a time, so that a variable set by one command is known to the next. */
export function* commandsIn(text: string, variables: Variables): Generator<Command> {
  const operator = /(\d{0,9})(>>?)[|&]? ?|(<{1,3})-? ?|&>>? ?|\|\||&&|[;|& ]/y;
  let command: Command = { words: [], redirects: [], piped: false };
  for (let at = 0; at < text.length && text[at] !== '#';) {
    operator.lastIndex = at;
    const [symbol = '', descriptor = '', output, input] = operator.exec(text) ?? [];
    at += symbol.length;
    if (symbol === ' ') continue;
    if (/^[;|&]+$/.test(symbol)) {
      yield { ...command, background: symbol === '&' };
      command = { words: [], redirects: [], piped: symbol === '|' };
      continue;
    }
    const [word, end] = readWord(text, at, variables);
    at = end;
    if (symbol === '') command.words.push(word);
    else if (input === '<<<') command.input = word;
    else if (output ?? !input) command.redirects.push({ path: word, descriptor });
  }
  yield command;
}
