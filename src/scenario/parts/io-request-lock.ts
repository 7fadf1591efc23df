/** The one spinlock of all request queues in Linux 2.4, which is the second lock of Van Maren's table. */
import type { Declaration } from './declaration';
import { int } from './layout';
import { lockMetrics } from './lock-metrics';

const cost = { unit: 'seconds', min: 1e-9, max: 0.001, zero: 'free' } as const;

export const ioRequestLock = {
  name: 'io-request-lock',
  settings: {
    'machine.io_request_lock': {
      unit: 'switch',
      default: false,
      label: 'Simulate io_request_lock',
      help: 'Every hold of the request queues’ one lock is played out. The waits that result take the place of the allowance in `machine.submit_bh_wait`.',
    },
    'machine.submit_bh_wait': {
      ...cost,
      default: 5.9e-6,
      provenance: 'derived',
      label: 'Allowance for io_request_lock',
      help: 'This part of the time to submit a buffer is left out when the lock is simulated.',
    },
    'machine.get_queue_time': {
      ...cost,
      default: 5e-7,
      provenance: 'published',
      label: 'CPU time to find a queue',
      help: 'Spent for each buffer in blk_get_queue(), holding io_request_lock. It counts only if that lock is simulated.',
    },
    'machine.make_request_time': {
      ...cost,
      default: 2.3e-6,
      provenance: 'published',
      label: 'CPU time to queue a buffer',
      help: 'Spent in __make_request(), holding io_request_lock. It counts only if that lock is simulated.',
    },
    'machine.scsi_command_time': {
      ...cost,
      default: 21.5e-6,
      provenance: 'published',
      label: 'CPU time for a SCSI command',
      help: 'Spent by the driver for each request, in five holds of io_request_lock. It counts only if that lock is simulated.',
    },
    'machine.request_lock_streak': {
      unit: 'count',
      min: 1,
      max: 64,
      default: 3,
      slider: [1, 16],
      provenance: 'fitted',
      label: 'Wins of io_request_lock in a row',
      help: 'The lock is not fair: a CPU that is back within 1 µs gets in before those that spin, up to this often. At 1 it is fair.',
    },
  },
  enums: {
    lock_class: { io_request_lock: 'Guards the request queues of all devices in Linux 2.4.' },
    function: {
      blk_get_queue: "Finds a device's queue.",
      make_request: 'Adds a buffer to a request, or makes a new one.',
      scsi_driver: 'Starts and finishes commands.',
    },
  },
  spinlocks: ['io_request_lock'],
  view: {
    /** Its totals so far, if it is simulated. */
    view_request_lock: { acquisitions: int, contended: int, hold_ns: int },
    /** A thread that is taking turns with it, two for each buffer that it submits. */
    view_submitter: { thread: int },
  },
  metrics: lockMetrics('io_request_lock'),
} as const satisfies Declaration;
