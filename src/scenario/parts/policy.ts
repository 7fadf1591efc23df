/** A kernel that leaves its decisions to a few rules of the reader's own. src/scenario/policy/ has their language. */
import { HOUR, MiB } from '../settings/types';
import type { Declaration } from './declaration';
import { int } from './layout';
import { measures, ofDevices, onceStarted, sum, type Outcome } from './measures';
import { longestMs } from './page-cache';
import { readAhead } from './read-ahead';

/** All that the tasks wrote, over the time from their first start to their last finish. */
function throughput({ report }: Outcome): number | false {
  const wrote = report.report_call.filter(({ call }) => call === 'write').map(({ task }) => task);
  const threads = report.report_thread.filter((row) => wrote.includes(row.task) && row.started_ns >= 0);
  const fromNs = Math.min(...threads.map((row) => row.started_ns));
  const toNs = Math.max(...threads.map((row) => (row.finished_ns < 0 ? report.run.now_ns : row.finished_ns)));
  return toNs > fromNs ? ((report.run.written_bytes / MiB) * 1e9) / (toNs - fromNs) : 0;
}

function meanAtRisk({ samples, report }: Outcome): number {
  const [time, risk] = [samples('at_ns'), samples('at_risk_bytes')];
  const areas = time.map((ns, row) => (ns - (time[row - 1] ?? ns)) * (risk[row] ?? 0));
  return Math.round(sum(areas, Number) / report.run.now_ns);
}

export const policy = {
  name: 'policy',
  help: '`policy` follows rules of your own.',
  shares: [readAhead],
  features: ['page-cache', 'pauses', 'policy'],
  settings: {
    policy: {
      unit: 'script',
      language: 'policy',
      default: 'while dirty > 10% or age > 30s: write\nwhile unsaved > 20%: pause',
      label: 'Flush policy',
      help: 'Rules that say when to write, what to pick, and how long a writer pauses.',
    },
    patience: {
      unit: 'seconds',
      min: 1,
      max: 24 * HOUR,
      default: 120,
      slider: [1, HOUR],
      label: 'Give up after',
      help: 'The run stops if a policy keeps somebody waiting this long while nothing is written.',
    },
  },
  causes: {
    policy_write: 'A rule (limit) says to write. The first gauge in its condition had this value.',
    policy_pause: 'The same for a pause.',
  },
  enums: {
    action: {
      instruction: 'Add an opcode (setting) to the policy, with a place (index) and a value.',
      policy_rule: 'Add a rule: what it picks (setting), where its `until` is (index), and its gauge.',
    },
    status: {
      never_writes: 'A policy left data unwritten that somebody waits for.',
      never_lets_go: 'A policy held a writer while nothing was written.',
      step_budget: 'A policy took too many steps over one decision.',
    },
    opcode: {
      end: 'End the decision.',
      answer: 'The same, with a value.',
      jump: 'Go to the place. The value is its line.',
      unless: 'The same, if a value is 0.',
      number: 'Give the value.',
      gauge: 'Read this gauge.',
      load: 'Read this variable.',
      store: 'Set it. The value is the rule.',
      add: 'a + b',
      subtract: 'a - b',
      scale: 'a * b / c',
      least: 'The less of two.',
      most: 'The greater.',
      less: 'a < b',
      equal: 'a = b',
      every: "Whether this timer's period is up.",
      write: 'Start this rule, for so many bytes.',
      pause: 'Pause by this rule, for so many ns.',
      mark: 'Show this mark at a level.',
    },
    gauge: {
      dirty: 'Not yet sent.',
      queued: 'Sent, and not done.',
      unsaved: 'Both.',
      all_unsaved: 'For all devices.',
      memory: 'For the cache.',
      age: 'Of the oldest dirty data.',
      requests: 'In the queue.',
      idle: 'Since the last.',
      busy: 'Time spent writing.',
      completed: 'Bytes written.',
      dirtied: 'Bytes made dirty.',
      quiet: 'Since a write().',
      writers: 'In write().',
      syncers: 'In a sync.',
      time: 'Now.',
      this_write: 'Just copied.',
      this_file: 'Unsaved.',
    },
    pick: { oldest: 'Oldest first.', place: 'By place.', file: 'By file.' },
    mark: {
      policy_stop: 'A policy stops writing here.',
      policy_start: 'It starts here.',
      policy_brake: 'It pauses writers above this.',
    },
    counter: {
      held_thread: 'The writer that a policy has kept waiting longest.',
      held_rule: 'The rule that does so, if one does.',
      held_since_ns: 'Since when.',
      looping_line: 'The line that used up its steps.',
    },
  },
  view: {
    /** `total` is the bytes that it has sent, or the ns for which it has paused writers. */
    view_rule: { device: int, number: int, at_work: int, latest_ns: int, total: int },
    view_variable: { device: int, number: int, value: int },
  },
  metrics: [
    measures(onceStarted, {
      throughput_mib_s: throughput,
      worst_stall_ms: ({ report }) =>
        longestMs(report, (call) => ['write', 'fsync', 'fdatasync'].includes(call)),
      mean_at_risk_bytes: meanAtRisk,
      wear: ({ report }) => ofDevices(report, 'seeks') + ofDevices(report, 'erases'),
    }),
  ],
} as const satisfies Declaration;
