/** "My writes stall": a workload for each symptom, the settings worth trying, and the one to suggest. */
import type { Change } from '../scenario/changes';
import { applyReading, type Reading } from '../scenario/import';
import { partsOfDevice } from '../scenario/parts';
import { atSpeed, HARDWARE } from '../scenario/presets/hardware';
import { readScenario } from '../scenario/read';
import type { Scenario } from '../scenario/scenario';
import { GiB, MiB, PAGE_BYTES } from '../scenario/settings';
import { writeQuantity } from '../scenario/units';
import type { Metrics } from './metrics';

export const DEVICES = {
  'hard disk': HARDWARE['hard disk'],
  'USB stick': HARDWARE['USB stick'],
  'cloud volume': { ...HARDWARE['cloud volume'], scheduler: 'fifo', queue_slots: 256 },
  SSD: { type: 'fixed', rate: '480MiB/s', latency: '40us', scheduler: 'fifo', queue_slots: 64 },
} as const;

export const SYMPTOMS = {
  end: {
    words: 'A big copy seems to finish, and then hangs',
    metric: 'job.fsync_max_ms',
    heading: 'The hang at the end',
  },
  commits: {
    words: 'Small saves or commits freeze while something big is written',
    metric: 'db.fsync_max_ms',
    heading: 'Worst commit',
  },
  crawl: {
    words: 'A burst of writes starts fast, and then crawls',
    metric: 'job.write_time_s',
    heading: 'Time in write()',
  },
  risk: { words: 'A crash would lose too much', metric: 'peak_at_risk_bytes', heading: 'Most at risk' },
} as const;

export interface Complaint {
  readonly reading: Reading;
  readonly device: keyof typeof DEVICES;
  readonly rate: string;
  readonly symptom: keyof typeof SYMPTOMS;
}

/** The job that is simulated is long enough to reach the limit, unless that would take too long to compute. */
const JOB_MAX = 96 * GiB;
const DRAIN_SECONDS = [1, 2, 4, 8, 15, 30];
const THROUGHPUT_KEPT = 0.95;

/** The hard limit, as the kernel works it out. */
export const limitOf = ({ sysctls, machine }: Scenario): number =>
  Number(sysctls['vm.dirty_bytes']) ||
  Math.floor(Number(machine.dirtyable) / PAGE_BYTES) *
    Math.floor((Number(sysctls['vm.dirty_ratio']) * PAGE_BYTES) / 100);

export function machineFor({ reading, device, rate, symptom }: Complaint): {
  scenario: Scenario;
  remarks: string[];
} {
  const { scenario, remarks } = applyReading(
    readScenario({
      version: 1,
      duration: '24h',
      until: 'done',
      machine: { dirtyable: '8GiB' },
      devices: [{ name: 'disk', ...atSpeed(DEVICES[device], rate), capacity: '2TiB' }],
      tasks: [],
    }),
    reading,
  );
  const speed = Number(scenario.devices[0]?.rate);
  const size =
    Math.ceil(Math.min(1.25 * limitOf(scenario) + 30 * speed, JOB_MAX, 20_000 * speed) / MiB) * MiB;
  const job = { name: 'job', size, block: size > 16 * GiB ? '4MiB' : '1MiB', finish: 'fsync' };
  const db = {
    name: 'db',
    block: '8KiB',
    file_size: '16MiB',
    fsync_every: 1,
    think: Math.max(Math.round(size / speed / 200) / 10, 0.1),
  };
  return {
    scenario: readScenario({
      ...scenario,
      title: `My machine: ${SYMPTOMS[symptom].words.replace(/^./, (letter) => letter.toLowerCase())}`,
      tasks: symptom === 'commits' ? [job, db] : [job],
    }),
    remarks,
  };
}

export function candidatesFor(scenario: Scenario, symptom: Complaint['symptom']): Change[][] {
  const [disk] = scenario.devices;
  const limit = limitOf(scenario);
  const capped = (seconds: number): Change[] => {
    const bytes = Math.max(Math.round((Number(disk?.rate) * seconds) / 2 / MiB), 1) * 2 * MiB;
    return bytes >= limit
      ? []
      : [
          { name: 'vm.dirty_bytes', value: writeQuantity('bytes', bytes) },
          { name: 'vm.dirty_background_bytes', value: writeQuantity('bytes', bytes / 2) },
        ];
  };
  const raised = [20, 30, 40, 60]
    .filter((ratio) => (Number(scenario.machine.dirtyable) * ratio) / 100 > 1.05 * limit)
    .map((ratio) => [
      { name: 'vm.dirty_ratio', value: String(ratio) },
      { name: 'vm.dirty_background_ratio', value: String(ratio / 2) },
    ]);
  // A scheduler that sorts keeps a small write waiting until its deadline, however short the queue is.
  const inOrder =
    disk && partsOfDevice(disk).has('arrival-order') ? [] : [{ name: 'disk.scheduler', value: 'fifo' }];
  const shorter = [
    inOrder,
    ...[32, 16].map((slots) => [...inOrder, { name: 'disk.queue_slots', value: String(slots) }]),
  ];
  const all =
    symptom === 'crawl'
      ? raised
      : symptom === 'commits'
        ? [capped(1), capped(8), ...shorter]
        : DRAIN_SECONDS.map(capped);
  return [
    ...new Map(
      all.filter((changes) => changes.length > 0).map((changes) => [JSON.stringify(changes), changes]),
    ).values(),
  ];
}

const QUEUE_FILES: Record<string, (value: string) => string> = {
  'disk.scheduler': () => 'echo none > /sys/block/DEVICE/queue/scheduler',
  'disk.queue_slots': (slots) => `echo ${slots} > /sys/block/DEVICE/queue/nr_requests`,
};

/** Comments for sysctl.conf, with the changes that are not sysctls. */
export const queueCommands = (changes: readonly Change[]): string =>
  changes
    .map(({ name, value }) => (QUEUE_FILES[name] ? `# As root: ${QUEUE_FILES[name](value)}\n` : ''))
    .join('');

/** Adds how long the job's write() calls take together: until then the program cannot get on. */
export const withWriteTime = (metrics: Metrics): Metrics => ({
  ...metrics,
  'job.write_time_s': (metrics.elapsed_s ?? NaN) - (metrics['job.fsync_max_ms'] ?? 0) / 1000,
});

/** The candidate that does most for the symptom and keeps the throughput, or -1 if none gains a tenth. */
export function suggestion(now: Metrics, tried: readonly Metrics[], symptom: Complaint['symptom']): number {
  const { metric } = SYMPTOMS[symptom];
  const scores = tried.map((metrics) =>
    (metrics['job.mib_s'] ?? 0) >= THROUGHPUT_KEPT * (now['job.mib_s'] ?? 0)
      ? (metrics[metric] ?? Infinity)
      : Infinity,
  );
  const best = Math.min(...scores);
  // Of those that do about as well, the list's first is the mildest.
  return best < 0.9 * (now[metric] ?? 0)
    ? scores.findIndex((score) => score <= 1.1 * best + 1e-3 * (now[metric] ?? 0))
    : -1;
}
