/** The format of assignments, their draws, their links, and the marking of each kind of part. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { drawFor, withValues } from '../../src/analysis/assignments/draws';
import { exerciseOf } from '../../src/analysis/assignments/exercise';
import { readAssignment } from '../../src/analysis/assignments/format';
import { sameId } from '../../src/analysis/assignments/ids';
import { readAmount } from '../../src/analysis/assignments/kinds/number';
import {
  readHandIn,
  readStudentLink,
  writeHandIn,
  writeStudentLink,
} from '../../src/analysis/assignments/links';
import { markHandIn, markPart } from '../../src/analysis/assignments/marking';
import { keyFor, paperOf } from '../../src/analysis/assignments/paper';
import { Runner } from '../../src/analysis/assignments/runner';
import { sampleAssignment } from '../../src/analysis/assignments/sample';
import { findAssignment } from '../../src/analysis/assignments/shipped';
import { assignmentInText } from '../../src/analysis/assignments/source';
import { Engine } from '../../src/engine/engine';
import { attempt } from '../../src/scenario/edit';
import { InputError } from '../../src/scenario/input-error';
import released from '../fixtures/released-hand-ins.json';

const TEXT = readFileSync('tests/fixtures/assignment.yaml', 'utf8');
const engine = await Engine.create();
const small = assignmentInText(TEXT);

function edited(from, to) {
  expect(TEXT).toContain(from);
  return assignmentInText(TEXT.replace(from, () => to));
}

describe('draws', () => {
  const valuesOf = (draws, name) =>
    new Set(Array.from({ length: 40 }, (_, at) => drawFor(draws, `${at}`)[name]));

  test.each([
    [{ from: 1, to: 3 }, ['1', '2', '3']],
    [{ from: 0.1, to: 0.3, step: 0.1 }, ['0.1', '0.2', '0.3']],
    [{ from: '512KiB', to: '1.2MiB', step: '512KiB' }, ['512KiB', '1MiB']],
    [{ from: 0, to: '2MiB/s' }, ['0', '1MiB/s', '2MiB/s']],
    [{ from: '10%', to: '20%', step: '10%' }, ['10%', '20%']],
  ])('%j gives every value, and no other', (a, values) =>
    expect(new Set([...valuesOf({ a }, 'a')].map((value) => value.replace(/^0[A-Z].*/, '0')))).toEqual(
      new Set(values),
    ),
  );

  test('one list can follow another', () =>
    expect(valuesOf({ a: ['x', 'y'], b: { with: 'a', items: ['$a 1', '$(a)2'] } }, 'b')).toEqual(
      new Set(['x 1', 'y2']),
    ));

  test('each line of a script draws afresh, and two texts share no letter', () => {
    const { script, a, b } = drawFor(
      {
        a: { letters: 12 },
        b: { letters: 12 },
        page: { from: 0, to: 999 },
        script: { repeat: 5, line: 'w$page r$page' },
      },
      'ada',
    );
    expect(script).toMatch(/^(?:w(\d+) r\1(?:\n|$)){5}$/);
    expect(new Set(script.split('\n')).size).toBe(5);
    expect(new Set(a + b).size).toBe(24);
  });

  test('a further draw leaves the others as they were', () => {
    const a = { from: 1, to: 1e6 };
    expect(drawFor({ first: a, a }, 'ada').a).toBe(drawFor({ a }, 'ada').a);
  });

  test('a value is put in once, and $$ is a dollar sign', () =>
    expect(withValues('$$a costs $5, $a', { a: '$a' }, [])).toBe('$a costs $5, $a'));

  test('practice never has the seed of an id', () =>
    expect(exerciseOf(small, { practice: 7 }).digest).not.toBe(exerciseOf(small, { id: '7' }).digest));
});

test('an id is the same however it was typed or saved', () => {
  for (const id of [' 0042', "'0042", '="0042"', '42.0', '４２', '\u200b4 2'])
    expect(sameId(id, '42'), id).toBe(true);
  for (const id of ['1,200,000', '1.200.000', '1 200 000']) expect(sameId(id, '1200000'), id).toBe(true);
  expect(sameId('Zoe\u0308 O’Hara', "zoë o'hara")).toBe(true);
  for (const id of ['420', '4.2', 's42']) expect(sameId(id, '42'), id).toBe(false);
});

test.each([
  ['dd writes {dd.size}', 'dd writes $sise', /^Line 19: "\$sise" is not drawn above.*size/],
  ['to: 40MiB', 'to: 40s', /^Line 5: from, to and step must be of one kind/],
  ['[1MiB/s, 2MiB/s]', '{ with: size, items: [a] }', /^Line 6: with cannot be "size"/],
  ['{ letters: 2 }', '{ with: rate, items: [A] }', /^Line 7: It needs 2 items/],
  ['id: long', 'id: wait', /^Line 23: Two parts have the id "wait"/],
  ['kind: cut', 'kind: cutt', /^Line 32: kind cannot be "cutt"\. It takes choice, number/],
  ['file: a', 'file: b', /^Line 41: The program has no file "b"/],
  ['open: [disk.rate]', 'open: [disk.rat]', /^Line 49: .*disk\.rate/],
  ['mode: noauto_da_alloc', 'mode: fast', /^Line 56: mode cannot be "fast"/],
  ['name: small', 'version: 2', /newer Writeback Lab/],
  [
    '{ letters: 2 }',
    '{ letters: 2 }\n  a: { repeat: 200, line: x }\n  b: { repeat: 200, line: $a }',
    /The limit is 5,000 values/,
  ],
])('%s, changed to %s, is refused', (from, to, message) => expect(() => edited(from, to)).toThrow(message));

test.each([
  [
    'elapsed_s <= 10.5s',
    'elapsed_s <= 1s',
    /no choice comes about\. This is so in \d of 10 variants, such as sample-\d+ \(size/,
  ],
  ['elapsed_s <= 10.5s', 'elapsed_s <= 1min', /choices A and B come about/],
  ['0.5 * start:elapsed_s', '20s', /already solved: the start meets every goal\. This is so in/],
  ['{3 * $rate}', '{1.5 * $rate}', /cannot be solved by this solution\. It misses “Half the time”/],
  ['      rename tmp a', '      fsync tmp\n      rename tmp a', /already solved: the program is safe/],
  ['syncs: 1', 'syncs: 0', /cannot be solved by the fewest fsyncs/],
  ['answer: elapsed_s', 'answer: elapsed', /elapsed_s/],
  ['unit: s', 'unit: MiB', /The answer is a time, so its unit cannot be "MiB"/],
])('the sample finds what is wrong once %s is %s', (from, to, message) => {
  const whole = edited(from, to);
  const parts = whole.parts.filter((part, at) => JSON.stringify(part) !== JSON.stringify(small.parts[at]));
  const { faulty, findings } = sampleAssignment(engine, { ...whole, parts }, 10);
  expect(faulty).toBeGreaterThan(0);
  expect(findings[0].problem).toMatch(message);
});

test('the sample warns of a part that can be copied', () => {
  const { parts, ...rest } = edited('answer: elapsed_s', 'answer: duration');
  expect(sampleAssignment(engine, { ...rest, parts: parts.slice(0, 2) }, 10).findings).toMatchObject([
    { path: ['parts', 0, 'title'], severity: 'warning' },
  ]);
});

test.each([
  ['12.5', 's', 12.5],
  ['12,5 seconds', 's', 12.5],
  ['≈ 1,500 ms', 's', 1.5],
  ['0,125', 's', 0.125],
  ['1 500 KiB', 'KiB', 1500],
  ['2GiB', 'MiB', 2048],
  ['3 MiB / s', 'KiB/s', 3072],
  ['1 Page', 'pages', 1],
  ['40 percent', '%', 40],
])('%s, asked for in %s, is %d', (typed, unit, amount) => expect(readAmount(typed, unit)).toBe(amount));

describe('marking', () => {
  const fixed = readAssignment({
    ...parse(TEXT),
    draw: { size: ['20MiB'], rate: ['1MiB/s'], old: ['AB'], new: ['CDE'] },
  });
  const { parts } = exerciseOf(fixed, { id: 'ada' });
  const program = (calls, expected = 'expect a is old or new') =>
    `given a "AB"\n${calls.replaceAll(', ', '\n')}\n${expected}`;

  test.each([
    ['wait', '21', 1],
    ['wait', '19000 ms', 1],
    ['wait', '23', 0],
    ['wait', '20 MiB', 0],
    ['wait', 'soon', 0],
    ['long', 'A', 0.5],
    ['long', 'B', 0],
    ['long', 'Z', 0],
    ['left', '“abc de”', 2],
    ['left', 'ABCDEAB', 0],
    ['left', 'empty', 0],
    ['quick', 'disk.rate=4MiB/s', 3],
    ['quick', 'disk.rate=1.5MiB/s', 0],
    ['quick', 'dd.size=1MiB', 0],
    ['quick', 'disk.rate=4MiB/s\nduration=1s', 0],
    ['quick', 'power_cut=1s', 0],
    ['safe', program('write tmp "CDE", fdatasync tmp, rename tmp a'), 4],
    ['safe', program('write tmp "CDE", rename tmp a, fsync a'), 0],
    ['safe', program('write tmp "CDE", fsync tmp, rename tmp a, fsync .'), 0],
    ['safe', program('write tmp "CDE", sleep 60, rename tmp a'), 0],
    ['safe', program('write tmp "CDE"'), 0],
    ['safe', program('write tmp "CDE", rename tmp a', 'expect a exists'), 0],
  ])('in %s, %j earns %d', (id, answer, points) => {
    const mark = markPart(
      new Runner(engine),
      parts.find(({ part }) => part.id === id),
      answer,
    );
    expect([mark.points, mark.problem]).toEqual([points, undefined]);
  });

  test('a paper has the figures, and neither answers nor solutions', () => {
    const paper = paperOf(new Runner(engine), exerciseOf(fixed, { id: 'ada' }));
    expect(paper.questions[0].text.replaceAll('\u00a0', ' ')).toBe('dd writes 20 MiB at 1 MiB/s.');
    expect(JSON.stringify(paper)).not.toMatch(/ABCDE|fsync tmp|3MiB|elapsed_s|is slow/);
  });

  test('a part that cannot be asked leaves the others', () => {
    const { questions } = paperOf(
      new Runner(engine),
      exerciseOf(edited('{dd.size}', '{dd.read_p50_ms}'), { id: 'ada' }),
    );
    expect(questions.map((question) => 'form' in question)).toEqual([false, true, true, true, true]);
  });

  test('only the teacher’s copy counts, whose words and points may change, but not its draws', () => {
    const { solution } = keyFor(engine, small, 'ada');
    expect(markHandIn(engine, edited('points: 4', 'points: 5'), solution)).toMatchObject({
      points: 11.5,
      max: 11.5,
    });
    expect(markHandIn(engine, edited('letters: 3', 'letters: 4'), solution).problem).toMatch(
      /another edition/,
    );
    const lenient = writeHandIn(edited('10%', '1000%'), 'ada', { wait: '0' });
    expect(markHandIn(engine, small, lenient)).toMatchObject({ result: 'fail', points: 0 });
  });
});

describe('links', () => {
  const shipped = findAssignment('ssd-homework');
  const id = 'Zoë O’Hara (2).';
  const answers = { direct: '12', spare: 'ssd.spare=40' };
  const damaged = (link) =>
    Array.from(link, (sign, at) => [
      link.slice(0, at),
      link.slice(0, at) + link.slice(at + 1),
      link.slice(0, at) + (sign === 'b' ? 'c' : 'b') + link.slice(at + 1),
    ]).flat();

  test('a hand-in with any one sign lost or changed, or cut short anywhere, is refused or reads the same', () => {
    const link = writeHandIn(shipped, id, answers);
    const whole = readHandIn(`https://example.org/lab/${link.replace(/.{60}/g, '$&\r\n')}`);
    expect(whole).toMatchObject({ id, answers });
    const read = damaged(link).map((text) => attempt(() => readHandIn(text)));
    const taken = read.filter((one) => !(one instanceof InputError));
    expect(taken.length).toBeLessThan(read.length / 20);
    for (const one of taken) expect(one).toEqual(whole);
  });

  test('a student’s link that is cut short never opens another id’s exercise', () => {
    const link = writeStudentLink(shipped, id);
    expect(link).toMatch(/[\da-z]$/i);
    const ids = Array.from(link, (_, at) => attempt(() => readStudentLink(link.slice(0, at + 1))).id);
    expect(new Set(ids)).toEqual(new Set([undefined, id]));
  });

  test('an id may be added by hand to the link for a class', () =>
    expect(readStudentLink(`${writeStudentLink(small)}&id=ada`).id).toBe('ada'));

  test.each(released)(
    'a released hand-in for $assignment still earns $points points',
    ({ assignment, link, points }) =>
      expect(markHandIn(engine, findAssignment(assignment) ?? small, link)).toMatchObject({
        result: 'pass',
        points,
      }),
  );
});

test('the example in the docs has no fault', () => {
  const [, text] = /```yaml\n([^]*?)```/.exec(readFileSync('docs/assignments.md', 'utf8'));
  expect(sampleAssignment(engine, assignmentInText(text), 10)).toMatchObject({ faulty: 0, findings: [] });
});
