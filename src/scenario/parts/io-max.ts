/** The gate behind a cgroup’s `io_max_write` and `io_max_write_iops`, which cgroups.ts declares with the group. */
import type { Declaration } from './declaration';
import { int } from './layout';

export const ioMax = {
  name: 'io-max',
  causes: {
    io_max: "A group's writes (value, in bytes) wait until its io.max allows them.",
  },
  enums: { role: { throttler: 'Submits the writes that io.max has let through.' } },
  view: {
    /** One for each group that has a limit. It is `holding` while any write or flush waits, and `passing` while some that it has let through are being submitted. A request of `passed_bytes` last passed at `passed_ns`. */
    view_io_max: {
      device: int,
      group: int,
      limit_bytes_s: int,
      limit_iops: int,
      holding: int,
      passing: int,
      held_bytes: int,
      passed_ns: int,
      passed_bytes: int,
    },
  },
} as const satisfies Declaration;
