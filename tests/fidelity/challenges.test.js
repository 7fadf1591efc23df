import { describe, expect, test } from 'vitest';
import { Grader } from '../../src/analysis/grading';
import { CHALLENGES } from '../../src/pages/teachers/challenges';
import { stopsFor } from '../../src/lab/controls/stops';
import { checkLink, parseLink, scenarioOf, writeLink } from '../../src/scenario/link';
import { findSlot, valueIn } from '../../src/scenario/names';
import { isNumeric } from '../../src/scenario/settings';
import { engine } from '../unit/lab';

/** The mail program, with these calls after each write. */
function saving(calls, last = '') {
  const save = (file, text) => `write FILE.new "${text}", ${calls}`.replaceAll('FILE', file);
  const commands = `given mail "AAA", given index "AA", ${save('mail', 'BBB')}, ${save('index', 'BB')}${last}`;
  return `program.commands=${encodeURIComponent(commands)}`;
}

/** For each attempt, which of the goals it meets. An extreme meets one that the start misses, and misses one that it meets. */
const ATTEMPTS = {
  'five-seconds': {
    start: [false, true],
    solution: 'vm.dirty_bytes=64MiB',
    extremes: { 'game.fsync_every=1': [true, false], 'vm.dirty_bytes=4MiB': [true, false] },
  },
  'stick-and-disk': {
    start: [false, false, true],
    solution: 'stick.max_ratio=5 stick.strictlimit=1',
    extremes: {
      'vm.dirty_bytes=4MiB': [true, false, false],
      'stick.max_ratio=1 stick.strictlimit=1': [true, true, false],
    },
  },
  checkpoint: {
    start: [false, true],
    solution: 'checkpoint.fsync_every=20',
    extremes: { 'checkpoint.fsync_every=1': [true, false], 'checkpoint.pace=16KiB/s': [true, false] },
  },
  'safe-save': {
    start: [false, false, true, true],
    solution: saving('fsync FILE.new, close FILE.new, rename FILE.new FILE', ', fsync .'),
    extremes: {
      [saving('fsync FILE.new, close FILE.new, rename FILE.new FILE, fsync .')]: [true, true, false, true],
    },
  },
};

test('every shipped challenge is tried here', () => {
  expect(CHALLENGES.map(({ name }) => name)).toEqual(Object.keys(ATTEMPTS));
});

describe.each(CHALLENGES)('$name', (challenge) => {
  const { start, solution, extremes } = ATTEMPTS[challenge.name];
  const link = writeLink({ ...challenge.start, challenge });
  const handIn = (changes) => `${link}&my:${changes.replaceAll(' ', '&my:')}`;
  const grader = new Grader(engine, checkLink(parseLink(link)).challenge);
  const met = ({ goals }) => goals.map((goal) => goal.met);

  test('the start fails', () => {
    expect(grader.mark(link).result).toBe('fail');
    expect(met(grader)).toEqual(start);
  });

  test('a solution passes, and the sliders can reach it', () => {
    const { result, changes } = grader.mark(handIn(solution));
    expect(result).toBe('pass');
    for (const { name } of changes) {
      const slot = findSlot(scenarioOf(parseLink(handIn(solution))), name);
      if (isNumeric(slot.setting)) expect(stopsFor(slot.setting, [])).toContain(valueIn(slot));
    }
  });

  test.each(Object.entries(extremes))('%s trades one goal for another', (changes, expected) => {
    expect(met(grader.mark(handIn(changes)))).toEqual(expected);
  });
});
