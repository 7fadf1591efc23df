/** Shared by the devices that a thread serves, on the CPU. */
import { cpuTimes } from './cpu-times';
import type { Declaration } from './declaration';

export const driver = {
  name: 'driver',
  shares: [cpuTimes],
  help: '`ramdisk` and `flash` are served by a driver thread, on the CPU.',
  settings: {
    'DEVICE.completion_time': {
      unit: 'seconds',
      min: 1e-9,
      max: 0.01,
      zero: 'free',
      default: 0,
      provenance: 'assumed',
      label: 'CPU time to complete 512 bytes',
      help: 'What the kernel spends on finishing a write. It takes the driver’s turn on the CPU, but is not counted as its time.',
    },
  },
  enums: {
    role: {
      driver: 'The thread that is a RAM disk or raw flash.',
    },
    function: {
      driver_copy: 'A driver thread moves data.',
      driver_complete: 'It finishes a write.',
    },
  },
} as const satisfies Declaration;
