/** Reads and writes the lines of a crash program that do something. */
import { closest, distance } from 'fastest-levenshtein';
import { oneOf } from '../format';
import { quote } from '../input-error';
import { parseQuantity } from '../units';
import { CRASH_LIMITS, type Action, type Verb } from './language';
import { writeName, type Words } from './words';

/** Each word that can start a line, with an example and what it does. */
export const VERBS: Readonly<Record<Verb | 'expect', { readonly example: string; readonly help: string }>> = {
  given: { example: 'given config "AAA"', help: 'The file exists, and is durable, before the start.' },
  write: {
    example: 'write config "BBB" at 0',
    help: 'Writes a block for each letter. Without “at”, it appends.',
  },
  create: { example: 'create marker', help: 'Makes an empty file.' },
  truncate: {
    example: 'truncate config',
    help: 'Cuts the file to nothing or, with “to”, to so many blocks.',
  },
  fsync: {
    example: 'fsync config',
    help: 'Waits until a file or a directory is durable. “.” is the directory.',
  },
  fdatasync: { example: 'fdatasync log', help: 'Is like fsync, but does not wait for a changed time stamp.' },
  sync: { example: 'sync', help: 'Writes everything out.' },
  close: { example: 'close config', help: 'Closes the file, which promises nothing.' },
  rename: { example: 'rename tmp config', help: 'Moves a name, and replaces the file that had the new one.' },
  link: { example: 'link config backup', help: 'Gives a file a second name.' },
  unlink: { example: 'unlink tmp', help: 'Removes a name.' },
  mkdir: { example: 'mkdir logs', help: 'Makes a directory.' },
  rmdir: { example: 'rmdir logs', help: 'Removes an empty directory.' },
  sleep: { example: 'sleep 2', help: 'Waits for so many seconds.' },
  expect: { example: 'expect config is "AAA" or "BBB"', help: 'States what must hold after any power cut.' },
};

const VERB_NAMES = Object.keys(VERBS) as (keyof typeof VERBS)[];

export function readVerb(words: Words): keyof typeof VERBS {
  const verb = VERB_NAMES.find((name) => words.take(name));
  if (verb) {
    words.example = VERBS[verb].example;
    return verb;
  }
  const typed = words.next?.text ?? '';
  const nearest = closest(typed.slice(0, 20), VERB_NAMES);
  const hint = distance(typed.slice(0, 20), nearest) <= 2 ? ` Did you mean ${nearest}?` : '';
  return words.fail(`${quote(typed)} is not a call.${hint} A line starts with ${oneOf(VERB_NAMES)}.`);
}

function readSeconds(words: Words): number {
  words.wanted.push('number');
  const seconds = parseQuantity('seconds', words.rest) ?? 0;
  if (seconds < 1e-6 || seconds > CRASH_LIMITS.sleepSeconds)
    words.fail(
      `sleep takes a time from 1 µs to ${CRASH_LIMITS.sleepSeconds} s, as in sleep 2 or sleep 50ms.`,
    );
  words.skip(Infinity);
  return seconds;
}

/** Reads what follows the verb. */
export function readAction(verb: Verb, words: Words): Action {
  if (verb === 'sync') return { verb };
  if (verb === 'sleep') return { verb, seconds: readSeconds(words) };
  const directory = words.next?.text.endsWith('/');
  const file = words.name();
  switch (verb) {
    case 'given':
      if (directory) return { verb, file, text: '', directory };
      return { verb, file, text: words.text('written') ?? words.refuse() };
    case 'write': {
      if (words.next?.text === '')
        words.fail('A write needs at least one letter. To make an empty file, use create.');
      const text = words.text('written') ?? words.refuse();
      if (!words.take('at')) return { verb, file, text };
      return { verb, file, text, at: words.number('The block', CRASH_LIMITS.fileBlocks - 1) };
    }
    case 'truncate':
      return {
        verb,
        file,
        blocks: words.take('to') ? words.number('The length', CRASH_LIMITS.fileBlocks) : 0,
      };
    case 'rename':
    case 'link':
      return { verb, file, to: words.name() };
    default:
      return { verb, file };
  }
}

/** The line that says this action. `nameOf` writes each of its names. */
export function writeAction(action: Action, nameOf = writeName): string {
  if (action.verb === 'sync') return 'sync';
  if (action.verb === 'sleep') return `sleep ${action.seconds}`;
  const start = `${action.verb} ${nameOf(action.file)}`;
  switch (action.verb) {
    case 'given':
      return action.directory ? `given ${nameOf(`${action.file}/`)}` : `${start} "${action.text}"`;
    case 'write':
      return `${start} "${action.text}"${action.at === undefined ? '' : ` at ${action.at}`}`;
    case 'truncate':
      return action.blocks === 0 ? start : `${start} to ${action.blocks}`;
    case 'rename':
    case 'link':
      return `${start} ${nameOf(action.to)}`;
    default:
      return start;
  }
}
