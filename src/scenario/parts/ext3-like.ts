/** A journal in ordered mode, much simplified. */
import type { FileSystem } from './declaration';
import { int } from './layout';
import { linux } from './linux';

export const ext3Like = {
  name: 'ext3-like',
  needs: linux,
  mounted: (fs) => fs.journal === 'ordered',
  settings: {
    'fs.journal': {
      unit: 'choice',
      choices: ['off', 'ordered'],
      default: 'off',
      label: 'Journal (simplified)',
      help: '`off` leaves metadata out. `ordered` commits metadata only after the new data of every file in the transaction, as ext3 does. fsync() waits for a commit.',
    },
    'fs.commit_interval': {
      unit: 'seconds',
      min: 0.01,
      max: 3600,
      default: 5,
      slider: [0.1, 60],
      provenance: 'published',
      label: 'Commits after',
      help: 'A transaction that nobody asks for is committed at this age.',
    },
  },
  causes: {
    journal_commit: "The journal's thread (actor) has yet to commit a transaction (value).",
    journal_write:
      'Blocks of the journal (value) are being written. With a limit of 1 it is the commit block.',
    ordered_data: "A transaction's new data must be written before it commits.",
    journal: 'A transaction (value) is being committed.',
  },
  enums: {
    role: {
      journal: "Commits a device's journal.",
    },
  },
  view: {
    /** `files` have new data in the running transaction. `file` is the one that the commit is writing, or -1. */
    view_journal: {
      device: int,
      thread: int,
      running: int,
      committed: int,
      committing: int,
      files: int,
      file_task: int,
      waiters: int,
      due_ns: int,
    },
  },
} as const satisfies FileSystem;
