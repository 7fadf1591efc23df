import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { applyReading, fioScenario, readPasted } from '../../src/scenario/import';
import { readJobs } from '../../src/scenario/import/job-commands';
import { linesOf } from '../../src/scenario/import/lines';
import { metrics, MiB, scenario } from './lab';

const commandsIn = (texts) =>
  texts.map((text, index) => ({
    line: { number: 100 + index, text },
    words: text.replace(/ &$/, '').split(' '),
    background: text.endsWith('&'),
  }));
const read = (...texts) => ({ kind: 'fio', steps: [], ...readJobs([], commandsIn(texts)) });
const taskOf = (text) => fioScenario(read(text)).tasks[0];
const run = (text, ...sets) => metrics(fioScenario(read(text)), ...sets);
const notesOf = (text, verdict) =>
  read(text)
    .notes.filter((note) => note.verdict === verdict)
    .map(({ note }) => note)
    .join(' ');
const sample = (name) =>
  fioScenario(readPasted(readFileSync(new URL(`../fixtures/jobs/fio-${name}.fio`, import.meta.url), 'utf8')));

/** What fio 3.33 did on ext4: reads, writes and bytes written by its report, and by strace the syncs that followed a write. */
// prettier-ignore
const REAL_FIO = [
  ['--rw=write --size=1Mi --bs=1Ki', 0, 1024, 1048576, 0],
  ['--rw=write --size=1MiB --bs=4KiB', 0, 250, 1000000, 0],
  ['--rw=write --size=64k --kb_base=1000 --bs=4KiB', 0, 16, 65536, 0],
  ['--rw write --size 64k --bs 4k:8k', 0, 8, 65536, 0],
  ['-rw=write -size=64k --bsrange=8k-8k', 0, 8, 65536, 0],
  ['--rw=randwrite --size=1m', 0, 256, 1048576, 0],
  ['--rw=randwrite --size=70k --bs=8k --loops=3', 0, 24, 196608, 0],
  ['--rw=randwrite --filesize=1m --size=12k --loops=2', 0, 6, 24576, 0],
  ['--rw=randwrite --filesize=8k --size=32k', 0, 2, 8192, 0],
  ['--rw=write --filesize=8k --nrfiles=4', 0, 8, 32768, 0],
  ['--rw=write --filesize=8k --nrfiles=4 --size=64k', 0, 8, 32768, 0],
  ['--rw=write --size=64k --filesize=16k --io_size=128k', 0, 32, 131072, 0],
  ['--rw=write --size=64k --io_size=50%', 0, 8, 32768, 0],
  ['--rw=write --size=64k --number_ios=3 --loops=2', 0, 6, 24576, 0],
  ['--rw=write --size=16k --io_limit=4k --loops=3', 0, 3, 12288, 0],
  ['--rw=write --size=64k --loops=4 --fsync_on_close=1', 0, 64, 262144, 4],
  ['--rw=write --size=64k --loops=3 --end_fsync=1', 0, 48, 196608, 3],
  ['--rw=write --size=64k --io_size=192k --end_fsync=1', 0, 48, 196608, 3],
  ['--rw=randwrite --filesize=1m --size=16k --loops=3 --end_fsync=1', 0, 12, 49152, 1],
  ['--rw=write --size=64k --numjobs=3 --end_fsync=1 --unlink=1', 0, 48, 196608, 3],
  ['--rw=randread --size=64k --loops=2', 32, 0, 0, 0],
  ['--rw=randrw --size=64k --rwmixread=100', 16, 0, 0, 0],
  ['--rw=rw --size=64k --rwmixread=50 --rwmixwrite=100', 0, 16, 65536, 0],
  ['--rw=randwrite --size=256k --ioengine=libaio --iodepth=8 --direct=1 --end_fsync=1', 0, 64, 262144, 1],
];

test.each(REAL_FIO)('fio %s makes the calls that the real one does', (options, ...real) => {
  const got = run(`fio --name=j ${options}`);
  const counts = ['j.read_count', 'j.write_count', 'bytes_written', 'j.fsync_count'];
  expect(counts.map((name) => got[name] ?? 0)).toEqual(real);
});

describe('job files', () => {
  test('a random job writes each block once, unless it has norandommap', () => {
    expect(metrics(sample('random-map')).device_bytes_written).toBe(64 * MiB);
    const { device_bytes_written } = run('fio --name=j --rw=randwrite --size=8m --end_fsync=1 --norandommap');
    expect(device_bytes_written / (8 * MiB)).toBeCloseTo(1 - 1 / Math.E, 1);
  });

  test('filesize is the file, and size the amount', () => {
    expect(sample('filesize').tasks).toMatchObject([{ file_size: 1024 * MiB, size: 16 * MiB }]);
  });

  test('fsync_on_close syncs after every loop', () => {
    expect(metrics(sample('fsync-on-close'))['j.fsync_count']).toBe(4);
  });

  test('any section whose name begins with global holds defaults', () => {
    expect(sample('global-prefix').tasks).toMatchObject([{ name: 'j', block: MiB, size: 64 * MiB }]);
  });

  test('invalidate sends each pass of a writer to the device', () => {
    const job = sample('invalidate-writer');
    expect(metrics(job).device_bytes_written).toBeGreaterThan(1.5e9);
    expect(metrics(job, 'j.invalidate=0').device_bytes_written).toBeLessThan(2e8);
  });

  test.each(['linux-6.1', 'linux-2.4.8', 'freebsd-2012', 'write-through'])('a job mixes on %s', (kernel) => {
    const got = metrics(sample('mixed-a'), `kernel=${kernel}`);
    expect(got['oltp.read_count'] + got['oltp.write_count']).toBe(2560);
    expect(got.bytes_written / (8 * MiB)).toBeCloseTo(1, 0.7);
  });

  test('with a rate each way, a mixed job reaches both', () => {
    const got = run('fio --name=j --rw=rw --size=8m --rate_iops=300,100 --runtime=10 --time_based');
    expect(got['j.write_count']).toBe(1000);
    expect(got['j.read_count'] / 3000).toBeCloseTo(1, 0.7);
  });

  test('what a job unlinks never reaches the device', () => {
    const written = (option) =>
      run(`fio --name=j --rw=write --size=8m ${option}`, 'until=duration', 'duration=60s');
    expect(written('--unlink=0').device_bytes_written).toBe(8 * MiB);
    expect(written('--unlink=1').device_bytes_written).toBe(0);
  });

  test('iodepth needs an asynchronous engine, direct and a kernel that has both', () => {
    const deep = 'fio --name=j --rw=randwrite --size=1m --iodepth=16';
    expect(taskOf(`${deep} --ioengine=io_uring --direct=1`).io_depth).toBe(16);
    for (const [more, cause] of [
      ['--direct=1', /needs an ioengine/],
      ['--ioengine=libaio', /needs direct=1/],
      ['--ioengine=libaio --direct=1 --sync=1', /with sync/],
    ]) {
      expect(taskOf(`${deep} ${more}`).io_depth).toBe(1);
      expect(notesOf(`${deep} ${more}`, 'warning')).toMatch(cause);
    }
    const { remarks } = applyReading(scenario('richards-2000'), read(`${deep} --ioengine=libaio --direct=1`));
    expect(remarks.join()).toMatch(/freebsd-2000 has no asynchronous/);
  });

  test('varying block sizes become their mean', () => {
    expect(taskOf('fio --name=j --size=1m --bsrange=4k-12k').block).toBe(8192);
    expect(taskOf('fio --name=j --size=1m --bssplit=4k/50:8k/:16k/').block).toBe(8192);
  });

  test('jobs bring their own title', () => {
    const reading = read('fio --size=1m --name=a --name=b');
    expect(applyReading(scenario('usb-stick'), reading).scenario.title).toBe('My jobs: a, b');
  });
});

describe('fio commands', () => {
  test('options before the first name, and after a global one, are defaults', () => {
    const text =
      'fio --rw write --size=8k --output out.json --name a --name=global --size=16k --name=b --stonewall';
    expect(read(text).result).toMatchObject({
      jobs: [
        { name: 'a', rw: 'write', size_bytes: 8192 },
        { name: 'b', rw: 'write', size_bytes: 16384, waits_for: ['a'] },
      ],
      ignored_options: [],
    });
    expect(notesOf(text, 'warning')).toBe('');
  });

  test('an option may be cut short', () => {
    expect(taskOf('fio --name=j --size=1m --time_based --runt 2m').run_for).toBe(120);
  });

  test('commands follow one another, unless one is in the background, and share no defaults', () => {
    const { tasks } = fioScenario(
      read('fio --bs=8k --name=a --size=1m', 'dd of=x count=1 &', 'fio --name=b --size=1m'),
    );
    expect(tasks.map(({ phase, block }) => [phase, block])).toEqual([
      [0, 8192],
      [1, 512],
      [1, 4096],
    ]);
  });

  test('the command that runs a pasted file gives it defaults', () => {
    const { jobs, notes } = readJobs(linesOf('[a]\nsize=1m').lines, commandsIn(['fio --rw=write a.fio']));
    expect(jobs).toMatchObject([{ name: 'a', rw: 'write', size: MiB }]);
    expect(notes.every(({ verdict }) => verdict === 'understood')).toBe(true);
  });

  test('what is missing is named', () => {
    expect(notesOf('fio --minimal a.fio', 'warning')).toMatch(/"a.fio" are missing/);
    expect(notesOf('fio --rw=write --size=1m', 'warning')).toMatch(/needs a --name/);
    expect(notesOf('fio --name=j --size=lots', 'refused')).toMatch(/size: "lots"/);
  });
});

describe('dd commands', () => {
  test.each([
    [
      'bs=4M count=200 conv=fdatasync',
      { block: 4 * MiB, size: 800 * MiB, finish: 'fsync', sync_call: 'fdatasync' },
    ],
    ['count=8 conv=notrunc,fsync', { block: 512, size: 4096, finish: 'fsync', sync_call: 'fsync' }],
    ['bs=1MB count=2k', { block: 1e6, size: 2048e6, finish: 'exit' }],
    ['bs=1m count=1 status=progress', { block: MiB, size: MiB }],
    ['ibs=1k obs=4KiB count=2x3', { block: 4096, size: 6144 }],
    ['bs=1b obs=4k count=1K', { block: 512, size: 524_288 }],
    ['bs=10 count=1KiB', { size: 1024 }],
    ['bs=1M count=5M iflag=fullblock,count_bytes', { size: 5 * MiB }],
    ['count=1 oflag=direct oflag=dsync', { o_direct: true, o_sync: true }],
    ['count=1 conv=sync iflag=direct', { o_direct: false, o_sync: false, finish: 'exit' }],
    ['bs=1M', { size: 0 }],
    ['if=/dev/sda of=/dev/null bs=64K count=16 iflag=direct', { type: 'read', size: MiB, o_direct: true }],
  ])('dd %s', (operands, task) => {
    expect(taskOf(`dd if=/dev/zero of=/mnt/x ${operands}`)).toMatchObject({ type: 'write', ...task });
  });

  test.each([
    ['if=/dev/zero of=x', 'warning', /has no size/],
    ['if=a.iso of=/dev/sdb count=1', 'warning', /Reading "a.iso" is left out/],
    ['if=/dev/zero of=x count=1 conv=sparse', 'warning', /conv = "sparse" is not modelled/],
    ['if=/dev/zero of=/dev/null count=1', 'warning', /no job/],
    ['if=/dev/zero of=x count=0 seek=1G', 'warning', /no job/],
    ['of=x bs=1.5M', 'refused', /bs: "1.5M" is not a whole number/],
    ['of=x bs=0', 'refused', /bs: it must be at least 1/],
    ['of=x count=$N', 'refused', /depends on the host/],
    ['of=x size=1G', 'refused', /"size=1G" is not an operand/],
  ])('dd %s gets a note', (operands, verdict, cause) => {
    expect(notesOf(`dd ${operands}`, verdict)).toMatch(cause);
  });
});
