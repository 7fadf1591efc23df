import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseChange } from '../../src/scenario/changes';
import { applyReading, readPasted, SURVEY_COMMAND, writeSysctlConf } from '../../src/scenario/import';
import { evaluate } from '../../src/scenario/import/arithmetic';
import { decodeText } from '../../src/scenario/text';
import { InputError } from '../../src/scenario/input-error';
import { LIMITS } from '../../src/scenario/limits';
import { scenarioOf } from '../../src/scenario/link';
import { PRESETS } from '../../src/scenario/presets';
import expected from '../fixtures/inputs/expected.json';

const decodePasted = (bytes) => decodeText(bytes, { keepMark: true });
const sample = (name) => decodePasted(readFileSync(new URL(`../fixtures/inputs/${name}`, import.meta.url)));
const scenario = (base, ...sets) => scenarioOf({ base, changes: sets.map(parseChange) });
const result = (...lines) => readPasted(lines.join('\n')).result;
const notes = (text, verdict) => readPasted(text).notes.filter((note) => note.verdict === verdict);
const applied = (base, text) => applyReading(base, readPasted(text));
const RATIO_5 = { 'vm.dirty_ratio': 5, 'vm.dirty_bytes': 0 };

describe('the samples', () => {
  const EXTRA = { 'meminfo.txt': { dirtyable_bytes: (2104332 + 27892244 + 32428516) * 1024 } };

  test.each(Object.entries(expected).filter(([, want]) => !want.error))('%s', (name, want) => {
    const got = readPasted(sample(name)).result;
    delete got.ignored_options;
    expect(got).toEqual({ ...want, ...EXTRA[name] });
    expect(notes(sample(name), 'refused')).toEqual([]);
  });

  test('line ends, blanks, a mark and UTF-16 change nothing', () => {
    const blanks = fc.constantFrom('', ' ', '\t', '  \u00a0');
    const encodings = {
      plain: (text) => Buffer.from(text),
      marked: (text) => Buffer.from(`\ufeff${text}`),
      little: (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
      big: (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    };
    const outcome = (text) => [readPasted(text).result, notes(text, 'refused').map(({ note }) => note)];
    fc.assert(
      fc.property(
        fc.constantFrom(...Object.keys(expected)),
        fc.constantFrom('\n', '\r\n', '\r', '\n\n', '\r\n \r\n'),
        fc.tuple(blanks, blanks, blanks),
        fc.constantFrom(...Object.values(encodings)),
        (name, end, [before, within, after], encode) => {
          const lines = sample(name).trim().split(/\r?\n/);
          const text = lines.map((line) => before + line.replaceAll(' ', ` ${within}`) + after).join(end);
          expect(outcome(decodePasted(encode(text)))).toEqual(outcome(sample(name)));
        },
      ),
      { numRuns: 500 },
    );
  });

  test('several pasted together are read as each would be', () => {
    const names = ['sysctl-a-ratios.txt', 'meminfo.txt', 'sysctl-duplicates.conf'];
    const [first, second, third] = names.map(sample);
    expect(result(first, second, third)).toEqual(
      Object.assign({}, ...names.map((name) => result(sample(name)))),
    );
    expect(notes(first + second + third, 'refused')).toEqual([]);
  });
});

test.each([
  ['vm.dirty_bytes = 64M', /unit suffix/],
  ['vm.dirty_bytes = 0', /two pages.*set vm.dirty_ratio/],
  ['vm.dirty_background_bytes = 0', /minimum of 1/],
  ['vm.dirty_ratio = 101', /maximum of 100/],
  ['vm.dirty_ratio = 10%', /percent sign/],
  ['vm.dirty_ratio = 1.5', /fraction/],
  ['vm.dirty_ratio = "10"', /quotes/],
  ['vm.dirty_ratio = 08', /octal/],
  ['vm.dirty_ratio =', /no value/],
  ['vm.dirty_ratio 10', /name = value/],
  ['vm.dirty_expire_centisecs = -1', /negative/],
  ['vm.dirty_bytes = $((8*1024))', /expands nothing/],
  ['vm.dirty_ration = 5', /no such setting. Did you mean vm.dirty_ratio/],
  ['echo $(cat x) > /proc/sys/vm/dirty_ratio', /cannot be worked out/],
  ['echo 5> /proc/sys/vm/dirty_ratio', /file descriptor/],
  ['sysctl -w vm.dirty_ratio = 5', /no spaces/],
  ['echo 101 > /sys/class/bdi/8:0/max_ratio', /maximum of 100/],
])('%s is refused, and the next line still counts', (line, cause) => {
  const reading = readPasted(`${line}\nvm.dirty_writeback_centisecs = 7`);
  expect(reading.notes.map(({ verdict }) => verdict)).toEqual(['refused', 'understood']);
  expect(reading.notes[0].note).toMatch(cause);
  expect(reading.result).toEqual({ 'vm.dirty_writeback_centisecs': 7 });
});

test.each([
  'vm.dirty_ratio = 0x5',
  'vm.dirty_ratio = 005 percent',
  'sudo /sbin/sysctl -q vm/dirty_ratio="5"',
  'R=$((2 + 3)); echo ${R} >/proc/sys/vm/dirty_ratio',
  'cd /proc/sys/vm && printf "%d\\n" 5 > dirty_ratio # lower',
  'sudo bash -c "echo $((10 / 2)) > /proc/sys/vm/dirty_ratio" 2>&1',
  'sudo tee /proc/sys/vm/dirty_ratio <<< 5 >/dev/null',
  'echo "vm.dirty_ratio = 5" | sudo tee -a /etc/sysctl.conf',
  'sysctl -w \\\n vm.dirty_ratio=5',
  'db:~ # sysctl --system\n* Applying /etc/sysctl.conf ...\nvm.dirty_ratio = 5',
  '# echo 5 > /proc/sys/vm/dirty_ratio\n# sync',
  '# echo 9 > /proc/sys/vm/dirty_background_ratio\nvm.dirty_ratio = 5',
  '#!/bin/sh\n# sysctl -w vm.dirty_background_ratio=9\nsysctl -w vm.dirty_ratio=5',
  '$ cat /etc/sysctl.conf\n# sysctl -w vm.dirty_background_ratio=9\nvm.dirty_ratio = 5',
  '/etc/sysctl.d/9.conf:vm.dirty_ratio=5\n/etc/sysctl.conf:#vm.dirty_ratio=6',
  '[vm]\ndirty_ratio=5',
])('%j writes a ratio of 5', (text) => {
  expect(result(text)).toEqual(RATIO_5);
});

test('a write that the host denied is not applied', () => {
  const text = '$ sudo echo 5 > /proc/sys/vm/dirty_ratio\nbash: /proc/sys/vm/dirty_ratio: Permission denied';
  expect(result(text)).toEqual({});
  expect(notes(text, 'warning')).toMatchObject([{ line: 1 }]);
});

test('a setting behind a byte order mark is read, with a warning', () => {
  const text = decodePasted(Buffer.from('\ufeffvm.dirty_ratio = 5'));
  expect(result(text)).toEqual(RATIO_5);
  expect(notes(text, 'warning')[0].note).toMatch(/byte order mark/);
});

describe('listings', () => {
  const state = expected['sysctl-a-bytes.txt'];
  const bare = Object.entries(state).map(([name, value]) => `${name} = ${value}`);
  const values = Object.values(state);

  test('the same six lines are state alone, and writes under a comment', () => {
    expect(result(...bare)).toEqual(state);
    expect(result('# mine', ...bare)['vm.dirty_background_bytes']).toBe(0);
  });

  test('cat and tail, wherever the locale puts dirtytime', () => {
    expect(result('$ cat /proc/sys/vm/dirty_*', ...values)).toEqual(state);
    expect(result('$ cat /proc/sys/vm/dirty*', ...values, 43200)).toEqual(state);
    expect(result('$ cat /proc/sys/vm/dirty*', ...values.toSpliced(5, 0, 43200))).toEqual(state);
    const tail = Object.entries(state).map(
      ([name, value]) => `==> /proc/sys/${name.replace('.', '/')} <==\n${value}\n`,
    );
    expect(result(...tail)).toEqual(state);
    expect(result('# cat /proc/sys/vm/dirty_{ratio,bytes}', 5, 0)).toEqual(RATIO_5);
  });

  test('values that cannot be paired with files are not guessed at', () => {
    const text = '$ cat /proc/sys/vm/dirty_*\n1\n2';
    expect(result(text)).toEqual({});
    expect(notes(text, 'warning')).toHaveLength(2);
  });

  test('a listing replaces the state, and a lone 0 does not make a limit of zero', () => {
    const base = scenario('throttle');
    expect(applied(base, bare.join('\n')).scenario.sysctls).toEqual(state);
    const lone = applied(base, '$ sysctl vm.dirty_ratio\nvm.dirty_ratio = 0');
    expect(lone.scenario).toEqual(base);
    expect(lone.remarks[0]).toMatch(/vm.dirty_bytes is not shown/);
  });

  test.runIf(process.platform === 'linux')('the survey command’s output is understood', () => {
    const output = execSync(SURVEY_COMMAND, { encoding: 'utf8' });
    const got = result(`$ ${SURVEY_COMMAND}`, output);
    expect(Object.keys(got)).toEqual(expect.arrayContaining(['MemTotal_bytes', 'dirtyable_bytes', 'cpus']));
    expect(got.cpus).toBeGreaterThanOrEqual(1);
    expect(Object.keys(result(output))).toEqual(Object.keys(got));
    expect(notes(`$ ${SURVEY_COMMAND}\n${output}`, 'warning')).toEqual([]);
  });
});

describe('applied to a scenario', () => {
  test('writes meet the scenario’s own state', () => {
    const base = scenario('throttle', 'vm.dirty_bytes=16MiB');
    expect(applied(base, 'vm.dirty_ratio=0').scenario).toEqual(base);
    expect(applied(base, 'vm.dirty_ratio=20').scenario.sysctls['vm.dirty_bytes']).toBe(0);
    expect(base.sysctls['vm.dirty_bytes']).toBe(2 ** 24);
  });

  test('bdi values, memory and CPUs', () => {
    const text = `/sys/class/bdi/7:0/max_ratio:100\n${sample('grep-proc-and-bdi.txt')}${sample('meminfo.txt')}$ nproc\n96`;
    const { scenario: got, remarks } = applied(scenario('throttle'), text);
    expect(got.devices[0]).toMatchObject({ max_ratio: 2, strictlimit: true });
    expect(got.machine).toMatchObject({ dirtyable: 62425092 * 1024, cpus: 64 });
    expect(remarks.join()).toMatch(/8:32.*1 other device.*CPU count is outside/);
  });

  test('another family’s settings switch the kernel', () => {
    const base = scenario('throttle', 'vm.dirty_ratio@5=10');
    const bsd = applied(base, `${sample('freebsd-sysctl.txt')}vfs.lodirtybuffers: 6580 -> 5000`);
    expect(bsd.scenario).toMatchObject({
      kernel: 'freebsd-2012',
      events: [],
      sysctls: { 'vfs.hidirtybuffers': 13160, 'vfs.lodirtybuffers': 5000, 'vfs.dirtybufthresh': 11844 },
    });
    expect(bsd.remarks.join()).toMatch(/freebsd-2012.*no counterpart.*vfs.hirunningspace/);
    expect(applied(base, sample('bdflush-2.4.txt')).scenario.sysctls).toEqual({
      'vm.bdflush.nfract': 35,
      'vm.bdflush.interval': 4,
      'vm.bdflush.age_buffer': 25,
      'vm.bdflush.nfract_sync': 70,
    });
    expect(applied(bsd.scenario, 'vm.dirty_ratio=5').scenario.kernel).toBe('linux-6.1');
  });
});

describe('sysctl.conf', () => {
  const pair = (name) =>
    fc.oneof(
      fc.integer({ min: 0, max: 100 }).map((ratio) => [`${name}_ratio=1`, `${name}_ratio=${ratio}`]),
      fc.constant([`${name}_ratio=1`, `${name}_ratio=0`]),
      fc.integer({ min: 8192, max: 2 ** 40 }).map((bytes) => [`${name}_bytes=${bytes}`]),
    );
  const state = fc
    .tuple(pair('vm.dirty'), pair('vm.dirty_background'), fc.nat(), fc.nat())
    .map(([limit, background, age, wake]) =>
      scenario(
        'throttle',
        ...limit,
        ...background,
        `vm.dirty_expire_centisecs=${age}`,
        `vm.dirty_writeback_centisecs=${wake}`,
      ),
    );
  const title = fc.array(fc.constantFrom('\n', '\r', '\u2028', '\\', '[x]', 'vm.dirty_ratio=3', '$ ', 'é'));

  test('brings any host to the scenario’s state, whatever the title', () => {
    fc.assert(
      fc.property(state, state, title, (wanted, host, pieces) => {
        const text = writeSysctlConf({ ...wanted, title: pieces.join('') });
        expect(text.split(/[\r\n\u2028]/).slice(1)).toEqual(writeSysctlConf(wanted).split('\n').slice(1));
        expect(notes(text, 'refused')).toEqual([]);
        expect(applied(host, text).scenario.sysctls).toEqual(wanted.sysctls);
      }),
    );
  });

  test('leaves every preset as it is', () => {
    for (const { scenario: preset } of PRESETS)
      expect(applied(preset, writeSysctlConf(preset)).scenario).toEqual(preset);
  });

  test.each([
    ['kernel=freebsd-2012', 'vfs.hidirtybuffers=3000', 'vfs.write_behind=0', 'fs.sync_interval=12'],
    ['kernel=linux-2.4.5', 'vm.bdflush.ndirty=500', 'vm.bdflush.interval=0.07', 'vm.bdflush.nfract=9'],
  ])('carries the settings of %s', (kernel, ...sets) => {
    const wanted = scenario('throttle', kernel, ...sets);
    expect(applied(scenario('throttle', kernel), writeSysctlConf(wanted)).scenario).toEqual(wanted);
  });

  test('a device’s shares are shell lines, which count once uncommented', () => {
    const [base, wanted] = [
      scenario('throttle'),
      scenario('throttle', 'disk.max_ratio=9', 'disk.min_ratio=2'),
    ];
    const text = writeSysctlConf(wanted);
    expect(applied(base, text).scenario).toEqual(base);
    expect(applied(base, text.replaceAll('# echo', 'echo')).scenario).toEqual(wanted);
  });
});

test.each([
  ['1 + 2 * 3', 7n],
  ['(1 + 2) * -3', -9n],
  ['1 << 4 + 1', 32n],
  ['2 ** 3 ** 2', 512n],
  ['10 - 3 - 010 / 0x3', 5n],
  ['1 / 0', undefined],
  ['9 ** 9 ** 9', undefined],
  ['(1', undefined],
  ['alert(1)', undefined],
])('$((%s))', (expression, value) => {
  expect(evaluate(expression)).toBe(value);
});

describe('any text', () => {
  const words = Object.keys(expected).flatMap((name) => sample(name).split(/(?<=[ =\n])/));
  const lines = Object.keys(expected).flatMap((name) => sample(name).split(/(?<=\n)/));
  const piece = fc.oneof(
    fc.constantFrom(...words),
    fc.constantFrom(...lines),
    fc.constantFrom(...'\n\n"\'`$(){}<>|&;#*\\[]', '__proto__', 'constructor'),
    fc.string({ unit: 'binary', maxLength: 4 }),
  );

  test('is read, and is applied or gets an InputError', () => {
    const base = scenario('throttle');
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
        const reading = readPasted(pieces.join(''));
        const numbers = reading.notes.map(({ line }) => line);
        expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
        try {
          applyReading(base, reading);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { numRuns: 2000 },
    );
  });

  test.each([
    ' ',
    '\r',
    'vm.dirty_ratio = 5\n',
    '[a]\nstonewall\n',
    `echo $((${'('.repeat(1900)}\n`,
    `cat ${'{a,b}'.repeat(300)} ${'dirty* '.repeat(50)}\n`,
    'a=$a$a$a$a\n',
    `${'a/'.repeat(990)}#\n`,
    'echo \\\n',
  ])('half a megabyte of a repeated piece is read to its end (%#)', (unit) => {
    expect(() => readPasted(unit.repeat(5e5 / unit.length))).not.toThrow();
  });

  test('past the limit is refused', () => {
    expect(() => readPasted('é'.repeat(LIMITS.textBytes / 2 + 1))).toThrow(/limit of 4,000,000 bytes/);
  });
});
