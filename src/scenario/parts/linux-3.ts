/** What the versions from 3.0 to 3.2 share. */
import type { Declaration } from './declaration';
import { int } from './layout';
import { linux } from './linux';

export const linux_3 = {
  name: 'linux-3',
  shares: [linux],
  settings: {
    'machine.warm_shares': {
      unit: 'switch',
      default: true,
      label: 'Devices have been writing',
      help: 'They start with their shares of the limit. Straight after boot they have none, which takes gigabytes to change.',
    },
    'machine.bounce_time': {
      unit: 'seconds',
      min: 1e-9,
      max: 0.001,
      zero: 'free',
      default: 0,
      slider: [1e-8, 1e-5],
      provenance: 'assumed',
      label: 'Time to fetch a line from another CPU',
      help: 'Shared data must travel to the cache of the CPU that uses it. A look at the dirty counters needs eight lines, and moving a file between the flusher’s lists three.',
    },
  },
  enums: {
    function: { global_page_state: 'Fetches the counters of dirty pages from other CPUs’ caches.' },
    shared: {
      counters: 'The counts of dirty pages, which every CPU’s writers look at.',
      lists: 'The lists of dirty files, and their lock.',
    },
  },
  view: {
    /** The CPU whose cache has each, and the lines that have had to travel so far. */
    view_cache_lines: { counters_cpu: int, lists_cpu: int, fetched: int },
  },
  traceFormat: { lacks: ['period', 'think'] },
} as const satisfies Declaration;
