/** Direct reclaim: a task that needs memory drops clean pages, and waits for writeback if there are none. */
import { formatBytes } from '../format';
import { InputError } from '../input-error';
import { GiB, KiB, MiB, PAGE_BYTES, TiB } from '../settings/types';
import type { Part } from '../setup';
import type { Declaration } from './declaration';
import { int } from './layout';
import { measures, sum } from './measures';

/** What programs must leave for the cache. wasm-core/mm/page_alloc.c holds them to the same. */
const LEAST_CACHE_BYTES = 256 * KiB;

/** Tasks of different phases never run together. */
function heapsOf(tasks: readonly Part[]): number {
  const phases = new Map<unknown, number>();
  for (const { phase, memory, count } of tasks)
    phases.set(phase, (phases.get(phase) ?? 0) + Number(memory) * Number(count));
  return Math.max(0, ...phases.values());
}

/** Refuses tasks that only the OOM killer could find room for. */
export function requireRoom(tasks: readonly Part[], limitName: string, limit: number, when: string): void {
  const [heaps, greediest] = [heapsOf(tasks), tasks.toSorted((a, b) => heapsOf([b]) - heapsOf([a]))[0]];
  if (greediest && heaps > limit - LEAST_CACHE_BYTES)
    throw new InputError(
      `${greediest.name}.memory (${formatBytes(Number(greediest.memory))}) brings what tasks allocate to ${formatBytes(heaps)}, and ${limitName} is ${formatBytes(limit)}${when}. They must leave ${formatBytes(LEAST_CACHE_BYTES)} of it, since the OOM killer is not modelled.`,
    );
}

export const reclaim = {
  name: 'reclaim',
  settings: {
    'TASK.memory': {
      unit: 'bytes',
      min: PAGE_BYTES,
      max: 4 * TiB,
      zero: 'none',
      default: 0,
      slider: [MiB, 16 * GiB],
      label: 'Memory that it allocates',
      help: 'Each copy takes this much as it starts, and holds it until it exits. That leaves less for the cache and lowers the dirty thresholds. If unsaved data is in the way, the task waits.',
    },
  },
  check({ tasks, machine }) {
    requireRoom(tasks, 'machine.dirtyable', Number(machine.dirtyable), '');
  },
  causes: {
    direct_reclaim:
      "A task needs memory, and unsaved bytes (value) fill all that programs leave of the machine's (limit).",
  },
  enums: {
    function: {
      clear_page: 'Zeroes a page that a program has allocated.',
      shrink_folio_list: 'Drops clean pages, to make room.',
    },
  },
  view: {
    /** What programs have taken of the machine's memory, and all the clean data that it has dropped to make room. */
    view_memory: { heap_bytes: int, reclaimed_bytes: int },
  },
  metrics: [
    measures(
      ({ setup, report }) =>
        setup.tasks.map(({ name }, task) => ({
          TASK: name,
          waits: report.report_time.filter(
            (row) => row.task === task && (row.rule === 'direct_reclaim' || row.rule === 'group_full'),
          ),
        })),
      { 'TASK.reclaim_wait_ms': ({ waits }) => sum(waits, ({ ns }) => ns) / 1e6 },
    ),
  ],
} as const satisfies Declaration;
