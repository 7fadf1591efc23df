/** Runs the commands that docs/bring-your-own.md and the readers' messages give, with folders in a kernel's place. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { readTrace } from '../../src/analysis/ftrace';
import { parseChange } from '../../src/scenario/changes';
import { writeSysctlConf } from '../../src/scenario/import';
import { scenarioOf } from '../../src/scenario/link';

const BLOCKS = [...readFileSync('docs/bring-your-own.md', 'utf8').matchAll(/```sh\n([^]*?)```/g)].map(
  ([, text]) => text,
);
const EXCERPT = readFileSync('tests/fixtures/trace-excerpt.txt');
const EVENTS = ['global_dirty_state', 'balance_dirty_pages', 'bdi_dirty_ratelimit'];
const TRACING = 'sys/kernel/tracing';

const root = mkdtempSync(join(tmpdir(), 'writeback-lab-'));
afterAll(() => rmSync(root, { recursive: true }));

const read = (path) => readFileSync(join(root, path), 'utf8');
const trace = (bytes) => readTrace('trace', new Blob([bytes]).stream());

function place(path, content) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content);
}

/** `set -m` gives each pipeline a process group, as an interactive shell does. */
function shell(commands) {
  const script = `set -em
    writeback-lab() { "$NODE" "$CLI" "$@"; }
    sysctl() { cat "$SAMPLES/sysctl-a-bytes.txt"; }
    ${commands.replace(/ \/(?=(?:etc|proc|sys|tmp)\/)/g, ` ${root}/`)}`;
  const env = {
    ...process.env,
    NODE: process.execPath,
    CLI: resolve('lib/cli.js'),
    SAMPLES: resolve('tests/fixtures/inputs'),
  };
  return execFileSync('bash', ['-c', script], { cwd: root, env, encoding: 'utf8', stdio: 'pipe' }).replaceAll(
    root,
    '',
  );
}

describe.runIf(process.platform === 'linux')('the commands work', () => {
  test('of the product', () => {
    place('etc/sysctl.conf', 'vm.dirty_ratio = 7\n');
    place('jobs.fio', '[log]\nrw=write\nsize=1m\n');
    const output = shell(BLOCKS.filter((block) => block.includes('writeback-lab')).join(''));
    expect(output).toMatch(/vm.dirty_ratio becomes 7[^]*USB[^]*log/);
  });

  test('that record a trace', async () => {
    for (const event of EVENTS) place(`${TRACING}/events/writeback/${event}/enable`, '0\n');
    place('tmp/events', EXCERPT);
    // Like the kernel's, this pipe never ends: the shell holds it open.
    const pipe = `${TRACING}/trace_pipe`;
    const recording = BLOCKS.find((block) => block.includes('trace_pipe')).replace(' 60 ', ' 2 ');
    shell(`mkfifo ${pipe}; exec 3<>${pipe}; head -c 4000 tmp/events >&3\n${recording}`);
    expect(await trace(readFileSync(join(root, 'tmp/trace.txt.gz')))).toEqual(
      await trace(EXCERPT.subarray(0, 4000)),
    );
    for (const event of EVENTS) expect(read(`${TRACING}/events/writeback/${event}/enable`)).toBe('1\n');
    expect(read(`${TRACING}/events/writeback/enable`)).toBe('0\n');
  });

  test.each([
    ['a-1 [000] 55000: global_dirty_state: dirty=1', 'trace_clock', 'local\n'],
    ['global_dirty_state: dirty=1', 'trace_options', 'context-info\n'],
    ['a-1 [000] 5.5: global_dirty_state: nr_dirty=0x1', 'trace_options', 'nofields\n'],
  ])('that mend the trace %j', async (line, file, content) => {
    const { message } = await trace(line).catch((error) => error);
    shell(/Run “(.*)”/.exec(message)[1]);
    expect(read(file)).toBe(content);
  });

  test('of the export, on the files that Linux 6.1 has', () => {
    const sets = ['disk.max_ratio=9', 'disk.min_ratio=2', 'disk.strictlimit=1'];
    const text = writeSysctlConf(scenarioOf({ base: 'throttle', changes: sets.map(parseChange) }));
    for (const file of ['min_ratio', 'max_ratio']) place(`sys/class/bdi/8:0/${file}`, '');
    const commands = text
      .match(/(?<=^# )echo .*/gm)
      .join('\n')
      .replaceAll('MAJOR:MINOR', '8:0');
    expect(shell(`${commands}\ngrep . /sys/class/bdi/8:0/*`)).toBe(
      '/sys/class/bdi/8:0/max_ratio:9\n/sys/class/bdi/8:0/min_ratio:2\n',
    );
  });
});
