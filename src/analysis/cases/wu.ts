import type { Case } from './case';
import { WU_TABLES } from './wu-tables';

export const WU_CASE: Case = {
  name: 'wu-2011',
  label: 'Wu and Righi, 2011',
  title: 'Should a writer be stopped at a wall, or slowed on a slope?',
  credit: 'Andrea Righi, replying to Wu Fengguang on the linux-kernel list, 6 August 2011',
  source: { subject: 'Re: [PATCH 5/5] writeback: IO-less balance_dirty_pages()' },
  story: [
    'Up to Linux 3.1, a task writes at the speed of memory until a fifth of it is dirty. Then it is made to clean up: inside write(), it sends pages to the disk itself. A hundred such tasks pull the head to a hundred places, fight over the lock on the list of dirty files, and cannot be killed until their share is done.',
    'Wu Fengguang’s patch leaves all the writing to one flusher for each device. A task only sleeps, briefly and often. The kernel measures the disk’s speed, divides it among the writers, and scales each one’s rate by how far the dirty level is from a setpoint. The wall at 20% becomes a slope that begins at 15%.',
    'Andrea Righi tried it with a limit of 16 MiB and found sleeps of 0 to 2 ms, too short to be worth a trip through the scheduler. The patch went into Linux 3.2. A minimum pause followed that December, and is still there in 6.1.',
  ],
  caveat:
    'The post does not describe its hardware or give its runs, so for most claims only the direction can be required. There, the size of our effect comes from machines that we assumed, and agreement with the post’s would be luck.',
  assumptions: [
    'The machine has 2.9 GiB that can be dirtied, four CPUs and 1,000 ticks a second (250 with 1,000 writers). A disk writes 50 MiB/s.',
    'Devices have been written to before, so their shares of the limit are warm, and writers start 40 ms apart. From cold, the posted patch pauses everybody for 200 ms.',
    'The head thrashes only if the queue is too short to sort the writers’ requests. Both a short queue and a usual one are shown.',
    'fs_mark has eight CPUs, twelve drives of 40 MiB/s, a limit of 16 MiB and 8 µs for each hold of the list’s lock. It has no journal, directories or inodes to write.',
    'rsync’s link carries 1 MiB/s into a buffer of 128 KiB. The stick writes 2 MiB/s. The NFS client asks for a COMMIT every 64 MiB.',
    'Waiting for completions is our reading of a design that the post describes and rejects. Its other fault, the error of per-CPU counters, is not modelled.',
    'The post’s figures for cache-line bouncing, application overhead and fs_mark’s elapsed time have no counterpart here.',
  ],
  tables: WU_TABLES,
};
