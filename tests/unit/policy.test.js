/** The policy language: its faults, and what each of its words makes the engine do. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { evaluate } from '../../src/analysis/formula';
import { lightsOf } from '../../src/lab/policy/lights';
import { plain } from '../../src/picture/words/sentence';
import { storyOf } from '../../src/picture/words/story';
import { compilePolicy } from '../../src/scenario/policy';
import { completionsAt } from '../../src/scenario/policy/complete';
import { GAUGES } from '../../src/scenario/policy/language';
import { readScenario } from '../../src/scenario/read';
import { MiB, resultsOf, run } from './lab';
import { open } from './watch';

const KiB = 1024;

/** A writer that is twice as fast as its device, and has 10 MiB of memory. */
const machine = (policy, dd = {}, more = {}) =>
  readScenario({
    version: 1,
    kernel: 'policy',
    policy,
    duration: '10s',
    patience: '4s',
    machine: { dirtyable: '10MiB' },
    devices: [{ name: 'disk', type: 'fixed', rate: '1MiB/s', max_request: '64KiB', queue_slots: 2 }],
    tasks: [{ name: 'dd', block: '64KiB', pace: '2MiB/s', ...dd }],
    ...more,
  });

function figures(...given) {
  const results = resultsOf(machine(...given));
  return (formula) => evaluate(formula, () => results).value;
}

describe('a fault', () => {
  test.each([
    ['when dirty > 20%\n  write', 1, 'A colon is missing'],
    ['# remark\n\nwhen dirtty > 0: write', 3, 'Did you mean dirty?'],
    ['if dirty > 0: write', 1, 'Did you mean when?'],
    ['when dirty > 5: write', 1, '5 what? Give it a unit, as in 5MiB.'],
    ['when age > 20%: write', 1, 'is a percentage, but'],
    ['when dirty > 5s: write', 1, 'is a time, but'],
    ['when dirty: write', 1, 'needs a condition'],
    ['every 5 seconds: write', 1, 'Write this as 5s.'],
    ['every 1ms: write', 1, 'ticks every 10ms'],
    ['when dirty > 0:', 1, 'Nothing follows the colon'],
    ['when dirty > 0:\r\n\tpause', 2, 'For how long?'],
    ['write 10%', 1, 'Of what?'],
    ['write by size', 1, 'The orders are'],
    ['let x = 1\nset x = 2', 2, 'Make it with “remember”'],
    ['remember x = 0\nset x = dirty', 2, 'remember x = 0MiB'],
    ['let x = dirty * age', 1, 'has no meaning'],
    ['while this_file > 0: write', 1, 'The flusher knows no'],
    [`let x = ${'('.repeat(200)}1${')'.repeat(200)}`, 1, 'nests too deeply'],
    ['write\n'.repeat(65), 65, 'limit is 64 actions'],
    ['#'.repeat(10_001), 1, 'limit is 10,000 characters'],
  ])('in %j is on its line, and says what to do', (text, line, words) => {
    const { faults, bytecode } = compilePolicy(text);
    expect(bytecode).toBeUndefined();
    expect(faults).toEqual([expect.objectContaining({ line, problem: expect.stringContaining(words) })]);
  });

  test('is not blamed again on the lines that depend on it', () => {
    const { faults } = compilePolicy('let high = 5 +\nwhen dirty > high:\n  write\nflush');
    expect(faults.map(({ line }) => line)).toEqual([1, 4]);
  });
});

test('spaces, capitals, tabs and typographic signs change nothing', () => {
  const code = (text) => compilePolicy(text).bytecode.code;
  expect(code('WHEN Dirty ≥ 2 × 4 MiB :\r\n\tWrite\u00a0by place # now\r\n')).toEqual(
    code('when dirty >= 2*4MiB: write by place'),
  );
});

test('completion offers what can stand at the cursor', () => {
  const labels = (text) => completionsAt(text, text.length).options.map(({ label }) => label);
  expect(labels('wh')).toEqual(expect.arrayContaining(['when', 'while', 'write']));
  expect(labels('let high = 1MiB\nwhen di')).toEqual(expect.arrayContaining(['dirty', 'high']));
  expect(labels('when dirty > 0: write by ')).toEqual(['place', 'file']);
  expect(labels('remember n = 0\nlet m = 1\nevery 1s: set ')).toEqual(['n']);
  expect(labels('# wh')).toEqual([]);
  expect(labels('when age > 5m')).toEqual([]);
});

describe('the engine', () => {
  const BURST = { size: '4MiB' };

  test('starts at one level and stops at another', () => {
    const at = figures('when dirty > 3MiB: write until dirty < 1MiB', BURST);
    expect(at('disk.written_bytes@1.4s')).toBe(0);
    expect(at('disk.written_bytes@2s')).toBeGreaterThan(0);
    expect(at('level_bytes@9s')).toBe(MiB - 64 * KiB);
  });

  test('ends a `while` at its own condition, and lets a `when` finish', () => {
    expect(figures('while dirty > 30%: write', BURST)('level_bytes@9s')).toBe(3 * MiB);
    expect(figures('when dirty > 30%: write', BURST)('level_bytes@9s')).toBeLessThan(MiB);
  });

  test('writes so much at regular times', () =>
    expect(figures('every 2s: write 256KiB', BURST)('disk.written_bytes@7s')).toBe(768 * KiB));

  test('knows ages, and quiet and idle time', () => {
    const durableS = (policy) => figures(policy, { size: '64KiB' })('all_durable_s');
    for (const gauge of ['age', 'quiet', 'idle', 'time'])
      expect(durableS(`when ${gauge} > 3s: write`), gauge).toBeCloseTo(3.09, 1);
  });

  test('pauses for a time, or until a condition holds', () => {
    expect(figures('pause 70ms', BURST)('longest_write_ms')).toBeCloseTo(0.07, 3);
    const at = figures('while dirty > 0: write\nwhen unsaved > 3MiB: pause until unsaved < 1MiB');
    expect(at('longest_write_ms')).toBeCloseTo(2.1, 1);
    expect(at('pause_max_ms')).toBeCloseTo(2.1, 1);
    expect(at('peak_dirty_bytes')).toBe(3 * MiB + 64 * KiB);
  });

  test('calculates with units: a pause of what the device needs holds the level', () => {
    const at = figures('while dirty > 0: write\nwhen unsaved > 1MiB: pause this_write / (completed / busy)');
    expect(at('longest_write_ms')).toBeCloseTo(1 / 16, 2);
    expect(at('peak_dirty_bytes')).toBeLessThan(1.25 * MiB);
  });

  test('seeks least when it picks by place, or by file', () => {
    const devices = [{ name: 'disk', type: 'disk', queue_slots: 1 }];
    const seeks = (order, dd) =>
      figures(`when time > 3s: write ${order}`, { size: '2MiB', ...dd }, { devices })('wear');
    const shuffled = { pattern: 'shuffled', file_size: '2MiB' };
    expect(seeks('by place', shuffled)).toBeLessThan(2);
    expect(seeks('oldest first', shuffled)).toBeGreaterThan(10);
    expect(seeks('by file', { count: 2 })).toBeLessThan(3);
    expect(seeks('oldest first', { count: 2 })).toBeGreaterThan(10);
  });

  test.each([
    ['', /unsaved data fills all of memory, and dd has waited 4.* no rule that says “write”/],
    ['when age > 1min: write', /Its only “write”, on line 1, sent none of it/],
    [
      'while dirty > 0: write\nwhile time > 0: pause',
      /line 2, “while time > 0: pause”, has held dd .* does not let go/,
    ],
    [
      'remember n = 0\n\nwhile n >= 0: set n = n + 1',
      /the “while” on line 3 goes round and round.* 2,000 steps/,
    ],
  ])('gives an account of why %j cannot go on', (policy, account) =>
    expect(run(machine(policy)).stopped).toMatch(account),
  );
});

test('the rule that fired is lit, and is the cause in the caption and the chain', async () => {
  const text =
    'remember ticks = 0\nevery 1s: set ticks = ticks + 1\nwhile dirty > 1MiB: write\nwhen unsaved > 3MiB:\n  pause until unsaved < 2MiB';
  const { at } = await open(machine(text));
  const lit = ({ view }) => lightsOf(compilePolicy(text).bytecode, view, 0).filter(({ running }) => running);
  const [paused, early] = [await at(3.2), await at(0.3)];
  expect(lit(early)).toEqual([]);
  expect(lit(paused).map(({ line, tone }) => `${line} ${tone}`)).toEqual([
    '3 writing',
    '4 waiting',
    '5 waiting',
  ]);
  expect(lightsOf(compilePolicy(text).bytecode, paused.view, 0)[0]).toMatchObject({ line: 1, took: 'now 3' });
  const { caption, why } = storyOf(paused);
  expect(plain(caption)).toContain('line 5 says “when unsaved > 3MiB: pause until unsaved < 2MiB”');
  expect(why.reasons.map(({ note }) => note)).toContain('unsaved was 3.06 MiB when it fired');
});

test('the manual has every gauge, and its policies compile', () => {
  const manual = readFileSync('docs/policy.md', 'utf8');
  for (const name of Object.keys(GAUGES)) expect(manual).toContain(`| \`${name}\``);
  const examples = [...manual.matchAll(/```text\n([^]*?)```/g)];
  expect(examples.map(([, text]) => compilePolicy(text).faults)).toEqual([[], []]);
});
