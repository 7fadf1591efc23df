import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import expected from '../fixtures/inputs/expected.json';
import { cli, cliJson } from '../helpers';

const path = (name) => fileURLToPath(new URL(`../fixtures/inputs/${name}`, import.meta.url));
const CAUSES = {
  'bad-unit-suffix.conf': /unit suffix/,
  'bad-below-two-pages.txt': /two pages \(8192 bytes\)/,
  'bad-misspelt-name.conf': /no such setting/,
};

test.each(Object.entries(expected))('settings %s', (name, want) => {
  const { status, stdout, stderr } = cli(['settings', path(name), '--json']);
  if (want.error) {
    expect([status, stdout, stderr.trim().split('\n').length]).toEqual([2, '', 1]);
    expect(stderr).toContain(want.error.split(':')[0]);
    expect(stderr).toMatch(CAUSES[name]);
  } else {
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject(want);
  }
});

test('settings reports on standard input, line by line', () => {
  const { stdout } = cli(['settings', '-'], { input: 'vm.swappiness=1\nvm.dirty_bytes=1048576\n' });
  expect(stdout).toMatch(/1 {2}ignored .*\n2 {2}understood .*\n.*1 MiB.*zeroes vm.dirty_ratio/);
});

test('with --json, warnings go to standard error', () => {
  const { stderr } = cli(['settings', path('ratio-zero-after-bytes.conf'), '--json']);
  expect(stderr).toMatch(/^warning: line 5: .*threshold is zero/);
});

test.each(['', 'hello there', '[1, 2]'])('%j holds no settings', (input) => {
  expect(cli(['settings', '-'], { input })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('no settings'),
  });
});

test('--settings comes before --set, and keeps a link readable', () => {
  const args = ['throttle', '--set', 'vm.dirty_ratio=7', '--settings', path('bom-crlf.conf')];
  const shown = cliJson('show', ...args);
  expect(shown.sysctls).toMatchObject({
    'vm.dirty_ratio': 7,
    'vm.dirty_bytes': 0,
    'vm.dirty_expire_centisecs': 1000,
  });
  const link = cli(['link', ...args]).stdout.trim();
  expect(link).toContain('preset=throttle');
  expect(cliJson('show', link)).toEqual(shown);
});

test('a refused line stops a run', () => {
  expect(cli(['run', 'throttle', '--settings', path('bad-unit-suffix.conf')])).toMatchObject({
    status: 2,
    stdout: '',
  });
});

test('a fio file is a scenario, and what it leaves out goes to standard error', () => {
  const { stdout, stderr } = cli(['run', path('commit-log.fio'), '--json']);
  expect(JSON.parse(stdout).metrics.bytes_written).toBe(18 * 2 ** 20);
  expect(stderr).toMatch(/left out: ioengine/);
});
