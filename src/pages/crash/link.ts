/** The page's address: the program, the mode and the cut. docs/crash.md lists its keys. */
import { MODES, type Mode } from '../../analysis/crash/modes';
import { BUSY, type Busy } from '../../analysis/crash/verdict';
import { EXAMPLES } from '../../scenario/crash/examples';
import { attempt } from '../../scenario/edit';
import { oneOf } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { LINK_VERSION, checkVersion, writeSeconds } from '../../scenario/link';
import { packText, unpackText } from '../../scenario/pack';
import { readMoment } from '../../scenario/values';
import { ROUTE } from './route';

export interface CrashLink {
  readonly text: string;
  /** The name of one of `MODES`. */
  readonly mode: string;
  /** The run that is shown. By default it is the one with the worst case. */
  readonly busy?: Busy;
  /** The playhead, in seconds, and whether the power is cut there. */
  readonly t?: number;
  readonly cut: boolean;
  /** The cut is that of the verdict's breach with this number, from 1, with the drive at its worst. */
  readonly worst?: number;
}

/** With no program in the link, the page opens on the empty file. */
const OPENING = { example: 'rename', mode: 'noauto_da_alloc' };

/** A longer program is compressed. */
const READABLE_LETTERS = 600;

export const exampleOf = (text: string): (typeof EXAMPLES)[number] | undefined =>
  EXAMPLES.find((example) => example.text.trim() === text.trim());

export const changesOf = (mode: string): Mode['changes'] =>
  MODES.find(({ name }) => name === mode)?.changes ?? [];

function among<T extends string>(key: string, value: string, names: readonly T[]): T {
  const found = names.find((name) => name === value);
  if (found === undefined)
    throw new InputError(`${key} cannot be ${quote(value)}. It takes ${oneOf(names)}.`);
  return found;
}

const textOfExample = (wanted: string): string =>
  EXAMPLES.find(({ name }) => name === wanted)?.text.trim() ?? '';

/** Whatever can be read of a link is kept. `problem` says what could not. */
export function readCrashLink(query: URLSearchParams): CrashLink & { readonly problem?: string } {
  let problem: string | undefined;
  function read<T>(key: string, reader: (value: string) => T): T | undefined {
    const given = query.get(key);
    const value = given === null ? undefined : attempt(() => reader(given));
    if (!(value instanceof InputError)) return value;
    problem ??= value.message;
    return undefined;
  }
  const names = (list: readonly { name: string }[]): string[] => list.map(({ name }) => name);
  read('v', checkVersion);
  const text =
    read('program', String) ??
    read('z', (word) => unpackText(word, 'program', String)) ??
    read('example', (name) => textOfExample(among('example', name, names(EXAMPLES))));
  const mode = read('mode', (name) => among('mode', name, names(MODES)));
  const busy = read('busy', (name) => among('busy', name, BUSY));
  const cut = read('cut', (moment) => readMoment('cut', moment));
  const t = cut ?? read('t', (moment) => readMoment('t', moment));
  const worst = read('worst', (number) => {
    if (!/^[1-9]\d{0,2}$/.test(number))
      throw new InputError(`worst cannot be ${quote(number)}. It counts from 1.`);
    return Number(number);
  });
  return {
    text: text ?? textOfExample(OPENING.example),
    mode: mode ?? (text === undefined ? OPENING.mode : 'defaults'),
    ...{ busy, t, worst, problem },
    cut: cut !== undefined || worst !== undefined,
  };
}

let packed = { text: '', word: '' };

function programPair(text: string): [string, string] {
  const example = exampleOf(text);
  if (example) return ['example', example.name];
  if (text.length <= READABLE_LETTERS) return ['program', text];
  if (packed.text !== text) packed = { text, word: packText(text) };
  return ['z', packed.word];
}

/** The fragment, from its `#` on. */
export function writeCrashLink({ text, mode, busy, t, cut, worst }: CrashLink): string {
  const query = new URLSearchParams([['v', String(LINK_VERSION)], programPair(text), ['mode', mode]]);
  if (busy) query.set('busy', busy);
  if (t !== undefined) query.set(cut ? 'cut' : 't', writeSeconds(t));
  if (cut && worst) query.set('worst', String(worst));
  return `${ROUTE}?${query.toString()}`;
}
