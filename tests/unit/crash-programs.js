/** Random programs whose every call succeeds, and the modes to run them in. */
import fc from 'fast-check';
import { readScript } from '../../src/scenario/script';

const file = fc.constantFrom('a', 'b', 'c', 'd/a', 'e/a');
const directory = fc.constantFrom('d', 'e');
const line = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((all) => all.join(' '));

const call = fc.oneof(
  {
    weight: 5,
    arbitrary: line(
      'write',
      file,
      fc.constantFrom('"*"', '"**"', '"***"'),
      fc.constantFrom('', '', 'at 0', 'at 1', 'at 4'),
    ),
  },
  { weight: 3, arbitrary: line(fc.constantFrom('fsync', 'fdatasync'), file) },
  { weight: 2, arbitrary: line(fc.constantFrom('close', 'truncate', 'unlink'), file) },
  { weight: 2, arbitrary: line(fc.constantFrom('rename', 'rename', 'link'), file, file) },
  line('truncate', file, fc.constantFrom('to 1', 'to 2', 'to 5')),
  line(fc.constantFrom('mkdir', 'mkdir', 'rmdir'), directory),
  fc.constantFrom('fsync .', 'sync', 'rename d e', 'sleep 0.001', 'sleep 5.2', 'sleep 31'),
);

/** Each write has a letter of its own, so a block says which one it came from. */
export const programs = fc
  .tuple(
    fc.subarray(['given a "AAA"', 'given b "A"', 'given d/a "AA"']),
    fc.array(call, { minLength: 4, maxLength: 24, size: 'max' }),
  )
  .map(([givens, calls]) =>
    calls
      .map((text, at) => text.trim().replaceAll('*', 'BCDEFGHIJKLMNOPQRSTUVWXYZ'[at]))
      .reduce(
        (kept, text) => (readScript(`${kept}\n${text}`).withNames ? kept : `${kept}\n${text}`),
        [...givens, 'sleep 0.01'].join('\n'),
      ),
  );

export const modes = (...data) =>
  fc
    .record({
      'fs.data': fc.constantFrom(...data),
      'fs.delalloc': fc.constantFrom(1, 0),
      'fs.auto_da_alloc': fc.constantFrom(1, 0),
      'fs.busy': fc.constantFrom('off', 'later', 'at-once'),
      'program.think': fc.constantFrom('100ms', '100ms', '1ms', 0),
      // The smaller has a log of 170 blocks, which goes round.
      'disk.capacity': fc.constantFrom('512MiB', '2MiB'),
    })
    .map((values) => Object.entries(values).map(([name, value]) => `${name}=${value}`));
