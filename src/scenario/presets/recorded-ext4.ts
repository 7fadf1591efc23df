/** One preset for each recording of Linux 6.12 on ext4. */
import { fileForExt4Setup } from '../recordings/ext4-machine';
import { ext4SetupNamed, presetOfExt4 } from '../recordings/setups';
import type { PresetFile } from './preset';

const COMMITS = { 'db.fsync_p99_ms': 'A commit, 99%', 'db.fsync_max_ms': 'A commit, worst' };
const READS = { 'reader.read_p99_ms': 'A read, 99%', 'reader.read_max_ms': 'A read, worst' };
const BULK = { 'bulk.mib_s': 'The bulk writer', 'bulk.write_max_ms': 'Its longest write()' };

const BESIDE_LOG = { follow: 'db', outcomes: { ...COMMITS, ...BULK } };
const BESIDE_READER = { follow: 'reader', outcomes: { ...READS, ...BULK } };

const QUEUE = ['disk.queue_slots', 'vm.dirty_ratio', 'disk.rate'];
const WBT = ['disk.wbt_latency', 'disk.queue_slots', 'disk.rate'];

type Wording = Pick<PresetFile, 'label' | 'controls' | 'follow' | 'outcomes'> & { readonly title: string };

const WORDING: Readonly<Record<string, Wording>> = {
  'one-writer': {
    label: 'One writer on ext4',
    title: 'Where does the level settle on ext4?',
    controls: ['vm.dirty_ratio', 'vm.dirty_background_ratio', 'disk.rate'],
  },
  'commits-alone': {
    label: 'Commits alone',
    title: 'What does one fdatasync() ask of an idle drive?',
    controls: ['disk.latency', 'disk.flush_latency', 'fs.barrier'],
    outcomes: { 'db.fsync_p50_ms': 'A commit, median', ...COMMITS },
  },
  'commits-beside-bulk': {
    ...BESIDE_LOG,
    label: 'Commits beside a bulk writer',
    title: 'Why does a commit of 5 ms take 600 ms beside a bulk writer?',
    controls: QUEUE,
  },
  'commits-beside-bulk-16m': {
    ...BESIDE_LOG,
    label: 'Commits, with a limit of 16 MiB',
    title: 'Does a lower dirty limit save the commits?',
    controls: ['vm.dirty_bytes', 'disk.queue_slots', 'disk.rate'],
  },
  'commits-beside-bulk-wbt': {
    ...BESIDE_LOG,
    label: 'Commits, with wbt',
    title: 'Does writeback throttling save the commits?',
    controls: ['disk.queue_slots', 'vm.dirty_ratio', 'disk.rate', 'disk.wbt_latency', 'disk.wbt_depth'],
  },
  'commits-beside-bulk-nodelalloc': {
    ...BESIDE_LOG,
    label: 'Commits, with nodelalloc',
    title: 'Why does a commit take seconds without delayed allocation?',
    controls: ['fs.delalloc', 'vm.dirty_ratio', 'disk.rate'],
  },
  'overwritten-log-beside-bulk': {
    ...BESIDE_LOG,
    label: 'Commits to an overwritten log',
    title: 'What does a log gain by being written in place?',
    controls: ['db.prewritten', 'disk.queue_slots', 'db.sync_call'],
  },
  'container-io-max': {
    ...BESIDE_LOG,
    label: 'Commits, with io.max',
    title: 'Does io.max on the bulk writer save the commits?',
    controls: ['box.io_max_write', 'disk.queue_slots', 'vm.dirty_ratio'],
  },
  'reader-beside-bulk': {
    ...BESIDE_READER,
    label: 'Reads beside a bulk writer',
    title: 'Why does a small read wait so long beside a bulk writer?',
    controls: [...QUEUE, 'disk.wbt_latency'],
  },
  'reader-beside-bulk-wbt': {
    ...BESIDE_READER,
    label: 'Reads, with wbt',
    title: 'How does writeback throttling make room for reads?',
    controls: WBT,
  },
  'reader-beside-bulk-deadline': {
    ...BESIDE_READER,
    label: 'Reads, with mq-deadline',
    title: 'What can a scheduler do for reads if the drive holds only two requests?',
    controls: ['disk.queue_depth', 'disk.scheduler', 'disk.rate'],
  },
  'container-memory-max': {
    label: 'A writer with memory.max',
    title: 'How much may a container of 128 MiB leave unsaved?',
    controls: ['box.memory_max', 'vm.dirty_ratio', 'machine.group_stats_interval'],
  },
};

export const RECORDED_ON_EXT4: readonly PresetFile[] = Object.entries(WORDING).map(
  ([name, { title, ...wording }]) => ({
    ...wording,
    name: presetOfExt4(name),
    recorded: '6.12',
    scenario: () => ({ ...fileForExt4Setup(ext4SetupNamed(name)), title }),
  }),
);
