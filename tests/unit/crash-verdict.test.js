import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { kindnessIn } from '../../src/analysis/crash/kindness';
import { mend } from '../../src/analysis/crash/mend';
import { judgeMode, MODES } from '../../src/analysis/crash/modes';
import { reasonFor } from '../../src/analysis/crash/reason';
import { judge } from '../../src/analysis/crash/verdict';
import { Engine } from '../../src/engine/engine';
import { EXAMPLES } from '../../src/scenario/crash/examples';
import { brokenBy } from '../../src/scenario/crash/expectations';
import { checkProgram, readProgram } from '../../src/scenario/crash/program';
import expected from '../fixtures/straces/expected.json';
import { rounds } from './arbitraries';

const engine = await Engine.create();
const modeOf = (name) => MODES.find((mode) => mode.name === name).changes;
/** An example's name, or calls with semicolons between them. */
const programOf = (source) =>
  readProgram(EXAMPLES.find(({ name }) => name === source)?.text ?? source.replaceAll('; ', '\n'));
const verdictOn = (source, mode = 'defaults') => judge(engine, programOf(source), modeOf(mode));

describe('the examples', () => {
  const VERDICTS = {
    overwrite: [
      { config: ['mixed'] },
      /only part of a write, a power cut can leave config as "BAA"/,
      /stored 1 of its 3 blocks/,
    ],
    'truncate-and-write': [{ config: ['empty', 'zeros'] }, /leaves config empty/, /with a size of 0/],
    rename: [
      { config: ['zeros'] },
      /right after each call, for 5\.\d+ s a power cut leaves config full of zeros/,
      /still marked unwritten/,
    ],
    'rename-fsync-file': [
      { config: [] },
      /after the program has ended, a power cut leaves config as "AAA"/,
      /not been committed yet/,
    ],
    'rename-fsync-directory': [{ config: ['zeros'] }, /config full of zeros/, /still marked unwritten/],
    'rename-fsync-both': [{ config: [] }],
    'marker-file': [
      {},
      /leaves data empty and marker as "C"/,
      /size of 0, while its data was still in memory/,
    ],
    'write-ahead-log': [{ db: ['mixed'] }],
  };

  test.each(EXAMPLES)('$name', ({ name }) => {
    const [hazards, headline, reason] = VERDICTS[name];
    const verdict = verdictOn(name);
    expect([verdict.safe, verdict.hazards]).toEqual([headline === undefined, hazards]);
    if (headline)
      expect(verdict.breaches[0]).toMatchObject({
        headline: expect.stringMatching(headline),
        reason: expect.stringMatching(reason),
      });
  });
});

const traces = Object.entries(expected).flatMap(([name, modes]) =>
  Object.entries(modes).map(([mode, files]) => [name, mode, files]),
);

test.each(traces)('%s with %s', (name, mode, files) => {
  const { hazards } = judge(
    engine,
    readProgram(readFileSync(`tests/fixtures/straces/${name}`, 'utf8')),
    modeOf(mode),
  );
  for (const [file, wanted] of Object.entries(files)) {
    expect(hazards[file]).toEqual(expect.arrayContaining(wanted));
    const forbidden = ['empty', 'missing', ...(wanted.length === 0 ? ['zeros'] : [])];
    expect(hazards[file].filter((hazard) => forbidden.includes(hazard) && !wanted.includes(hazard))).toEqual(
      [],
    );
  }
});

describe('the worst case', () => {
  test.each([
    [
      'rename',
      'noauto_da_alloc',
      /^For 3\d(\.\d)? s a power cut leaves config empty\.$/,
      /its data was still in memory/,
    ],
    [
      'rename',
      'data=writeback,nodelalloc',
      /somebody else’s old data in config/,
      /blocks that still hold old data/,
    ],
    [
      'rename-fsync-both',
      'barrier=0',
      /out of order.*somebody else’s old data/,
      /drive’s cache, which had stored later writes first/,
    ],
    [
      'given f "A"; unlink f; write f "B"; fsync f',
      'data=journal',
      /leaves no f/,
      /took the name f from the old file was committed/,
    ],
    [
      'given f "AA"; write f "B" at 0; fsync f; write f "B" at 1',
      'defaults',
      /f as "BA"/,
      /^Part of the new data of f was still in memory/,
    ],
    [
      'write f "B"; expect f exists once line 1 has returned',
      'defaults',
      /after line 1 has returned.* no f/,
      /^The name f was in a transaction/,
    ],
  ])('of %s with %s', (source, mode, headline, reason) => {
    const { breaches, runs } = verdictOn(source, mode);
    const [worst] = breaches;
    expect(worst.headline).toMatch(headline);
    expect(worst.reason).toMatch(reason);
    expect(runs[worst.busy].account(worst.witness).files).toEqual(worst.files);
    expect(reasonFor(programOf(source), runs[worst.busy], worst.witness)).toBe(worst.reason);
  });

  test('does not depend on the fs.busy that is set, though the timeline does', () => {
    const [quiet, rushed] = ['off', 'at-once'].map((value) =>
      judge(engine, programOf('rename'), [{ name: 'fs.busy', value }]),
    );
    expect(rushed.breaches).toEqual(quiet.breaches);
    const texts = ({ states }) => states.timeline.map(({ files }) => files.config);
    expect([texts(quiet), texts(rushed)]).toEqual([
      ['AAA', 'BBB'],
      ['AAA', 'AAA', '...', 'BBB'],
    ]);
  });
});

test('the table of modes', () => {
  const safeIn = (source) =>
    MODES.filter((mode) => judgeMode(engine, programOf(source), [], mode).safe).map(({ name }) => name);
  expect(safeIn('rename')).toEqual(['nodelalloc', 'data=journal']);
  expect(safeIn('overwrite')).toEqual(['data=journal']);
});

test.each([
  ['given /etc/4913 "A"; write "../a b" "B"; fsync "../a b"; rename "../a b" /etc/4913; fsync /'],
  [
    'given d/; mkdir d/e; write d/e/f "B"; link d/e/f g; rename d x; unlink x/e/f; rmdir x/e; rmdir x; create __proto__',
  ],
  ['given a "AAA"; given b "B"; truncate a to 1; truncate b to 3; write b "C"; write a "D" at 2'],
])('the engine begins and ends with the files that the reader worked out: %s', (source) => {
  const { before, after } = programOf(source);
  const { timeline } = verdictOn(source).states;
  expect([timeline[0].files, timeline.at(-1).files]).toEqual([before, after]);
});

test('so it does for any program, in any mode, and every breach has a witness and a reason', () => {
  const name = fc.constantFrom('a', 'b', 'd/1', '/x y');
  const forms = [
    'write F "BB"',
    'write F "C" at N',
    'truncate F to N',
    'create F',
    'fsync F',
    'close F',
    'rename F G',
    'link F G',
    'unlink F',
    'sleep 9',
    'fsync .',
  ];
  const call = fc
    .tuple(fc.constantFrom(...forms), name, name, fc.nat(4))
    .map(([form, file, to, blocks]) =>
      form.replace('N', blocks).replace('G', `"${to}"`).replace('F', `"${file}"`),
    );
  fc.assert(
    fc.property(
      fc.array(call, { maxLength: 12, size: 'max' }),
      fc.constantFrom(...MODES),
      (calls, { changes }) => {
        const text = calls.reduce(
          (good, line) => (checkProgram(`${good}\n${line}`).program ? `${good}\n${line}` : good),
          'given a "AAA"\ngiven d/\nsleep 0.1',
        );
        const program = readProgram(text);
        const { states, breaches } = judge(engine, program, changes);
        expect([states.timeline[0].files, states.timeline.at(-1).files]).toEqual([
          program.before,
          program.after,
        ]);
        for (const { expectation, files, witness, reason } of breaches) {
          expect(brokenBy(program, files, witness.calls_returned)).toContain(expectation);
          expect(reason).toMatch(/^[A-Z].*\.$/);
        }
      },
    ),
    rounds(100),
  );
});

test.each([
  ['rename', ['auto_da_alloc'], /on a quiet machine only because/],
  [
    'write f "B"; fsync f; expect f is new once line 2 has returned',
    ['fsync-saves-name'],
    /fsync of line 2 also saves what line 1 does to the name f/,
  ],
  ['write f "B"; fsync f; fsync .; expect f is new once line 3 has returned', []],
  [EXAMPLES.at(-1).text.replace('fsync .', '#'), ['fsync-saves-name'], /the name wal/],
  ['create a; create b; expect if b exists then a exists', ['names-in-order'], /fsync \./],
  ['write-ahead-log', []],
  ['rename-fsync-both', []],
])('kindness in %j', (source, kinds, text) => {
  const program = programOf(source);
  const found = kindnessIn(engine, program, [], judge(engine, program));
  expect(found.map(({ kind }) => kind)).toEqual(kinds);
  if (text) expect(found[0].text).toMatch(text);
});

describe('mending', () => {
  const saves = (count) =>
    Array.from({ length: count }, (_, at) => `given c${at} "A"; write t "B"; close t; rename t c${at}`).join(
      '; ',
    );

  test.each([
    ['rename', ['tmp 2']],
    ['rename-fsync-file', ['. 5']],
    ['marker-file', ['data 1']],
    [
      'given c "A"; write t "B"; write t "B"; rename t c; expect c is old or new; expect c is new once line 4 has returned',
      ['t 3', '. 4'],
    ],
    [saves(3), ['t 2', 't 6', 't 10']],
  ])('%s', (source, fsyncs) => {
    const { added, text, fewest, waitSeconds } = mend(engine, programOf(source));
    expect([added.map(({ file, afterLine }) => `${file} ${afterLine}`), fewest]).toEqual([fsyncs, true]);
    expect(judge(engine, readProgram(text)).safe).toBe(true);
    // Each fsync waits for at least one flush, of 10 ms.
    expect(waitSeconds.after - waitSeconds.before).toBeGreaterThan(0.01 * fsyncs.length);
  });

  test('keeps comments, moves a “once” with its call, and says if the fewest rest on kindness', () => {
    const { text, summary } = mend(
      engine,
      programOf('given c "A" # old; expect c is new once line 4 has returned; write t "B"; rename t c'),
    );
    expect(text).toMatch(
      /^given c "A" # old\nexpect c is new once line 5 has returned\nwrite t "B"\nrename t c\nfsync \.$/,
    );
    expect(summary).toMatch(/rests on ext4’s kindness.*auto_da_alloc/);
  });

  test.each([
    ['overwrite', 'no-fsync-helps', /^No fsync can help.*middle of a write/],
    ['truncate-and-write', 'no-fsync-helps', /^No fsync can help.*size of 0/],
    ['rename-fsync-both', 'already-safe', /safe as it is/],
  ])('%s', (source, outcome, summary) => {
    expect(mend(engine, programOf(source))).toEqual({ outcome, summary: expect.stringMatching(summary) });
  });

  test('at its bound it gives a safe program, and says that fewer may do', () => {
    const { text, fewest, summary } = mend(engine, programOf(saves(3)), [], 100);
    expect([judge(engine, readProgram(text)).safe, fewest]).toEqual([true, false]);
    expect(summary).toContain('fewer may do');
  });
});
