/** Each check of the desk and of `check` can fail, and says so on the right line. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { Checker, examine } from '../../src/analysis/documents/examine';
import { readSource } from '../../src/analysis/documents/source';
import { readLessonLink, writeLessonLink } from '../../src/analysis/lessons/link';
import { cli } from '../helpers';
import { engine } from './lab';

const [LESSON, ASSIGNMENT] = ['lesson', 'assignment'].map((kind) =>
  readFileSync(`content/starts/${kind}.yaml`, 'utf8'),
);
const checker = new Checker(engine);

function findingsIn(text) {
  const { data, tree, faults, place } = readSource(text);
  return [...faults, ...(tree ? examine(checker, data, 12).findings.map(place) : [])];
}

test.each([LESSON, ASSIGNMENT])('what a new file starts with passes (%#)', (text) =>
  expect(findingsIn(text)).toEqual([]),
);

test.each([
  ['a false claim', '@25s = 0', '@40s = 0', '@40s', /is not true: 40 KiB; needs 0 B/],
  ['two choices', 'all_durable_s <= 14s', 'all_durable_s <= 99s', 'choices:', /Choices 1 and 2 come about/],
  ['no choice', 'all_durable_s > 14s', 'all_durable_s > 99s', 'choices:', /None of the choices/],
  [
    'a choice on a result that is lacking',
    'all_durable_s > 14s',
    'lost_bytes > 0',
    'lost_bytes',
    /cannot be judged/,
  ],
  ['a task that is done at the start', '<= 12s', '<= 99s', 'goals:', /nothing to do/],
  ['a solution that fails', 'centisecs: 3s', 'centisecs: 20s', 'Safe within', /The solution misses/],
  [
    'a solution out of reach',
    'controls: [vm.dirty_expire_centisecs]',
    'controls: [seed]',
    'solution:',
    /not among the step’s controls/,
  ],
  ['a misspelt result', '{all_durable_s}.', '{all_durabel_s}.', 'explain:', /Did you mean all_durable_s/],
  ['a figure without a value', '{all_durable_s}.', '{lost_bytes}.', 'explain:', /has no value/],
  ['a number without its unit', '<= 12s', '<= 12', 'Safe within', /Give numbers their units/],
  ['a key moment after the end', 'to: all_durable_s', 'to: 99s', 'watch:', /after the run’s end/],
  ['a prediction with nothing to watch', /^ {4}watch:.*\n/m, '', 'predict:', /needs something to watch/],
  ['a wrong setting', 'dd.start:', 'dd.stort:', 'stort', /Did you mean dd.start/],
  ['a wrong value', 'dd.size: 40KiB', 'dd.size: much', 'much', /cannot be "much"/],
  ['a wrong machine', 'throttle', 'throtle', 'throtle', /Did you mean throttle/],
  ['a wrong key', 'claims:', 'clams:', 'clams', /no key "clams"/],
  ['a wrong term', '(#flusher)', '(#flushr)', 'flushr', /Did you mean flusher/],
  ['HTML', 'Let data', 'Let <b>data', '<b>', /cannot have HTML/],
  ['a link to a script', '(#flusher)', '(javascript:void)', 'javascript', /shown as it stands/],
  [
    'a run that is cut short',
    'duration: 45s',
    'dd.count: 99\n      disk.capacity: 2MiB',
    'set:',
    /The run stopped/,
  ],
  ['a larger budget', 'duration: 45s', 'event_budget: 2000000000', 'event_budget', /50,000,000 at most/],
  ['bad YAML', 'hint: Let data', 'hint: Let: data', 'hint:', /not valid YAML.*in quotes/],
  ['a space from a word processor', 'machine: ', 'machine:\u00a0', 'throttle', /no-break space/],
  ['a key twice', 'machine: throttle', 'machine: throttle\ntitle: Again', 'Again', /there twice/],
])('%s is found on its line', (_, before, after, onLine, problem) => {
  const text = LESSON.replace(before, after);
  const line = text.split('\n').findIndex((one) => one.includes(onLine)) + 1;
  expect(findingsIn(text)).toEqual([
    expect.objectContaining({ line, problem: expect.stringMatching(problem) }),
  ]);
});

test('an unknown kind of part is named, with those that there are', () => {
  expect(findingsIn(ASSIGNMENT.replace('kind: number', 'kind: essay'))[0].problem).toMatch(
    /^kind cannot be "essay"\. It takes choice, number, /,
  );
});

test('the sample says how many variants cannot be solved, and names one', () => {
  const [finding] = findingsIn(ASSIGNMENT.replace('until: durable', 'duration: 25s'));
  expect(finding.problem).toMatch(/has no value.* \d+ of 12 variants, such as sample-\d+ \(size .*, expire /);
});

test('past a limit comes a refusal that names it', () => {
  const laughs = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
  const step = LESSON.slice(LESSON.indexOf('  - id:'));
  for (const [text, limit] of [
    [`${LESSON}#${'x'.repeat(100_000)}`, /100,000 characters/],
    [['a0: &a0 ha', ...laughs].join('\n'), /aliases written out/],
    [`a: ${'['.repeat(20_000)}`, /YAML|nested/],
    [LESSON + step.repeat(20), /20 steps/],
    [LESSON.replace('Let data', 'x'.repeat(4001)), /4,000 characters/],
  ])
    expect(findingsIn(text)[0].problem).toMatch(limit);
});

test('a lesson’s link holds all of it, and one that is cut short or changed is refused', () => {
  const query = writeLessonLink(readSource(LESSON).data).split('?')[1];
  const open = (text) => readLessonLink(new URLSearchParams(text));
  expect(open(query)).toMatchObject({
    title: 'My lesson',
    steps: [{ claims: ['disk.written_bytes@25s = 0'] }],
  });
  for (let length = 0; length < query.length; length += 7)
    expect(() => open(query.slice(0, length))).toThrow(/damaged/);
  expect(() => open(query.replace('v=1', 'v=2'))).toThrow(/newer Writeback Lab/);
});

describe('writeback-lab check', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'check-'));
  afterAll(() => rmSync(cwd, { recursive: true }));
  const files = {
    'lesson.yaml': Buffer.from(`\ufeff${LESSON.replaceAll('\n', '\r\n')}`, 'utf16le'),
    'homework.yaml': ASSIGNMENT,
    'false.yaml': LESSON.replace('@25s', '@40s').replaceAll('\n', '\r'),
    'advice.yaml': LESSON.replace('Let data', 'Let <b>data'),
    'notes.txt': 'Buy chalk.',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const check = (...args) => cli(['check', ...args], { cwd });

  test('passes sound files, however they were saved, and lets advice pass', () => {
    const { status, stdout } = check('lesson.yaml', 'homework.yaml', 'advice.yaml', '--variants', '12');
    expect(stdout).toContain('lesson.yaml: the lesson passes: 0 errors, 0 warnings.');
    expect(stdout).toMatch(/homework.yaml: the assignment passes.* 12 variants tried/);
    expect(stdout).toMatch(/^advice.yaml:\d+: warning: /m);
    expect(status).toBe(0);
  });

  test('fails a false claim, and with --strict a warning too', () => {
    const { status, stdout } = check('false.yaml', 'advice.yaml', '--strict', '--json');
    expect(JSON.parse(stdout)).toMatchObject([
      {
        file: 'false.yaml',
        kind: 'lesson',
        ok: false,
        findings: [{ path: ['steps', 0, 'claims', 0], severity: 'error' }],
      },
      { ok: false, findings: [{ severity: 'warning' }] },
    ]);
    expect(status).toBe(1);
  });

  test('refuses what is neither, before it prints anything', () => {
    expect(check('lesson.yaml', 'notes.txt')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/notes.txt.* is neither/),
    });
  });
});
