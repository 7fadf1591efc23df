/** "What is in the file after a power cut at t?" The drive stores each write as it completes. */
import * as z from 'zod';
import { textIn } from '../../../scenario/crash/language';
import { oneOf } from '../../../scenario/format';
import { attempt } from '../../../scenario/edit';
import { InputError, quote } from '../../../scenario/input-error';
import { readMoment } from '../../../scenario/values';
import { cutsOf } from '../../crash/cuts';
import type { Crashes } from '../../crash/types';
import { BUSY, withBusy, type Busy } from '../../crash/verdict';
import { Fault, within } from '../fault';
import type { Runner } from '../runner';
import { crashingOf, crashKeys } from './crashing';
import { commonKeys, formulaShape, type Kind } from './kind';
import { figureOf, withFigures } from './machine';

export const cutShape = z.strictObject({
  kind: z.literal('cut'),
  ...commonKeys,
  ...crashKeys,
  busy: z.enum(BUSY).default('off'),
  file: z.string().max(200),
  at: formulaShape,
});

export interface CutForm {
  readonly program: string;
  readonly mode: string;
  readonly busy: Busy;
  readonly file: string;
  readonly atS: number;
  /** When the call on each line begins. */
  readonly calls: readonly { readonly line: number; readonly fromS: number }[];
}

/** A file's text, or undefined if there is no such file. */
type Contents = string | undefined;

export const writeContents = (text: Contents): string =>
  text === undefined ? 'missing' : text === '' ? 'empty' : `"${text}"`;

/** A phone curls the quotes, and makes one sign of three dots. */
export function readContents(typed: string): Contents {
  const word = typed.normalize('NFKC').replace(/\s/g, '');
  if (/^missing$/i.test(word)) return undefined;
  if (/^empty$/i.test(word)) return '';
  const text = word.replace(/^["'“”„‘’]|["'“”‘’]$/g, '');
  if (/^[A-Za-z\d.?]*$/.test(text)) return text;
  throw new InputError(
    `${quote(typed)} cannot be in a file. Write a letter for each block, a dot for zeros, or ? for old data.`,
  );
}

export const cut: Kind<z.infer<typeof cutShape>, CutForm> = {
  label: 'What a power cut leaves',
  predicts: true,
  pose(part, { path }) {
    const { program, mode, changes } = crashingOf(part, path);
    const { busy, file } = part;
    const atS = within([...path, 'at'], () => {
      const { value, unit } = figureOf(part.at);
      if (unit !== 'seconds' && unit !== 'plain') throw new InputError(`${quote(part.at)} is not a time.`);
      return readMoment('at', value);
    });
    const actions = [...program.givens, ...program.calls];
    const names = new Set([
      ...Object.keys({ ...program.before, ...program.after }),
      ...actions.flatMap((call) => ('text' in call || call.verb === 'create' ? [call.file] : [])),
    ]);
    if (!names.has(file))
      throw new Fault(
        [...path, 'file'],
        `The program has no file ${quote(file)}. Name ${oneOf([...names])}.`,
      );
    // Case counts only if the program makes it count.
    const letters = [...new Set(actions.flatMap((call) => ('text' in call ? Array.from(call.text) : [])))];
    const cased = new Set(letters.map((letter) => letter.toUpperCase())).size < letters.length;
    const folded = (text: Contents): Contents => (cased ? text : text?.toUpperCase());
    const run = { on: 'crash', link: { text: program.text, mode, busy, t: atS, cut: true } } as const;

    let known: Crashes | undefined;
    const crashes = ({ engine }: Runner): Crashes =>
      (known ??= within([...path, 'program'], () => cutsOf(engine, program, withBusy(changes, busy))));
    function left(runner: Runner): Contents {
      const all = crashes(runner);
      return textIn(all.account(all.cutAt(Math.min(atS, all.end_s))).files, file);
    }
    const key = (runner: Runner): string => writeContents(left(runner));

    return {
      pinned: [program.text, mode, busy, file, atS],
      fill: (_, text) => withFigures(text),
      form: (runner) => ({
        ...{ program: program.text, mode, busy, file, atS },
        calls: program.calls.map(({ line }, at) => ({ line, fromS: crashes(runner).calls_s[at]?.[0] ?? 0 })),
      }),
      solve: (runner) => ({ answer: key(runner), shown: key(runner), run }),
      expected: key,
      mark(runner, answer) {
        const text = attempt(() => readContents(answer));
        if (text instanceof InputError) return { right: false, given: answer, note: text.message, run };
        return { right: folded(text) === folded(left(runner)), given: writeContents(text), run };
      },
      flaws: () => [],
    };
  },
};
