/** What ten times as much of the same kind of work costs. */
import { atMost, bestOf, report, runAlone, timeMs } from './measure.js';

const ROUNDS = 5;

const copying = (kernel) => (times) => [
  `kernel=${kernel}`,
  `dd.size=${4 * times}GiB`,
  'duration=1h',
  'until=done',
];

/** Changes to the preset `throttle`, for once and for ten times as much. */
const CASES = {
  'duration: 2 to 20 minutes': (times) => [`duration=${2 * times}min`],
  'writers: 10 to 100 that share a disk': (times) => [`dd.count=${10 * times}`],
  'writers: 100 to 1000 that share a disk': (times) => [`dd.count=${100 * times}`, 'duration=40s'],
  'writers: 100 to 1000, each at its own pace': (times) => [
    `dd.count=${100 * times}`,
    'dd.pace=256KiB/s',
    'dd.block=64KiB',
    'dd.stagger=1ms',
    'disk.rate=1GiB/s',
    'duration=20s',
  ],
  'data: 4 to 40 GiB in order, linux-6.1': copying('linux-6.1'),
  'data: 4 to 40 GiB in order, linux-2.4.8': copying('linux-2.4.8'),
  'data: 4 to 40 GiB in order, freebsd-2012': copying('freebsd-2012'),
  'data: 4 to 40 GiB at random': (times) => [
    ...copying('linux-6.1')(times),
    'dd.pattern=random',
    'dd.block=1MiB',
    `dd.file_size=${16 * times}GiB`,
  ],
};

export async function bench({ Engine, programOf }) {
  console.log(`\nTen times the work: the ratio of CPU times in the Wasm alone, each the best of ${ROUNDS}.`);
  const engine = await Engine.create();
  for (const [what, changes] of Object.entries(CASES)) {
    const events = [];
    const [once, tenfold] = await bestOf(
      ROUNDS,
      [1, 10].map((times, at) => {
        const program = programOf('throttle', ...changes(times));
        return async () => {
          const ms = await timeMs(() => runAlone(engine, program));
          if (engine.status.endsWith('budget')) throw new Error(`${what}: stopped by its ${engine.status}`);
          events[at] = engine.events;
          return ms;
        };
      }),
    );
    const note = `${once.toFixed(0)} to ${tenfold.toFixed(0)} ms, ${(events[1] / events[0]).toFixed(1)} × the events`;
    report(what, tenfold / once, '×', atMost(12), note);
  }
}
