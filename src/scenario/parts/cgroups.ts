/** cgroup v2: groups of tasks, each with its own part of the cache, dirty thresholds, flushers and limits. */
import { formatBytes, formatSeconds } from '../format';
import { groupNumbered, groupsOf } from '../groups';
import { GiB, KiB, MiB, PAGE_BYTES, ROOT_GROUP, TiB } from '../settings/types';
import type { Declaration, Slider } from './declaration';
import { int } from './layout';
import { lateMean, measures, type Outcome } from './measures';
import { requireRoom } from './reclaim';

const REPORT = {
  /** The most that it has had unsaved, and charged to it; and the clean data that it has dropped for its limit. */
  report_group: { group: int, peak_bytes: int, peak_charged_bytes: int, reclaimed_bytes: int },
} as const;

/** The group gets the same share of its memory as the machine does of its own. */
function aboutMemoryMax({ value, setup, facts }: Slider): string | undefined {
  const memory = Number(setup.machine.dirtyable);
  if (value === 0 || !facts) return undefined;
  return value >= memory
    ? 'More than the machine has, so it changes nothing'
    : `Its own hard limit is about ${formatBytes((facts.limit * value) / memory)} of unsaved data`;
}

export const cgroups = {
  name: 'cgroups',
  features: ['cgroups'],
  settings: {
    'TASK.group': {
      unit: 'group',
      default: ROOT_GROUP,
      label: 'Cgroup',
      help: 'The group that its memory and its writes are charged to.',
    },
    'GROUP.memory_max': {
      unit: 'bytes',
      min: 256 * KiB,
      max: 4 * TiB,
      zero: 'no limit',
      default: 0,
      slider: [16 * MiB, 16 * GiB],
      live: true,
      knownAs: 'memory.max',
      label: 'Memory limit',
      help: 'Its cached pages count, clean or not. The dirty ratios apply to this memory too, so its writers are slowed sooner. A full group drops clean pages, and with none its tasks wait.',
    },
    'GROUP.io_max_write': {
      unit: 'rate',
      min: PAGE_BYTES,
      max: 64 * GiB,
      zero: 'no limit',
      default: 0,
      slider: [MiB, GiB],
      live: true,
      knownAs: 'io.max wbps',
      label: 'Limit on writing',
      help: 'Its writes enter each device’s queue no faster than this. Those that are held back still count as unsaved.',
    },
    'GROUP.io_max_write_iops': {
      unit: 'count',
      min: 1,
      max: 1e7,
      zero: 'no limit',
      default: 0,
      slider: [10, 100_000],
      live: true,
      knownAs: 'io.max wiops',
      label: 'Limit on writes a second',
      help: 'No more of its writes than this enter each device’s queue in a second.',
    },
    'machine.group_stats_interval': {
      unit: 'seconds',
      min: 0.01,
      max: 60,
      zero: 'always exact',
      default: 2,
      slider: [0.01, 4],
      provenance: 'published',
      label: 'Groups are counted every',
      help: 'A group’s writers are throttled by the last count of its unsaved pages, not by the true one. Reading memory.stat renews it, so a monitor shortens this.',
    },
    'machine.reclaim_time': {
      unit: 'seconds',
      min: 1e-8,
      max: 1e-3,
      zero: 'free',
      default: 4e-6,
      slider: [1e-7, 1e-4],
      provenance: 'fitted',
      label: 'CPU time to drop a page',
      help: 'A task in a full group pays it for each clean page that it drops to make room.',
    },
  },
  consequences: {
    'GROUP.memory_max': aboutMemoryMax,
    'TASK.group': ({ owner }) =>
      owner.group === ROOT_GROUP ? 'Only the machine’s own thresholds apply' : undefined,
    'machine.group_stats_interval': ({ value }) =>
      value > 0 ? `Writers are throttled by a count up to ${formatSeconds(value)} old` : undefined,
  },
  checkLive(setup, when) {
    for (const { name, memory_max } of groupsOf(setup)) {
      const members = setup.tasks.filter(({ group }) => group === name);
      if (memory_max) requireRoom(members, `${name}.memory_max`, Number(memory_max), when);
    }
  },
  causes: {
    over_group_freerun:
      "A group's unsaved bytes as last counted (value) are above its free-run mark (limit).",
    over_group_limit: "A group's unsaved bytes as last counted (value) have reached its hard limit (limit).",
    over_group_background:
      "A group's dirty bytes (value) are above its background threshold, or a device's share of that (limit).",
    group_full:
      "A task needs memory, and unsaved bytes (value) fill all that programs leave of its group's (limit).",
  },
  view: {
    /**
     * One for each group but the root. `max_bytes` is 0 if it has no limit. It is charged for its cached pages, their
     * overhead and its programs' heaps. Its marks follow from the last count, which found `counted_bytes` unsaved.
     */
    view_group: {
      group: int,
      max_bytes: int,
      charged_bytes: int,
      heap_bytes: int,
      dirty_bytes: int,
      writeback_bytes: int,
      clean_bytes: int,
      reclaimed_bytes: int,
      counted_bytes: int,
      counted_ns: int,
      background_bytes: int,
      freerun_bytes: int,
      setpoint_bytes: int,
      limit_bytes: int,
    },
  },
  report: REPORT,
  metrics: [
    measures<
      { GROUP?: string; outcome: Outcome; row: Record<keyof typeof REPORT.report_group, number> },
      typeof REPORT
    >(
      (outcome) =>
        outcome.report.report_group.map((row) => ({
          GROUP: groupNumbered(outcome.setup, row.group)?.name,
          outcome,
          row,
        })),
      {
        'GROUP.mean_dirty_bytes': ({ outcome, row }) =>
          Math.round(lateMean(outcome, outcome.groupSamples(row.group, 'level_bytes'))),
        'GROUP.peak_dirty_bytes': ({ row }) => row.peak_bytes,
        'GROUP.peak_memory_bytes': ({ row }) => row.peak_charged_bytes,
        'GROUP.reclaimed_bytes': ({ row }) => row.reclaimed_bytes,
      },
    ),
  ],
} as const satisfies Declaration;
