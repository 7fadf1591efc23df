/** ext4 with jbd2: names, inodes, delayed allocation and a real journal. docs/ext4.md has the model. */
import { GiB, HOUR, MiB } from '../settings/types';
import type { FileSystem } from './declaration';
import { int } from './layout';
import { linux_6_1 } from './linux-6.1';

const when = { key: 'type', among: ['ext4'] } as const;

/**
 * A thing that blocks of metadata say, from one version of the file system until another (-1 while it holds).
 * An entry is a `name` in a `directory`, whose block is at `place`. An inode is that of the script's file `number`; a directory has its
 * block at `place`. An extent is `blocks` of a file from `first` on, which lie from `place` on.
 */
const fact = {
  kind: 'fact_kind',
  from: int,
  until: int,
  inode: int,
  directory: int,
  name: int,
  number: int,
  links: int,
  first: int,
  blocks: int,
  place: int,
  unwritten: int,
} as const;

export const ext4 = {
  name: 'ext4',
  needs: linux_6_1,
  features: ['names'],
  mounted: (fs) => fs.type === 'ext4',
  settings: {
    'fs.type': {
      unit: 'choice',
      choices: ['flat', 'ext4'],
      default: 'flat',
      label: 'File system',
      help: '`flat` files have no names, and are safe once their data is on the medium. `ext4` has directories, inodes and a journal of its own, in place of `fs.journal`. An NFS mount stays flat.',
    },
    'fs.data': {
      when,
      unit: 'choice',
      choices: ['ordered', 'writeback', 'journal', 'no-journal'],
      default: 'ordered',
      knownAs: 'data=',
      label: 'What the journal protects',
      help: '`ordered` never lets committed metadata point at garbage. `writeback` may. `journal` writes data to the journal too. With `no-journal`, fsck has to mend what a cut leaves.',
    },
    'fs.delalloc': {
      when,
      unit: 'switch',
      default: true,
      label: 'Delayed allocation',
      help: 'New data gets its blocks when it is written back, and not in write(). `fs.data=journal` turns it off.',
    },
    'fs.auto_da_alloc': {
      when,
      unit: 'switch',
      default: true,
      label: 'Starts replacing data early',
      help: 'Delayed data is submitted when its file is renamed over another, or closed after being truncated. Nothing waits for it.',
    },
    'fs.barrier': {
      when,
      unit: 'switch',
      default: true,
      label: 'Barriers',
      help: 'A commit flushes the drive’s cache before its commit block, and fsync() flushes it too. Without them the drive may store writes in any order.',
    },
    'fs.busy': {
      when,
      unit: 'choice',
      choices: ['off', 'later', 'at-once'],
      default: 'off',
      label: 'A neighbour forces commits',
      help: 'After every call of a script, another program syncs a file of its own: 50 ms `later`, or `at-once`.',
    },
    'fs.timer_slack': {
      when,
      unit: 'seconds',
      min: 0,
      max: 10,
      default: 0.6,
      provenance: 'fitted',
      label: 'The commit timer is late by',
      help: 'The kernel rounds it up to a whole second, so a real commit comes 0.1 to 1 s after `fs.commit_interval`.',
    },
    'fs.journal_size': {
      when,
      unit: 'bytes',
      min: MiB,
      max: 32 * GiB,
      zero: 'as mke2fs chooses',
      default: 0,
      slider: [4 * MiB, GiB],
      label: 'Size of the journal',
      help: 'By default a 128th of the device, from 4 MiB to 1 GiB. It gets at most a third of the device.',
    },
    'fs.bio_size': {
      when,
      unit: 'bytes',
      min: MiB,
      max: GiB,
      default: 14 * MiB,
      slider: [MiB, 64 * MiB],
      provenance: 'fitted',
      label: 'Usual room in a bio',
      help: 'A bio holds 256 runs of adjacent memory, so fragmented memory makes it smaller. io.max lets a bio through whole, and a commit waits while an extent of several is submitted.',
    },
    'fs.submit_time': {
      when,
      unit: 'seconds',
      min: 1e-8,
      max: 1e-3,
      zero: 'none',
      default: 2e-6,
      provenance: 'fitted',
      label: 'Time to submit a page',
      help: 'A commit spends it on each page of ordered data. A busy writer gets into the next transaction meanwhile, and so is not stopped by this one.',
    },
    'fs.last_used': {
      when,
      unit: 'seconds',
      min: 0.001,
      max: HOUR,
      zero: 'just mounted',
      default: 0,
      label: 'Last commit before the run',
      help: 'If a script has `given` files, the journal committed this long before the start. That sets the flusher’s beat.',
    },
  },
  consequences: {
    'fs.type': { flat: 'Files without names', ext4: 'Names, inodes and a journal' },
    'fs.data': {
      ordered: 'Metadata, and no file shows garbage',
      writeback: 'Metadata alone',
      journal: 'Data too, so all is written twice',
      'no-journal': 'Nothing: fsck mends what it can',
    },
    'fs.busy': {
      off: 'A quiet machine',
      later: 'A commit 50 ms after each call',
      'at-once': 'A commit as each call returns',
    },
  },
  causes: {
    shadow_buffer:
      "The inode's block is on its way to the log, in a transaction (value) that the journal's thread (actor) commits.",
    transaction_locked:
      "The journal's thread (actor) admits no handle to a transaction (value) that is about to commit.",
    open_handle: 'A thread (actor) has yet to close its handle, so the commit cannot begin.',
    buffer_locked: 'A block of metadata (value) is on its way home.',
    transaction_full:
      'The running transaction has as many blocks (value) as it may (limit), and has yet to begin its commit.',
    log_space: 'So much of the log is in use (value, of limit blocks) that a checkpoint must come first.',
    checkpoint: 'Committed blocks are written home, so that the log can be used again.',
    auto_da_alloc: 'A file with delayed data replaces another, or is closed after a truncation.',
  },
  events: {
    step_done: 'actor: thread; a: how many steps of its script are done. Only on a file system with names.',
    fs_write:
      "actor: place; a: kind * 2, plus 1 for FUA; b: blocks; c: version. Part of the request that has just completed. The next record has a data block's file number, and the first block. Not part of the hash.",
    fs_logged:
      'actor: block of the log; a: log role; b: blocks; c: transaction. The next record has their place at home, version, file number (or else -1 less their kind) and first block. Not part of the hash.',
  },
  enums: {
    function: { journal_submit_data_buffers: 'Submits the data that a commit must wait for.' },
    role: {
      converter: 'Marks blocks as written, once they are.',
      neighbour: 'Forces a commit after each call of a script.',
    },
    buffer_kind: {
      directory: 'Holds names.',
      group: 'Has the counts and the checksums of the bitmaps.',
    },
    fact_kind: {
      entry: 'A name leads to an inode.',
      inode: 'An inode is in use, with so many links and so many blocks of size.',
      extent: 'Blocks of a file have a place.',
    },
    log_role: {
      descriptor: 'Says where the copies after it belong.',
      copy: 'A block as its transaction left it.',
      commit: 'Says that the transaction is whole.',
    },
    commit_phase: {
      none: 'No transaction is committing.',
      locked: 'Open handles are awaited.',
      data: 'Ordered data is being submitted.',
      log: 'The descriptor and the copies are being written.',
      wait: 'Ordered data is awaited.',
      flush: "The drive's cache is being emptied.",
      commit: 'The commit block is being written.',
      checkpoint: 'Committed blocks are being written home.',
    },
    fs_station: {
      memory: 'In the page cache, as programs see it.',
      running: 'In the running transaction.',
      committing: 'In the transaction that is being committed.',
      queue: 'In a request that waits.',
      drive: 'In a request that the drive has been given.',
      cache: 'The drive has said that it is done, and has had no flush since.',
      log: 'On the medium, in the journal.',
      home: 'On the medium, in its own place.',
    },
  },
  view: {
    /**
     * One for each ext4. `running` and `committing` are transactions, or -1. `due_ns` is when the running one's timer
     * fires, and `recoverable` the latest that recovery would replay. The rows below come only if it is `small`: one
     * script has it to itself, and has at most 16 files and 64 blocks.
     */
    view_ext4: {
      device: int,
      small: int,
      running: int,
      running_blocks: int,
      since_ns: int,
      due_ns: int,
      committing: int,
      phase: 'commit_phase',
      recoverable: int,
      log_blocks: int,
      log_used: int,
    },
    /**
     * The last fsync() of one copy of a task, and its present one from when its data is written. Times say when each trip
     * ended, or are -1. `commits` says whether it needs the journal, and `flushes` whether the drive gets a flush.
     */
    view_fsync: {
      device: int,
      task: int,
      thread: int,
      commits: int,
      flushes: int,
      began_ns: int,
      data_ns: int,
      log_ns: int,
      flush_ns: int,
      ended_ns: int,
    },
    /**
     * The file system twice: `at` is `memory` or `home`. At home each fact is read from the version of its block that is
     * on the medium, with no journal replayed. In memory an inode's `blocks` is the size that programs see.
     */
    view_fact: { at: 'fs_station', ...fact },
    /**
     * One block at one station. It may be at several at once. `home` is where it belongs, or -1 for delayed data and for the
     * log's own blocks. `file` and `block` are as in the stage's squares, and `number` is the script's for a data block,
     * or else -1. In the log, or on its way there, it has `logged` (its block of the log, else -1), a `role` and a
     * `transaction`, and the `kind` of what it is a copy of. `request` is the id of the one that it is in, or -1.
     */
    view_fs_block: {
      at: 'fs_station',
      kind: 'buffer_kind',
      home: int,
      file: int,
      number: int,
      block: int,
      version: int,
      dirty: int,
      logged: int,
      role: 'log_role',
      transaction: int,
      request: int,
    },
  },
  report: {
    /** Where things lie, in blocks, and the version that every block had at the start. Only `Engine.facts` has these two. */
    report_ext4: {
      version: int,
      group: int,
      block_bitmap: int,
      inode_bitmap: int,
      inode_table: int,
      journal_superblock: int,
      log_blocks: int,
      log_start: int,
    },
    report_fact: fact,
  },
} as const satisfies FileSystem;
