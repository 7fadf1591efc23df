import type { Case } from './case';
import { WU_TABLES } from './wu-tables';

const HUNDRED = ['disk.seek_max', 'machine.copy_rate', 'machine.bounce_time'];

export const WU_CASE: Case = {
  name: 'wu-2011',
  label: 'Wu and Righi, 2011',
  title: 'Should a writer be stopped at a wall, or slowed on a slope?',
  credit: 'Andrea Righi, replying to Wu Fengguang on the linux-kernel list, 6 August 2011',
  source: { subject: 'Re: [PATCH 5/5] writeback: IO-less balance_dirty_pages()' },
  punchline:
    'On a slope. A writer that only sleeps, briefly and often, leaves the disk to one flusher, never freezes for seconds, and can be killed.',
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
    'iozone makes its 13 tests for each size of file and record, and syncs after each that writes. Righi’s machine gets two CPUs, and a disk without a write cache that needs 0.5 ms for a command.',
    'For the system time, the shares start cold, as after a boot. A look at the dirty counters needs eight cache lines and moving a file three, at 100 ns each if another CPU had them last. The speeds of the disk and of copying are fitted to the figures with the patch.',
    'The post’s figures for application overhead and fs_mark’s elapsed time have no counterpart here.',
  ],
  headlines: [
    {
      label: 'Balance with the patch, % dirty',
      preset: 'wu-2011',
      row: 'as posted',
      metric: 'mean_dirty_pct',
      constants: ['disk.rate', 'machine.dirtyable'],
    },
    {
      label: 'Throughput of 100 dd, after over before',
      preset: 'wu-2011-cpu',
      row: 'as posted',
      metric: 'disk_mib_s_ratio',
      constants: HUNDRED,
    },
    {
      label: 'System time of 100 dd before the patch, %',
      preset: 'wu-2011-cpu',
      row: '3.0',
      metric: 'system_cpu_pct',
      constants: HUNDRED,
    },
    {
      label: 'fs_mark’s requests, after over before',
      preset: 'wu-2011-fs-mark',
      row: 'as posted',
      metric: 'device_writes_ratio',
      constants: ['machine.list_lock_hold', 'raid.latency'],
    },
    {
      label: 'Righi’s usual pause later on, ms',
      preset: 'wu-2011-iozone',
      row: 'as posted, 150 to 300 s',
      metric: 'settled_pause_ms',
      constants: ['disk.rate', 'disk.latency'],
    },
  ],
  tables: WU_TABLES,
};
