/** The page's address: the program, the mode and the cut. docs/crash.md lists its keys. */
import { MODES, type Mode } from '../../analysis/crash/modes';
import { BUSY, type Busy } from '../../analysis/crash/verdict';
import { among } from '../../scenario/among';
import { EXAMPLES } from '../../scenario/crash/examples';
import { InputError, quote } from '../../scenario/input-error';
import { LINK_VERSION, writeSeconds } from '../../scenario/link';
import { unpackText } from '../../scenario/pack';
import { LenientQuery, pairOfText } from '../../scenario/query';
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

export const exampleOf = (text: string): (typeof EXAMPLES)[number] | undefined =>
  EXAMPLES.find((example) => example.text.trim() === text.trim());

export const changesOf = (mode: string): Mode['changes'] =>
  MODES.find(({ name }) => name === mode)?.changes ?? [];

const textOfExample = (wanted: string): string =>
  EXAMPLES.find(({ name }) => name === wanted)?.text.trim() ?? '';

/** Whatever can be read of a link is kept. `problem` says what could not. */
export function readCrashLink(query: URLSearchParams): CrashLink & { readonly problem?: string } {
  const keys = new LenientQuery(query);
  const text =
    keys.read('program', String) ??
    keys.read('z', (word) => unpackText(word, 'program', String)) ??
    keys.named('example', EXAMPLES)?.text.trim();
  const mode = keys.named('mode', MODES)?.name;
  const busy = keys.read('busy', (name) => among('busy', name, BUSY));
  const cut = keys.read('cut', (moment) => readMoment('cut', moment));
  const t = cut ?? keys.read('t', (moment) => readMoment('t', moment));
  const worst = keys.read('worst', (number) => {
    if (!/^[1-9]\d{0,2}$/.test(number))
      throw new InputError(`worst cannot be ${quote(number)}. It counts from 1.`);
    return Number(number);
  });
  return {
    text: text ?? textOfExample(OPENING.example),
    mode: mode ?? (text === undefined ? OPENING.mode : 'defaults'),
    ...{ busy, t, worst, problem: keys.problem },
    cut: cut !== undefined || worst !== undefined,
  };
}

function programPair(text: string): [string, string] {
  const example = exampleOf(text);
  return example ? ['example', example.name] : pairOfText('program', text);
}

/** The fragment, from its `#` on. */
export function writeCrashLink({ text, mode, busy, t, cut, worst }: CrashLink): string {
  const query = new URLSearchParams([['v', String(LINK_VERSION)], programPair(text), ['mode', mode]]);
  if (busy) query.set('busy', busy);
  if (t !== undefined) query.set(cut ? 'cut' : 't', writeSeconds(t));
  if (cut && worst) query.set('worst', String(worst));
  return `${ROUTE}?${query.toString()}`;
}
