import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { VERBS, writeAction } from '../../src/scenario/crash/calls';
import { completionsAt } from '../../src/scenario/crash/complete';
import { EXAMPLES } from '../../src/scenario/crash/examples';
import { brokenBy } from '../../src/scenario/crash/expectations';
import { CRASH_LIMITS } from '../../src/scenario/crash/language';
import { checkProgram, readProgram } from '../../src/scenario/crash/program';
import { rounds } from './arbitraries';

const RENAME = 'given config "AAA"\nwrite tmp "BBB"\nclose tmp\nrename tmp config\n';

describe('calls', () => {
  test.each([
    [RENAME, { config: 'BBB' }],
    ['fsync a\nclose b', { a: '', b: '' }],
    ['given f "AAA"\nwrite f "B" at 1\nwrite f "C"', { f: 'ABAC' }],
    ['write f "B" at 2\ntruncate f to 5', { f: '..B..' }],
    ['given f "AAA"\ntruncate f to 1\ncreate g', { f: 'A', g: '' }],
    ['write a "A"\nlink a b\nwrite b "B"\nunlink a', { b: 'AB' }],
    ['mkdir d\nwrite ./d//f "A"\nrename d e\nfsync e/\nmkdir d\nrmdir d', { 'e/f': 'A' }],
    ['given /srv/\nwrite "/srv/my notes" "A"\nwrite ../up "B"', { '/srv/my notes': 'A', '../up': 'B' }],
    ['write __proto__ "A"\nwrite constructor "B"', { ['__proto__']: 'A', constructor: 'B' }],
  ])('%j leaves %j', (text, after) => expect(readProgram(text).after).toEqual(after));

  test('a program means the same however it was typed or saved', () => {
    const typed =
      '\uFEFFGiven config “AAA” # old\r\n\twrite  tmp \'BBB\';\r\nclose() tmp \r\nRENAME\u00a0tmp "config"';
    expect({ ...readProgram(typed), text: '' }).toEqual({ ...readProgram(RENAME), text: '' });
  });

  test('each call is written as it is read', () => {
    const lines = [
      'given d/',
      'given "a b" ""',
      'write f "A" at 3',
      'truncate f to 2',
      'link f g',
      'sleep 0.5',
      'sync',
    ];
    const { givens, calls } = readProgram(lines.join('\n'));
    expect([...givens, ...calls].map((call) => writeAction(call))).toEqual(lines);
  });
});

describe('expectations', () => {
  const TWO = 'given a "A"\nwrite a "B" at 0\nwrite b "CC"\nfsync b\n';
  const holds = (line, files, returned = 0) =>
    brokenBy(readProgram(TWO + line), files, returned).length === 0;

  test.each([
    ['a is "A" or "B"', { a: 'B' }, { a: '' }],
    ['a is "A", "B", or missing', {}, { a: '.' }],
    ['a is old or new', { a: 'A' }, {}],
    ['b is old or empty', {}, { b: 'CC' }],
    ['a is not empty or "?"', {}, { a: '?' }],
    ['a exists', { a: '' }, {}],
    ['b does not exist', {}, { b: '' }],
    ['b starts with "C"', { b: 'C.' }, { b: '.C' }],
    ['a is "A" or b is "CC"', { a: 'B', b: 'CC' }, { a: 'B' }],
    ['a is "A" or a is "B" and b exists', { a: 'A' }, { a: 'B' }],
    ['if a is new, then b is new', { a: 'A' }, { a: 'B', b: 'C' }],
  ])('%s', (line, good, bad) => {
    expect([holds(`expect ${line}`, good), holds(`expect ${line}`, bad)]).toEqual([true, false]);
  });

  test.each([
    ['b exists once line 3 has returned', 2],
    ['once line 4 has returned, b exists', 3],
    ['b exists once the program has ended', 3],
  ])('%s binds from call %i', (line, calls) => {
    expect([calls - 1, calls].map((returned) => holds(`expect ${line}`, {}, returned))).toEqual([
      true,
      false,
    ]);
  });

  test('with none, each file that is left is wholly old or wholly new', () => {
    const program = readProgram(`${RENAME}write fresh "C"`);
    const broken = (files) => brokenBy(program, files, 0).map(({ text }) => text);
    expect(broken({ config: 'AAA', tmp: '' })).toEqual([]);
    expect(broken({ config: 'BAA', fresh: '' })).toEqual(['config is old or new', 'fresh is old or new']);
  });
});

describe('faults', () => {
  test.each([
    [
      'wirte f "A"',
      'Line 1, column 1: "wirte" is not a call. Did you mean write? A line starts with given, write,',
    ],
    [
      '\nwrite f BBB',
      'Line 2, column 9: "BBB" cannot stand here. It needs a text in quotes. For example: write',
    ],
    ['write f "BB', 'Line 1, column 9: The closing quote is missing.'],
    ['write f "B.B"', 'Line 1, column 11: A text cannot hold "."'],
    ['write f ""', 'Line 1, column 9: A write needs at least one letter.'],
    [
      'write f "B" at -1',
      'Line 1, column 16: The block cannot be "-1". It takes a whole number up to 2,047.',
    ],
    ['write f "B" 3', 'Line 1, column 13: "3" cannot stand here. It needs “at” or the end of the line.'],
    ['write f "B"; close f', 'Line 1, column 12: Write one call a line.'],
    ['rename a', 'Line 1, column 9: The line ends too soon. It needs a file’s name.'],
    ['rename a b', 'Line 1, column 8: There is no a at this line.'],
    ['write a "A"\nunlink a\nunlink a', 'Line 3, column 8: a no longer exists'],
    ['write a "A"\nrename a d/a', 'Line 2, column 10: There is no directory d'],
    ['write . "A"', 'Line 1, column 7: . is a directory.'],
    ['sleep soon', 'Line 1, column 7: sleep takes a time'],
    ['write a "A"\nexpect b exists', 'Line 2, column 8: No line makes a file named b. Name a.'],
    [
      'write a "A"\nexpect a has "A"',
      'column 10: "has" cannot stand here. It needs “is”, “starts with”, “exists” or',
    ],
    [
      'write a "A"\nexpect if a exists',
      'Line 2, column 19: The line ends too soon. It needs “and”, “or” or “then”.',
    ],
    ['write a "A"\nexpect a exists once line 2 has returned', 'Line 2, column 27: Line 2 holds no call.'],
    ['# nothing', 'The program has no calls.'],
  ])('%j', (text, message) => expect(() => readProgram(text)).toThrow(message));

  test('each faulty line is reported, and none for another’s fault', () => {
    const { errors } = checkProgram(
      'wirte a "A"\nclose a\nsync now\nexpect a exists once line 1 has returned',
    );
    expect(errors.map(({ line, column, endColumn }) => [line, column, endColumn])).toEqual([
      [1, 1, 6],
      [3, 6, 9],
    ]);
  });

  const many = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\n');
  test.each([
    ['2,500 calls', many(CRASH_LIMITS.calls + 1, () => 'sync')],
    ['200 names', many(201, (at) => `create f${at}`)],
    ['100 expect lines', `create f\n${many(101, () => 'expect f exists')}`],
    ['2,048 blocks', many(2049, () => 'write f "A"')],
    ['10,000 written blocks', many(21, () => `write f "${'A'.repeat(500)}" at 0`)],
    ['600 seconds', 'sleep 400\nsleep 400'],
    ['1,000,000 characters', '#'.repeat(1_000_001)],
  ])('the limit of %s', (limit, text) => expect(() => readProgram(text)).toThrow(`limit of ${limit}`));
});

describe('completion', () => {
  const labels = (start) =>
    completionsAt(RENAME + start, RENAME.length + start.length).options.map(({ label }) => label);

  test.each([
    ['fs', Object.keys(VERBS)],
    ['fsync ', ['config', 'tmp', '.']],
    ['write tmp "B" ', ['at']],
    ['expect config ', ['is', 'starts with', 'exists', 'does not exist']],
    ['expect config is "AAA" or ', ['"AAA"', '"BBB"', 'empty', 'missing', 'old', 'new']],
    ['expect config exists once line 2 h', ['has returned']],
    ['sync # wr', []],
  ])('after %j', (start, options) => expect(labels(start)).toEqual(options));

  test('a choice replaces the word that is being typed', () =>
    expect(completionsAt('sync\nfsync co', 13).from).toBe(11));
});

test('any text gives a program or a fault on one of its lines, and can be completed anywhere', () => {
  const words = [...new Set(EXAMPLES.flatMap(({ text }) => text.split(/\s/))), ...Object.keys(VERBS)];
  const word = fc.oneof(
    { arbitrary: fc.constantFrom(...words, 'to', 'd/', '..', '/', ',', '"', '#'), weight: 9 },
    fc.string({ unit: 'binary' }),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), word), { maxLength: 4 });
  fc.assert(
    fc.property(fc.constantFrom(...EXAMPLES), edits, fc.nat(), (example, changes, offset) => {
      const pieces = example.text.split(/(\s)/);
      for (const [at, count, put] of changes) pieces.splice(at % pieces.length, count, put);
      const text = pieces.join('');
      const { program, errors } = checkProgram(text);
      expect(program === undefined).toBe(errors.length > 0);
      for (const { line, column } of errors)
        expect(column).toBeLessThanOrEqual(text.split(/\r\n|[\r\n]/)[line - 1].length + 1);
      expect(completionsAt(text, offset % text.length).from).toBeGreaterThanOrEqual(0);
    }),
    rounds(1500),
  );
});
