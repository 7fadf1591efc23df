/** What ten times as much of the same kind of work costs. */
import { atMost, bestOf, report, runAlone, timeMs } from './measure.js';

const ROUNDS = 3;

/** Memory is small beside the data, so that both runs are throttled nearly throughout. */
const writing = (kernel, mebibytes) => (times) => [
  `kernel=${kernel}`,
  `dd.size=${mebibytes * times}MiB`,
  'machine.dirtyable=128MiB',
  'duration=1h',
  'until=done',
];

/** Changes to the preset `throttle`, for once and for ten times as much. */
const CASES = {
  'Duration: 2 to 20 minutes': (times) => [`duration=${2 * times}min`],
  'Writers: 10 to 100 that share a disk': (times) => [`dd.count=${10 * times}`, 'duration=40s'],
  'Writers: 100 to 1000 that share a disk': (times) => [`dd.count=${100 * times}`, 'duration=40s'],
  'Writers: 100 to 1000, each at its own pace': (times) => [
    `dd.count=${100 * times}`,
    'dd.pace=256KiB/s',
    'dd.block=64KiB',
    'dd.stagger=1ms',
    'disk.rate=1GiB/s',
    'duration=20s',
  ],
  'Files: 10,240 to 102,400 of 8 KiB': (times) => [
    ...writing('linux-6.1', 80)(times),
    `dd.files=${10_240 * times}`,
    'dd.block=8KiB',
    'dd.finish=sync',
  ],
  'Data: 2 to 20 GiB in order, linux-6.1': writing('linux-6.1', 2048),
  'Data: 2 to 20 GiB in order, on ext4': (times) => [...writing('linux-6.1', 2048)(times), 'fs.type=ext4'],
  'Data: 2 to 20 GiB in order, linux-6.12': writing('linux-6.12', 2048),
  'Data: 1 to 10 GiB in order, linux-2.4.8': writing('linux-2.4.8', 1024),
  'Data: 256 to 2560 MiB in order, freebsd-2012': writing('freebsd-2012', 256),
  'Data: 1 to 10 GiB at random, in 4 to 40 GiB': (times) => [
    ...writing('linux-6.1', 1024)(times),
    'dd.pattern=random',
    'dd.block=256KiB',
    `dd.file_size=${4 * times}GiB`,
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
        // The small one is repeated, or it alone would fit between two disturbances.
        const repeats = 10 / times;
        return async () => {
          const ms = await timeMs(() => {
            for (let done = 0; done < repeats; done++) runAlone(engine, program);
          });
          if (engine.status.endsWith('budget')) throw new Error(`${what}: stopped by its ${engine.status}`);
          events[at] = engine.events;
          return ms / repeats;
        };
      }),
    );
    const note = `${once.toFixed(0)} to ${tenfold.toFixed(0)} ms, ${(events[1] / events[0]).toFixed(1)} × the events`;
    report(what, tenfold / once, '×', atMost(12), note);
  }
}
