/** Tasks in cgroups, on today's Linux. */
import type { PresetFile } from './preset';

export const CONTAINER: PresetFile = {
  name: 'container',
  label: 'A small container',
  group: 'Why am I waiting?',
  follow: 'app',
  controls: [
    'box.memory_max',
    'vm.dirty_ratio',
    'machine.group_stats_interval',
    'box.io_max_write',
    'app.memory',
    'app.group',
  ],
  outcomes: {
    'app.mib_s': 'Inside, app gets',
    'app.write_max_ms': 'Its longest write()',
    'host.write_max_ms': 'Outside, the longest',
    'box.peak_dirty_bytes': 'Most unsaved in box',
  },
  scenario: {
    version: 1,
    title: 'Why is a container slowed while its host has memory to spare?',
    kernel: 'linux-6.12',
    duration: '20s',
    machine: { dirtyable: '1GiB', group_stats_interval: '100ms' },
    fs: { type: 'ext4' },
    devices: [
      {
        name: 'disk',
        type: 'fixed',
        rate: '20MiB/s',
        capacity: '16GiB',
        latency: '500us',
        flush_latency: '2ms',
        max_request: '256KiB',
        scheduler: 'none',
        queue_depth: 16,
        queue_slots: 16,
      },
    ],
    groups: [{ name: 'box', memory_max: '256MiB' }],
    tasks: [
      { name: 'app', group: 'box', block: '1MiB', think: '10ms' },
      { name: 'host', block: '1MiB', think: '25ms', size: '80MiB', start: '4s' },
    ],
  },
};
