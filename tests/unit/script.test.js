import { expect, test } from 'vitest';
import { filesAfter } from '../../src/analysis/crash/program';
import { readScript, ScriptError } from '../../src/scenario/script';
import { metrics, scenario } from './lab';

const onExt4 = (commands, ...sets) => scenario('crash', `program.commands=${commands}`, ...sets);
const left = (commands) => filesAfter(readScript(commands), Infinity);

test.each([
  ['given a "AA"; write a "B"; write a "CC" at 4', { a: 'AAB.CC' }],
  ['given a "AAA"; truncate a to 1; write a "B"; truncate a to 3', { a: 'AB.' }],
  ['write a "B"; link a b; unlink a; write b "C"; write a "D"', { a: 'D', b: 'BC' }],
  ['given d/e/a "A"; rename d f; write f/e/a "B"', { 'f/e/a': 'AB' }],
  ['write a "B"; link a b; rename a b', { a: 'B', b: 'B' }],
  ['mkdir d; rmdir d; fsync d; write ./4913 "B"; close .x~', { '.x~': '', 4913: 'B', d: '' }],
  [
    '# A comment, with a comma\r\nwrite a "B" # and "another"\r\n\r\nw0:#, w1:", w2:,',
    { a: 'B', file: 'bcd' },
  ],
])('%s leaves %j', (commands, files) => expect(left(commands)).toEqual(files));

test.each([
  ['write a "B"\n\nrename b c', 3, /names b, which does not exist by then/],
  ['write a "B"\nunlink a, unlink a', 2, /names a, which does not exist/],
  ['sync\nwrite d/a "B"', 2, /needs the directory d: make it with mkdir/],
  ['mkdir d\nwrite d "B"', 2, /needs a file, and d is a directory/],
  ['mkdir d\nclose d/a\nrmdir d', 3, /needs an empty directory/],
  ['mkdir d\nrename d d/e', 2, /into itself/],
  ['close a, close b\nlink a b', 2, /makes b, which exists already/],
  ['close ../a', 1, /inside the program’s directory/],
  ['sync\ngiven a "A"', 2, /before the first call/],
  ['given a AAA', 1, /as in given config "AAA"/],
  ['write a “B”', 1, /straight quotes/],
  ['write a "B.?"', 1, /only letters and digits/],
  [`write a "${'B'.repeat(4097)}"`, 1, /limit of 4,096 letters/],
  ['rename a', 1, /needs two names/],
  ['truncate a 3', 1, /truncate log to 2/],
  ['w0:a\nt0', 2, /only flat files/],
])('a bad call is refused with its line (%#)', (commands, line, message) => {
  expect(() => onExt4(commands)).toThrow(ScriptError);
  expect(() => onExt4(commands)).toThrow(
    expect.objectContaining({ line, problem: expect.stringMatching(message) }),
  );
  if (line > 1) expect(() => onExt4(commands)).toThrow(`line ${line}, call`);
});

test.each([
  'given a "A"',
  'truncate a',
  'rename a b',
  'link a b',
  'mkdir d',
  'rmdir d',
  'fsync .',
  'unlink d/a',
])('%s is refused on flat files, with the reason', (call) => {
  expect(() => scenario('by-hand', `script.commands=${call}`)).toThrow(
    /needs a file system with names.*fs\.type=ext4/,
  );
});

test('an NFS mount has no names, whatever the file system', () => {
  expect(() => onExt4('mkdir d', 'disk.type=nfs')).toThrow(/disk has flat files/);
});

test('a script of sizes writes as much on ext4 as on flat files', () => {
  expect(metrics('by-hand', 'fs.type=ext4').bytes_written).toBe(metrics('by-hand').bytes_written);
});
