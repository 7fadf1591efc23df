/** The machine on which programs were crashed: see docs/ext4.md. */
import type { PresetFile } from './preset';

export const CRASH: PresetFile = {
  name: 'crash',
  label: 'A program on ext4',
  group: 'Is my data safe?',
  controls: ['program.commands', 'fs.data', 'fs.auto_da_alloc', 'fs.delalloc', 'fs.barrier', 'fs.busy'],
  scenario: {
    version: 1,
    title: 'What does a power cut leave of this program’s files?',
    kernel: 'linux-6.12',
    duration: '1h',
    until: 'done',
    linger: '75s',
    machine: { dirtyable: '1GiB' },
    fs: { type: 'ext4', last_used: '12s' },
    devices: [
      {
        name: 'disk',
        type: 'fixed',
        rate: '50MiB/s',
        capacity: '512MiB',
        scheduler: 'mq-deadline',
        queue_depth: 4,
        cache: '16MiB',
        interface_rate: '50MiB/s',
        command_time: '2ms',
        flush_time: '10ms',
        min_ratio: 10,
      },
    ],
    tasks: [
      {
        name: 'program',
        type: 'script',
        think: '100ms',
        commands: ['given config "AAA"', 'write tmp "BBB"', 'close tmp', 'rename tmp config'].join('\n'),
      },
    ],
  },
};
