import { describe, expect, test } from 'vitest';
import { crashMetricsOf } from '../../src/analysis/crash/measures';
import { judge as verdictOn } from '../../src/analysis/crash/verdict';
import { asksAboutCuts, evaluate } from '../../src/analysis/formula';
import { Grader } from '../../src/analysis/grading';
import { standingOf } from '../../src/lab/challenges/standing';
import { LESSONS, WALKS } from '../../src/pages/lessons/catalogue';
import { isCrashing } from '../../src/analysis/lessons/formulas';
import { CHALLENGES } from '../../src/pages/teachers/challenges';
import { readProgram } from '../../src/scenario/crash/program';
import { parseLink, scenarioOf, writeLink } from '../../src/scenario/link';
import { engine, resultsOf, scenario } from './lab';

const RENAME = 'given config "AAA", write tmp "BBB", close tmp, rename tmp config';
const running = (commands, ...sets) => scenario('crash', `program.commands=${commands}`, ...sets);
const measures = (...given) => crashMetricsOf(engine, running(...given));

describe('what cuts leave, as numbers', () => {
  test.each([
    ['2s', 'old'],
    ['12s', 'empty'],
    ['60s', 'new'],
  ])('a cut at %s leaves the file %s, and nothing else', (moment, fate) => {
    const found = Object.entries(measures(RENAME, 'fs.auto_da_alloc=0', `power_cut=${moment}`));
    expect(found.filter(([name, value]) => name.startsWith('cut.config.') && value)).toEqual([
      [`cut.config.${fate}`, 1],
    ]);
  });

  test('a sleep is no waiting, and an fsync is', () => {
    expect(measures(`${RENAME}, sleep 3s`)['calls.waited_s']).toBeLessThan(0.001);
    const { metrics } = resultsOf(running(`${RENAME}, fsync .`), true);
    expect(metrics['calls.waited_s'] * 1000).toBeCloseTo(metrics['program.fsync_max_ms'], 1);
  });

  test.each([
    [RENAME, 1, 1],
    [RENAME.replace('close', 'fsync'), 0, 1],
    [`${RENAME}, fsync config, fsync .`, 1, 0],
    [`${RENAME.replace('close', 'fsync')}, fsync .`, 0, 0],
    ['given config "AAA", write config "BBB" at 0, fsync config', 1, 0],
  ])('%s has the verdict of the crash page', (commands, damaged, unsaved) => {
    const isSafe = (expected) =>
      verdictOn(engine, readProgram(`${commands.replaceAll(', ', '\n')}\nexpect config is ${expected}`)).safe;
    expect(measures(commands)).toMatchObject({ 'verdict.damaged': damaged, 'verdict.unsaved': unsaved });
    expect([isSafe('old or new'), isSafe('new once the program has ended')]).toEqual([!damaged, !unsaved]);
  });

  test('a scenario that cannot be crashed has none', () => {
    expect(crashMetricsOf(engine, scenario('throttle'))).toEqual({});
    expect(measures('write big 1GiB')).toEqual({});
  });

  test('they are computed only for formulas that name them', () => {
    const formulas = [
      'Safe|verdict.damaged=0',
      '1>start:cut.a.old',
      'shortcut.mib_s > 0',
      'A cut. Then | x > 0',
    ];
    expect(formulas.map((formula) => asksAboutCuts([formula]))).toEqual([true, true, false, false]);
    expect(resultsOf(running(RENAME)).metrics['verdict.damaged']).toBeUndefined();
    const crashing = [...LESSONS, ...WALKS].filter(({ steps }) => steps.some(isCrashing));
    expect(crashing.map(({ name }) => name)).toEqual(['empty-file', 'journal']);
  });
});

test.each([
  ['GIVEN config "AAA"\nwrite ./tmp "BBB" # new\nfsync tmp\nclose tmp\nsync\nrename tmp config\nfsync .', 0],
  [RENAME.replace('AAA', 'BBB'), 1],
  [RENAME.replace('BBB', 'AAA'), 1],
  [RENAME.replace('close tmp', 'close tmp, sleep 60s'), 1],
  [RENAME.replace('tmp config', 'tmp other'), 1],
  ['given config "AAA", sync', 3],
])('%j has %i edits', (commands, edits) => {
  const runs = (name) => ({ scenario: running(name === 'start' ? RENAME : commands), metrics: {} });
  expect(evaluate('calls.edits', runs).value).toBe(edits);
});

describe('the challenge of the safe save', () => {
  const challenge = CHALLENGES.find(({ name }) => name === 'safe-save');
  const start = resultsOf(scenarioOf(challenge.start), true);
  const grader = new Grader(engine, challenge);
  const given = start.scenario.tasks[0].commands;
  const synced = given.replace(/close (\S+)/g, 'fsync $1\n$&');

  test.each([
    ['three fsyncs', `${synced}\nfsync .`, [true, true, true, true]],
    ['one after each rename too', synced.replace(/rename.*/g, '$&\nfsync .'), [true, true, false, true]],
    ['none of the directory', synced, [true, false, true, true]],
    ['one sync at the end', `${given}\nsync`, [false, true, true, true]],
    ['a sleep in place of a sync', `${synced}\nsleep 10s`, [true, true, true, false]],
    ['a program that saves nothing', 'given mail "BBB"\nsync', [true, true, true, false]],
    ['one too large to be crashed', 'write mail 100MiB', [false, false, false, false]],
  ])('the page and grade agree on %s', (_, value, expected) => {
    const changes = [...challenge.start.changes, { name: 'program.commands', value }];
    const link = writeLink({ ...challenge.start, changes, challenge });
    const mark = grader.mark(link);
    expect(mark.goals.map(({ met }) => met)).toEqual(expected);
    expect(mark.result).toBe(expected.includes(false) ? 'fail' : 'pass');
    const opened = parseLink(link);
    const own = resultsOf(scenarioOf(opened), true);
    expect(standingOf(opened.challenge, start, own, true).goals).toEqual(mark.goals);
  });
});
