import { expect, test } from 'vitest';
import { crash, InputError, straceCommand } from '../../src/index';
import { EXAMPLES } from '../../src/scenario/crash/examples';
import { cli } from '../helpers';

const example = (name) => EXAMPLES.find((one) => one.name === name).text;
const run = (input, ...args) => cli(['crash', '-', ...args], { input });

test('--json prints what the library returns, and the exit code is 1 if the program is not safe', async () => {
  const { status, stdout } = run(
    example('rename'),
    '--json',
    '--set',
    'fs.auto_da_alloc=0',
    '--mend',
    '--modes',
  );
  const result = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(result).toEqual(
    await crash(example('rename'), { set: { 'fs.auto_da_alloc': false }, mend: true, modes: true }),
  );
  expect(result).toMatchObject({
    timeline: [
      { from_s: 0, calls_returned: 0, files: { config: 'AAA' } },
      { calls_returned: 3, files: { config: '' } },
      { calls_returned: 3, files: { config: 'BBB' } },
    ],
    also_when_reordered: [],
    also_when_torn: [],
    repair_in_order: false,
    repair_when_reordered: false,
    hazards: { config: ['empty'] },
    broken: [{ line: 5, busy: 'off', drive: 'in-order', files: { config: '' } }],
    mend: { outcome: 'mended', added: [{ file: 'tmp', after_line: 2 }] },
  });
});

test('the report of a safe program says what it is a verdict on', () => {
  const { status, stdout } = run(example('rename-fsync-both'));
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Safe: [^]*\n {2}barrier=0 +can leave [^]*verdict on a model/);
});

test('the report of a trace shows the program made from it, and its mending', () => {
  const { status, stdout } = cli(['crash', 'tests/fixtures/straces/sed-in-place.txt', '--mend']);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^Not safe.*config full of zeros[^]*rename sedETnKpq config[^]*Add fsync sedETnKpq/);
});

test('a trace with nothing that can be followed is not called simply safe', () => {
  const trace = 'open("db", O_RDWR) = 3\nmmap(NULL, 4096, PROT_WRITE, MAP_SHARED, 3, 0) = 0x7f00\n';
  expect(run(trace).stdout).toMatch(
    /^Safe in what could be followed[^]*line 2: db is mapped for writing with mmap/,
  );
});

test.each([
  ['write f "A"\nfsnyc f', [], /Line 2, column 1: .*Did you mean fsync/],
  ['', [], /has no calls/],
  ['sync', ['--set', 'fs.data=fast'], /fs\.data.*ordered/],
  ['sync', ['--set', 'fs.type=flat'], /fs\.type/],
  ['sync', ['--set', 'power_cut=1s'], /power_cut cannot be set/],
  ['sleep 5\nsync', ['--set', 'duration=1s'], /still at line 1 when the run ends/],
])('%j with %j is bad input', (input, args, message) => {
  const { status, stdout, stderr } = run(input, ...args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
});

test('the library refuses what is not a program or an option', async () => {
  await expect(crash(undefined)).rejects.toThrow(InputError);
  await expect(crash('sync', { mended: true })).rejects.toThrow(/no option "mended"/);
});

test('the help has the command that makes a trace', () =>
  expect(cli(['crash', '--help']).stdout).toContain(straceCommand()));
