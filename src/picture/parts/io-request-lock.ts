/** The one spinlock of all request queues in Linux 2.4. */
import { named, say } from '../words/sentence';
import { nowhere, type Part } from './part';

export const ioRequestLock = {
  locks: {
    io_request_lock: {
      name: 'io_request_lock',
      glyph: 'waiting-lock',
      brief: 'spins for the queues',
      settings: ['machine.make_request_time', 'TASK.count'],
      tell: () => ({
        because: say`the queues of all disks share one lock`,
        line: say`every buffer that is sent takes ${named('io_request_lock')} twice`,
        note: 'one lock for the queues of all disks',
      }),
      onward: nowhere,
    },
  },
} satisfies Part;
