/** The race, its command, its links, and a policy as a part of an assignment. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { partShape, pose } from '../../src/analysis/assignments/kinds';
import { Runner } from '../../src/analysis/assignments/runner';
import { HEATS } from '../../src/analysis/race/heats';
import { FIRST_POLICY, readPolicyLink, writePolicyLink } from '../../src/analysis/race/link';
import { CONTESTS, MEASURES, isBest, worstDefeatOf } from '../../src/analysis/race/race';
import { isReplaced } from '../../src/pages/policy/drafts';
import { SHIPPED } from '../../src/scenario/policy/shipped';
import { cli } from '../helpers';
import { engine } from './lab';

describe('writeback-lab race', () => {
  const never = writePolicyLink({ text: '# It never writes.' });
  const { status, stdout, stderr } = cli(['race', '-', never, '--json'], {
    input: Buffer.from(`\ufeff${SHIPPED[2].text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  });
  const [copy, idle, ...shipped] = JSON.parse(stdout);
  const field = shipped.map(({ results }) => results);
  const winners = (heat, key) =>
    shipped
      .filter(({ results }) =>
        isBest(
          results[heat],
          field.map((other) => other[heat]),
          MEASURES.find((measure) => measure.key === key),
        ),
      )
      .map(({ name }) => name);

  test('runs the given policies first, and a file from Windows as the clean one', () => {
    expect([copy, idle, ...shipped].map(({ name }) => name)).toEqual([
      'stdin',
      'link',
      ...SHIPPED.map(({ name }) => name),
    ]);
    expect(Object.keys(copy.results)).toEqual(HEATS.map(({ name }) => name));
    expect(copy.results).toEqual(shipped[2].results);
  });

  test('says why a policy did not finish', () => {
    expect(status).toBe(3);
    expect(idle.results.stick.stopped).toContain('no rule that says “write”');
    expect(stderr).toContain('link did not finish stick.');
  });

  test('every shipped policy is under 20 lines and finishes, and none wins them all', () => {
    for (const { text } of SHIPPED) expect(text.split('\n').length).toBeLessThan(20);
    expect(field.flatMap(Object.values).filter(({ stopped }) => stopped)).toEqual([]);
    for (const { wins } of shipped) expect(wins > 0 && wins < 0.75 * CONTESTS).toBe(true);
  });

  test('each idea wins where it should', () => {
    expect(winners('stick', 'mean_at_risk_bytes')).toEqual(['write-through']);
    expect(winners('rewrites', 'wear')).toContain('thirty-second-sync');
    expect(winners('scatter', 'wear')).toEqual(['high-and-low-marks']);
    expect(winners('stick', 'worst_stall_ms')).toEqual(['proportional-pause']);
    // Early flush gives up no speed for its safety.
    expect(winners('burst', 'throughput_mib_s')).toContain('early-flush');
    expect(field[3].burst.mean_at_risk_bytes).toBeLessThan(field[1].burst.mean_at_risk_bytes / 10);
  });

  test('the weak spot of high and low marks is a stall', () => {
    const { measure, beatenBy, own, nearest } = worstDefeatOf(field[2], field.toSpliced(2, 1));
    expect([measure.key, beatenBy]).toEqual(['worst_stall_ms', 4]);
    expect(own).toBeGreaterThan(10 * nearest);
  });

  test('refuses a faulty policy, with its line', () =>
    expect(cli(['race', '-', '--json'], { input: '\nwhen dirty > 5: write' })).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('line 2: 5 what?'),
    }));
});

const opened = (fragment) => readPolicyLink(new URLSearchParams(fragment.split('?')[1]));

test.each(['', 'when a & b = 5% + 1 # é?\n\n', SHIPPED[0].text, FIRST_POLICY.repeat(9)])(
  'the policy %j comes back from its link',
  (text) => {
    const link = { text, workload: 'stick', watch: 'early-flush', t: 1.5 };
    expect(opened(writePolicyLink(link))).toEqual(link);
  },
);

test('a link with a fault keeps its policy', () =>
  expect(opened('?policy=write&workload=tape')).toMatchObject({
    text: 'write',
    problem: expect.stringMatching(/"tape".*burst/),
  }));

test('a text that is pasted over is kept as a draft, and one that is typed in is not', () => {
  expect(isReplaced(FIRST_POLICY, 'write')).toBe(true);
  expect(isReplaced(FIRST_POLICY, FIRST_POLICY.replace('25', '2'))).toBe(false);
  expect(isReplaced('write', 'writ')).toBe(false);
});

describe('the manual’s part of an assignment', () => {
  const [data] = parse(/```yaml\n([^]*?)```/.exec(readFileSync('docs/policy.md', 'utf8'))[1]);
  const posed = (more) => pose('policy', partShape.parse({ ...data, ...more }), { path: [], title: '' });
  const [problem, runner] = [posed(), new Runner(engine)];
  const missed = (answer) =>
    problem.mark(runner, answer).checks.flatMap(({ met, label }) => (met ? [] : [label]));

  test('is met by its solution, and not by its start', () => {
    expect(problem.mark(runner, problem.solve(runner).answer).right).toBe(true);
    expect(missed(data.start)).toContain('No stall is over 100 ms on the stick');
    expect(problem.fill(runner, data.text)).toMatch(/up to 3\.07\ss\./);
    expect(problem.flaws(runner)).toEqual([]);
  });

  test('is not met by a policy that is too long, dawdles or has a fault', () => {
    expect(missed(data.solution.repeat(3))).toEqual(['It has at most 4 lines']);
    expect(missed('pause 90ms')).toContain('The programs finish within 45 s');
    expect(problem.mark(runner, 'flush')).toMatchObject({
      right: false,
      note: expect.stringContaining('line 1'),
    });
  });

  test('tells the teacher what is wrong with it', () => {
    expect(() => posed({ start: 'flush' })).toThrow(/The start, line 1/);
    expect(() => posed({ solution: 'write-through' }).solve(runner)).toThrow(/misses “It seeks half/);
    expect(() => posed({ goals: ['stick:worst_stal_ms < 1s'] }).solve(runner)).toThrow(/worst_stall_ms/);
  });
});
