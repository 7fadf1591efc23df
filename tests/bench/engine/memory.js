/** What a huge machine and a long run cost in memory. */
import { atLeast, atMost, report } from './measure.js';

const MiB = 2 ** 20;

const HUGE = ['machine.dirtyable=1TiB', 'vm.dirty_ratio=40', 'dd.size=210GiB', 'duration=1h'];

/** The most that the engine's state and its checkpoints ever take. */
function peaksOf(engine, checkpoints, program) {
  const peaks = { state: 0, checkpoints: 0 };
  engine.load(program);
  for (let arrived = false; !arrived;) {
    arrived = engine.stride(program.durationNs);
    checkpoints.offer(engine);
    peaks.state = Math.max(peaks.state, engine.stateBytes / MiB);
    peaks.checkpoints = Math.max(peaks.checkpoints, checkpoints.bytes / MiB);
  }
  return peaks;
}

export async function bench({ BUDGET_BYTES, Checkpoints, Engine, Simulator, headColumn, programOf }) {
  console.log(`\nMemory of throttle ${HUGE.join(' ')}.`);
  const program = programOf('throttle', ...HUGE);
  const simulator = new Simulator();
  const { id, series } = await simulator.run(program);
  for (const share of [0.9, 0.05, 0.5]) {
    const ns = share * program.durationNs;
    await simulator.view(id, ns);
    await simulator.detail(id, ns, ns + 10e9, 1000);
  }
  const everything = process.resourceUsage().maxRSS / 1024;

  const level = headColumn(series, 'most_bytes');
  const dirty = Math.max(...Array.from({ length: series.length }, (_, row) => level(row)));
  const engine = await Engine.create();
  const peaks = peaksOf(engine, new Checkpoints(), program);
  report('Dirty data at its peak', dirty / 1024 / MiB, 'GiB', atLeast(200));
  report('Engine state', peaks.state, 'MiB', atMost(32));
  report(
    'Everything: computed, played and zoomed into',
    everything,
    'MiB',
    atMost(256),
    'peak resident size, Node included',
  );
  const budget = atMost(BUDGET_BYTES / MiB);
  report('Checkpoints at their most', peaks.checkpoints, 'MiB', budget);
  const crowd = peaksOf(engine, new Checkpoints(), programOf('wu-2011-1000-dd'));
  report('Checkpoints at their most, wu-2011-1000-dd', crowd.checkpoints, 'MiB', budget);
}
