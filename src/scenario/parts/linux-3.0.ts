import type { Declaration } from './declaration';
import { linux_3 } from './linux-3';

export const linux_3_0 = {
  name: 'linux-3.0',
  shares: [linux_3],
  consequences: { kernel: () => 'Writers submit pages; the flusher takes 4 MiB of a file' },
  causes: {
    over_task_limit: "A device's unsaved bytes (value) are above this task's own limit (limit).",
    foreground: 'A throttled writer submits pages itself.',
  },
} as const satisfies Declaration;
