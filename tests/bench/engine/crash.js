/** How long the verdict on a crash program takes, from its text. */
import { atMost, bestOf, report, timeMs } from './measure.js';

const letter = (round) => 'BCDEFGHIJKLMNOPQRSTUVWXYZ'[round % 25];
const repeated = (calls, lines) =>
  Array.from({ length: calls / lines(0).length }, (_, round) => lines(round)).flat();

/** Programs of so many calls. */
const SHAPES = {
  'saves by rename': (calls) => [
    'given config "AAA"',
    ...repeated(calls, (round) => [
      `write tmp "${letter(round).repeat(3)}"`,
      'fsync tmp',
      'close tmp',
      'rename tmp config',
      'fsync .',
    ]),
  ],
  'a log and a database': (calls) => [
    `given db "${'A'.repeat(16)}"`,
    ...repeated(calls, (round) => [
      `write wal "${letter(round)}"`,
      'fdatasync wal',
      `write db "${letter(round)}" at ${(round * 7) % 16}`,
      'fdatasync db',
    ]),
  ],
  'many files, never synced': (calls) =>
    repeated(calls, (round) => [`write f${round % 100} "${letter(round)}"`, `close f${round % 100}`]),
};

export async function bench({ Engine, judge, readProgram }) {
  console.log('\nCrash programs: CPU time from the text to the verdict, best of 3.\n');
  const engine = await Engine.create();
  for (const [calls, limitMs] of [
    [20, 100],
    [2000, 5000],
  ])
    for (const [shape, linesOf] of Object.entries(SHAPES)) {
      const text = linesOf(calls).join('\n');
      const [ms] = await bestOf(3, [() => timeMs(() => judge(engine, readProgram(text)))]);
      report(`${calls} calls: ${shape}`, ms, 'ms', atMost(limitMs));
    }
}
