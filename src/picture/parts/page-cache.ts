/** The page cache, as every kernel has it. */
import { formatBytes, formatNs } from '../../scenario/format';
import { kernelOf } from '../../scenario/parts';
import { TANK } from '../figures/tank';
import { MEMORY, UNSAVED, WRITE, WRITTEN, bytes } from '../words/phrases';
import { say, term } from '../words/sentence';
import { toHolder, toOwnWrite, toWrites, type Figures, type Part } from './part';

export const pageCache = {
  causes: {
    memory_full: {
      glyph: 'dirty',
      brief: 'waits for memory',
      settings: ['machine.dirtyable'],
      tell: ({ value }) => ({
        because: say`${UNSAVED} data fills all of memory`,
        note: `${formatBytes(value)}, none of which can be dropped`,
      }),
      onward: toWrites,
    },
    page_writeback: {
      glyph: 'writing',
      brief: 'waits for its writes',
      settings: [],
      tell: ({ device, value }) => ({
        because: say`${device} has yet to ${WRITE} its data`,
        line: say`${value > 0 ? bytes(value) : 'its data'} is still being ${WRITTEN}`,
        note: 'sent, but not yet stored',
      }),
      onward: toOwnWrite,
    },
    page_read: {
      glyph: 'reading',
      brief: 'waits for a read',
      settings: ['DEVICE.read_ahead'],
      tell: ({ device }) => ({
        because: say`its data has to be ${term('read', 'reading')} from ${device}`,
        note: 'it is not in memory yet',
      }),
      onward: () => ({ op: 'read', own: true }),
    },
    expired: {
      glyph: 'dirty',
      brief: 'writes old data',
      settings: ['vm.dirty_expire_centisecs', 'vm.bdflush.age_buffer', 'fs.sync_interval'],
      tell: ({ limit }) => ({
        because: say`it has waited in ${MEMORY} long enough`,
        note: `data counts as old after ${formatNs(limit)}`,
      }),
      onward: toWrites,
    },
    direct: {
      glyph: 'writing',
      brief: 'bypasses the cache',
      settings: ['TASK.o_direct'],
      tell: ({ device }) => ({ because: say`O_DIRECT takes its data straight to ${device}` }),
      onward: toWrites,
    },
    read: {
      glyph: 'reading',
      brief: 'reads',
      settings: [],
      tell: () => ({ because: say`the data is not in memory` }),
      onward: () => ({ op: 'read' }),
    },
  },
  locks: {
    inode_lock: {
      name: 'the file’s lock',
      glyph: 'waiting-lock',
      brief: 'waits for the file',
      settings: ['TASK.shared_file', 'TASK.count'],
      tell: ({ other }) => ({
        because: say`${other} is using the same file`,
        note: 'one writer at a time holds its lock',
      }),
      onward: toHolder,
    },
  },
} satisfies Part;

export const pageCacheFigures: Figures = {
  cacheFigure: (run) => (kernelOf(run.scenario).has('page-cache') ? TANK : undefined),
};
