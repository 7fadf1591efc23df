/** How long each preset takes: as the page's worker computes it, in the Wasm alone, and natively. */
import { atLeast, atMost, bestOf, geometricMean, report, runAlone, timeMs } from './measure.js';
import { nativeEngine, wasmBareQueue } from './native.js';

const ROUNDS = 3;
const BARE_EVENTS = 2_000_000;

const sum = (values) => values.reduce((total, value) => total + value, 0);
const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const millionsPerSecond = (events, ms) => events / ms / 1000;

async function measurePresets({ Engine, PRESETS, Simulator, programOf }, native) {
  const [engine, simulator] = [await Engine.create(), new Simulator()];
  const rows = PRESETS.map(({ name }) => ({ name, program: programOf(name) }));
  const times = await bestOf(
    ROUNDS,
    rows.flatMap((row) => [
      () => timeMs(() => simulator.run(row.program)),
      async () => {
        const ms = await timeMs(() => runAlone(engine, row.program));
        Object.assign(row, { events: engine.events, simulatedMs: engine.nowNs / 1e6 });
        return ms;
      },
      () => native?.programMs(row.program) ?? NaN,
    ]),
  );
  return rows.map((row, at) => {
    const [wholeMs, wasmMs, nativeMs] = times.slice(3 * at);
    return { ...row, wholeMs, wasmMs, nativeMs, rate: millionsPerSecond(row.events, wasmMs) };
  });
}

function printTable(rows) {
  const line = (name, cells) => console.log(name.padEnd(26), ...cells.map((cell) => cell.padStart(11)));
  line('Preset', ['events', 'simulated s', 'whole ms', 'Wasm ms', 'native ms', 'M events/s']);
  for (const { name, events, simulatedMs, wholeMs, wasmMs, nativeMs, rate } of rows)
    line(name, [
      events.toLocaleString('en-US'),
      ...[simulatedMs / 1000, wholeMs, wasmMs, nativeMs, rate].map((value) =>
        Number.isNaN(value) ? '-' : value.toFixed(1),
      ),
    ]);
  console.log();
}

async function reportBareQueue(native) {
  const inWasm = await wasmBareQueue();
  const ways = [
    ['in Wasm', inWasm && (() => timeMs(() => inWasm(BARE_EVENTS))), 'emcc'],
    ['natively', native && (() => native.bareQueueMs(BARE_EVENTS)), 'C compiler'],
  ];
  for (const [how, measure, tool] of ways) {
    const what = `Events, bare event queue ${how}`;
    if (measure) report(what, millionsPerSecond(BARE_EVENTS, ...(await bestOf(5, [measure]))), 'M/s');
    else console.log(`${what}: NOT MEASURED, there is no ${tool}`);
  }
}

export async function bench(subjects) {
  const native = nativeEngine();
  console.log(
    `\nPresets: CPU time, best of ${ROUNDS}, in one warm process. "Whole" is what the page's worker does: the run,`,
    `\nits chart samples, checkpoints and report. "Wasm" and "native" are loading and running alone.`,
    `\nNative is ${native?.name ?? 'not measured'}.\n`,
  );
  const rows = await measurePresets(subjects, native);
  printTable(rows);

  const of = (pick) => rows.map(pick);
  const [slowest, next] = rows.toSorted((a, b) => b.wholeMs - a.wholeMs);
  const note = `${slowest.name}; next ${next.name}, ${next.wholeMs.toFixed(0)} ms`;
  report('Slowest preset, whole', slowest.wholeMs, 'ms', atMost(1000), note);
  report('Median preset, whole', median(of((row) => row.wholeMs)), 'ms', atMost(50));
  for (const [how, key] of [
    ['whole', 'wholeMs'],
    ['Wasm', 'wasmMs'],
  ])
    report(
      `Faster than simulated time, median, ${how}`,
      median(of((row) => row.simulatedMs / row[key])),
      '×',
      atLeast(3000),
    );
  const overall = millionsPerSecond(sum(of((row) => row.events)), sum(of((row) => row.wasmMs)));
  report(
    'Events, median preset, Wasm',
    median(of((row) => row.rate)),
    'M/s',
    atLeast(3),
    `all together ${overall.toFixed(2)}`,
  );
  await reportBareQueue(native);
  const ratio = geometricMean(of((row) => row.nativeMs / row.wasmMs));
  if (native) report('Speed of Wasm over native, geometric mean', ratio, '×', atLeast(0.8));
  else console.log('Speed of Wasm over native: NOT MEASURED, there is no C compiler');
}
