/** What every thread can wait for: a CPU, or some work to do. */
import { plural } from '../../scenario/format';
import { say } from '../words/sentence';
import { nowhere, type Part } from './part';

export const machine = {
  causes: {
    none: {
      glyph: 'waiting-io',
      brief: 'needs a CPU',
      settings: ['machine.cpus'],
      tell: ({ run }) => ({
        because: say`other threads are using ${run.scenario.machine.cpus === 1 ? 'the only one' : 'them all'}`,
        note: `the machine has ${plural(Number(run.scenario.machine.cpus), 'CPU')}`,
      }),
      onward: nowhere,
    },
    no_work: {
      glyph: 'clean',
      brief: 'sleeps',
      settings: ['vm.dirty_writeback_centisecs', 'vm.bdflush.interval', 'fs.sync_interval', 'DEVICE.rate'],
      tell: () => ({ because: say`it has nothing to do` }),
      onward: nowhere,
    },
  },
} satisfies Part;
