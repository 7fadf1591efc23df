/** The task that makes the calls of `iozone -A`. */
import { InputError } from '../input-error';
import { GiB, KiB, MiB } from '../settings/types';
import type { Declaration } from './declaration';
import { int } from './layout';

const size = { types: ['iozone'], unit: 'bytes', min: 512, powerOfTwo: true } as const;
const file = { ...size, max: 1024 * GiB, slider: [64 * KiB, 4 * GiB] } as const;
const record = { ...size, max: GiB, slider: [KiB, 16 * MiB] } as const;

export const iozone = {
  name: 'iozone',
  settings: {
    'TASK.smallest_file': {
      ...file,
      default: 64 * KiB,
      label: 'First file size',
      help: 'The file doubles once every record size has been tried on it. This is iozone’s -n.',
    },
    'TASK.largest_file': {
      ...file,
      default: 512 * MiB,
      label: 'Last file size',
      help: 'The task finishes after the tests at this size. This is iozone’s -g.',
    },
    'TASK.smallest_record': {
      ...record,
      default: 4 * KiB,
      label: 'First record size',
      help: 'One write() moves a record, which doubles after each round. A round has 13 tests. This is iozone’s -y.',
    },
    'TASK.largest_record': {
      ...record,
      default: 16 * MiB,
      label: 'Last record size',
      help: 'A record is never larger than the file. This is iozone’s -q.',
    },
  },
  check({ tasks }) {
    for (const task of tasks)
      for (const what of ['file', 'record']) {
        const [first, last] = [`smallest_${what}`, `largest_${what}`];
        if (Number(task[first]) > Number(task[last]))
          throw new InputError(
            `${task.name}.${first} (${String(task[first])}) must not be above ${task.name}.${last} (${String(task[last])}).`,
          );
      }
  },
  enums: {
    iozone_test: {
      write: 'It writes a new file.',
      rewrite: 'It writes the file again.',
      read: 'It reads the file.',
      random_write: 'It writes every record once, in a random order.',
      record_rewrite: 'It writes the first record again and again.',
    },
  },
  view: {
    /** The test that a watched copy is making. */
    view_iozone: { thread: int, test: 'iozone_test', file_bytes: int, record_bytes: int },
  },
} as const satisfies Declaration;
