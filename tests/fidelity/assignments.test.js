/** The shipped assignments: a class gets different exercises, each can be solved, and paper and engine agree. */
import { beforeAll, describe, expect, test } from 'vitest';
import { exerciseOf } from '../../src/analysis/assignments/exercise';
import { checkAssignment } from '../../src/analysis/assignments/format';
import { writeHandIn } from '../../src/analysis/assignments/links';
import { markHandIn } from '../../src/analysis/assignments/marking';
import { keyFor } from '../../src/analysis/assignments/paper';
import { Runner } from '../../src/analysis/assignments/runner';
import { sampleAssignment } from '../../src/analysis/assignments/sample';
import { shippedAssignments } from '../../src/analysis/assignments/shipped';
import { literal } from '../../src/analysis/formula';
import { Engine } from '../../src/engine/engine';
import { rounds } from '../unit/arbitraries';

const CLASS = Array.from({ length: rounds(40).numRuns }, (_, at) => `s${1001 + at}`);
/** Making a key already checks its solutions, so the costlier tests take a part of the class. `FUZZ=8` takes more. */
const SOME = CLASS.slice(0, rounds(10).numRuns);
const engine = await Engine.create();

const MiB = 2 ** 20;
const pagesIn = (writes) => writes.split('\n').map((write) => Number(/\d+/.exec(write)[0]));

/** The fewest live pages in a full block, after these writes to a drive that was filled in order. */
function fewestLive(writes) {
  const log = [...Array(24).keys(), ...pagesIn(writes)];
  const live = log.map((page, at) => log.lastIndexOf(page) === at);
  return Math.min(...[0, 8, 16, 24].map((first) => live.slice(first, first + 8).filter(Boolean).length));
}

/** What a student who has understood the lessons works out. `n` has the drawn values as numbers, in base units. */
const ON_PAPER = {
  'writeback-homework'(_, n) {
    const freerun = (n.memory * (n.background + n.ratio)) / 200;
    const setpoint = (freerun + (n.memory * n.ratio) / 100) / 2;
    return {
      age: Math.ceil(n.expire / n.wake) * n.wake,
      cut: n.cut > n.expire + n.wake ? 'A' : n.share > 1 ? 'B' : 'C',
      level: freerun / MiB,
      done: n.copy / ((n.copy - setpoint) / n.rate) / MiB,
    };
  },
  'crash-homework': (d, n) => ({
    log: d.head + d.first + (n.log_cut > 11 ? d.second + d.third : ''),
    truncate: n.save_cut < 5 ? d.old : n.save_cut < 35 ? 'empty' : d.new,
    rename:
      n.rename_cut < 5 ? d.first : n.rename_cut < 35 && d.rename_mode !== 'defaults' ? 'empty' : d.third,
    promise: !d.ending.startsWith('fsync') ? 'A' : d.ending.endsWith('fsync .') ? 'C' : 'B',
  }),
  'ssd-homework': (d, n) => ({
    direct: pagesIn(d.direct_writes).reduce(
      (sum, page, at, all) =>
        sum + new Set(all.slice(0, at + 1).filter((other) => other >> 2 === page >> 2)).size,
      0,
    ),
    copies: fewestLive(d.log_writes),
    stall: 1000 * (2 * n.erase + n.program + fewestLive(d.later_writes) * (n.read + n.program)),
    order: d.pattern === 'sequential' || d.block === '64KiB' ? 'B' : 'C',
  }),
};

test('three ship', () =>
  expect(
    shippedAssignments()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(Object.keys(ON_PAPER).sort()));

test('the last part of crash-homework takes four different remedies', () => {
  const assignment = shippedAssignments().find(({ name }) => name === 'crash-homework');
  const verbsOf = (id) =>
    exerciseOf(assignment, { id })
      .parts.at(-1)
      .part.solution.match(/^\w+/gm)
      .filter((verb) => verb !== 'expect')
      .join();
  expect(new Set(CLASS.map(verbsOf)).size).toBe(4);
});

describe.each(shippedAssignments())('$name', { timeout: 0 }, (assignment) => {
  let keys;
  beforeAll(() => {
    keys = CLASS.map((id) => keyFor(engine, assignment, id));
  }, 0);

  test('it passes the checks of a teacher’s own', () => {
    expect(checkAssignment(assignment).faults).toEqual([]);
    expect(sampleAssignment(engine, assignment, rounds(2).numRuns)).toMatchObject({
      faulty: 0,
      findings: [],
    });
  });

  test('of 40 students, at least 30 have different answers, even if names and letters do not count', () => {
    const shapeOf = (answer) => answer.replace(/"[A-Z]+"/g, (text) => text.length).replace(/ [a-z.]+/g, '');
    const different = new Set(keys.slice(0, 40).map(({ answers }) => answers.map(shapeOf).join()));
    expect(different.size).toBeGreaterThanOrEqual(30);
  });

  test('a solution earns full points, and names its student', () => {
    for (const [at, id] of SOME.entries()) {
      const mark = markHandIn(engine, assignment, keys[at].solution);
      expect(mark).toMatchObject({ id, result: 'pass', points: mark.max });
    }
  });

  test('a neighbour’s answers, typed in under one’s own id, earn less than half on average', () => {
    const shares = CLASS.slice(0, 4).map((id, at) => {
      const copied = keys[at + 1].answers.map((answer) => answer.replace(/^([A-L]): .*/, '$1'));
      const answers = Object.fromEntries(assignment.parts.map((part, index) => [part.id, copied[index]]));
      const { points, max } = markHandIn(engine, assignment, writeHandIn(assignment, id, answers));
      return points / max;
    });
    expect(shares.reduce((sum, share) => sum + share) / shares.length).toBeLessThan(0.5);
  });

  test('what is worked out on paper is marked right', () => {
    const wrong = SOME.flatMap((id) => {
      const { drawn, parts } = exerciseOf(assignment, { id });
      const numbers = Object.entries(drawn).filter(([, value]) => /^\d/.test(value));
      const answers = ON_PAPER[assignment.name](
        drawn,
        Object.fromEntries(numbers.map(([name, value]) => [name, literal(value).value])),
      );
      const runner = new Runner(engine);
      return Object.entries(answers).flatMap(([name, answer]) => {
        const { mark, expected } = parts.find(({ part }) => part.id === name);
        return mark(runner, String(answer)).right ? [] : `${id}, ${name}: ${answer}, not ${expected(runner)}`;
      });
    });
    expect(wrong).toEqual([]);
  });
});
