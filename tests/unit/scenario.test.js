import Ajv from 'ajv';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import schema from '../../public/scenario.schema.json';
import { InputError } from '../../src/scenario/input-error';
import { parseJson } from '../../src/scenario/json';
import { decodeText } from '../../src/scenario/text';
import { PRESETS } from '../../src/scenario/presets';
import { readScenario } from '../../src/scenario/read';
import { parseQuantity, writeQuantity } from '../../src/scenario/units';
import { MiB, scenario } from './lab';

const minimal = { version: 1, devices: [{ name: 'disk' }], tasks: [{ name: 'dd' }] };

describe('units', () => {
  test.each([
    ['bytes', '16MiB', 16 * MiB],
    ['bytes', ' 16 m ', 16 * MiB],
    ['bytes', '16MB', 16e6],
    ['bytes', '1.5KiB', 1536],
    ['rate', '2MiB/s', 2 * MiB],
    ['seconds', '250ms', 0.25],
    ['seconds', '2min', 120],
    ['centisecs', '30s', 3000],
    ['centisecs', '30', 30],
    ['percent', '10%', 10],
    ['bytes', '2MiB/s', undefined],
    ['count', '3s', undefined],
    ['bytes', '0x10', undefined],
    ['seconds', '', undefined],
  ])('%s: "%s" is %s', (unit, text, value) => expect(parseQuantity(unit, text)).toBe(value));

  test('what is written reads back exactly', () => {
    fc.assert(
      fc.property(
        fc.constantFrom('bytes', 'rate', 'seconds'),
        fc.integer({ min: 0, max: 2 ** 20 }),
        fc.constantFrom(1, 1000, 1024, 2 ** 26),
        (unit, count, factor) => {
          const value = unit === 'seconds' ? (count * factor) / 1e9 : count * factor;
          expect(parseQuantity(unit, writeQuantity(unit, value))).toBe(value);
        },
      ),
    );
  });
});

describe('changes', () => {
  const sysctls = (...sets) => scenario('throttle', ...sets).sysctls;

  test('a ratio and its bytes zero each other, from left to right', () => {
    expect(sysctls('vm.dirty_bytes=16MiB')).toMatchObject({
      'vm.dirty_bytes': 16 * MiB,
      'vm.dirty_ratio': 0,
    });
    expect(sysctls('vm.dirty_bytes=16MiB', 'vm.dirty_ratio=5')).toMatchObject({
      'vm.dirty_bytes': 0,
      'vm.dirty_ratio': 5,
    });
  });

  test('an unchanged dirty_ratio has no effect, and an unchanged background ratio has', () => {
    expect(sysctls('vm.dirty_bytes=16MiB', 'vm.dirty_ratio=0')['vm.dirty_bytes']).toBe(16 * MiB);
    expect(
      sysctls('vm.dirty_background_bytes=1MiB', 'vm.dirty_background_ratio=0')['vm.dirty_background_bytes'],
    ).toBe(0);
  });

  test('limits between settings are checked only at the end', () => {
    expect(
      scenario('throttle', 'disk.max_ratio=5', 'disk.min_ratio=10', 'disk.max_ratio=20').devices[0].min_ratio,
    ).toBe(10);
  });

  test.each([
    [['vm.dirty_ratio=101'], /vm\.dirty_ratio cannot be "101".*0 to 100/],
    [['vm.dirty_ratio=2.5'], /whole/],
    [['vm.dirty_bytes=0'], /8 KiB.*set vm\.dirty_ratio/],
    [['vm.dirty_bytes=4096'], /"4096".*from 8 KiB/],
    [['vm.dirty_raito=5'], /Did you mean vm\.dirty_ratio/],
    [['dirty_ratio=5'], /Did you mean vm\.dirty_ratio/],
    [['__proto__=1'], /no setting "__proto__"/],
    [['kernel=bsd', 'kernel=linux-6.1'], /"bsd".*linux-6\.1/],
    [['vm.dirty_ratio=5', 'kernel=write-through'], /no meaning under the kernel write-through/],
    [['disk.rpm=7200'], /no meaning for a device of type fixed/],
    [
      ['disk.min_ratio=30', 'disk.max_ratio=20'],
      /disk\.min_ratio \(30\) cannot be above disk\.max_ratio \(20\)/,
    ],
    [['disk.min_ratio=30', 'disk.max_ratio@5=20'], /at 5 s/],
    [['dd.count=4097'], /0 to 4096/],
    [['machine.cpus@3=2'], /cannot change while the machine runs/],
    [['power_cut=500s'], /after the end/],
    [['seed'], /NAME=VALUE/],
  ])('%j is refused with the reason', (sets, message) =>
    expect(() => scenario('throttle', ...sets)).toThrow(message),
  );
});

describe('scenario files', () => {
  test.each(PRESETS.map((preset) => [preset.name, preset.scenario]))(
    '%s reads back whole, and fits the published schema',
    (_, whole) => {
      expect(readScenario(JSON.parse(JSON.stringify(whole)))).toEqual(whole);
      expect(new Ajv({ strict: false }).validate(schema, whole)).toBe(true);
    },
  );

  test('the schema refuses an unknown key', () => {
    expect(new Ajv({ strict: false }).validate(schema, { ...minimal, machine: { cpu: 1 } })).toBe(false);
  });

  test('a limit given in bytes turns the ratio off', () => {
    expect(
      readScenario({ ...minimal, sysctls: { 'vm.dirty_bytes': '1GiB' } }).sysctls['vm.dirty_ratio'],
    ).toBe(0);
  });

  test.each([
    [{ version: 2 }, /newer Writeback Lab/],
    [{ version: undefined }, /needs "version": 1/],
    [{ devices: [] }, /devices cannot be a list/],
    [{ tasks: [{}] }, /tasks\[0\]\.name is missing/],
    [{ tasks: [{ name: 'disk' }] }, /Two devices, groups or tasks are named "disk"/],
    [{ tasks: [{ name: 'a.b' }] }, /cannot name a device, group or task/],
    [{ tasks: [{ name: 'dd', device: 'ssd' }] }, /dd\.device cannot be "ssd".*disk/],
    [{ tasks: [{ name: 'idle', type: 'think' }] }, /nothing to do/],
    [{ sysctl: {} }, /Did you mean sysctls/],
    [{ sysctls: { 'vm.dirty_bytes': 1e6, 'vm.dirty_ratio': 5 } }, /cannot both be set/],
    [{ devices: Array.from({ length: 33 }, (_, index) => ({ name: `d${index}` })) }, /limit is 32 devices/],
    [{ events: [{ at: 1, type: 'reboot' }] }, /events\[0\]\.type/],
  ])('%j is refused with the reason', (patch, message) =>
    expect(() => readScenario({ ...minimal, ...patch })).toThrow(message),
  );

  test('any JSON in any place gives a scenario or an InputError', () => {
    const places = ['title', 'kernel', 'machine', 'sysctls', 'devices', 'tasks', 'events', 'duration'];
    fc.assert(
      fc.property(fc.constantFrom(...places), fc.jsonValue(), (place, value) => {
        try {
          expect(readScenario({ ...minimal, [place]: value }).version).toBe(1);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { numRuns: 1000 },
    );
  });

  test('a byte-order mark, CRLF and UTF-16 change nothing', () => {
    const data = { ...minimal, title: 'Café' };
    const text = JSON.stringify(data, null, 2).replaceAll('\n', '\r\n');
    const marked = `\ufeff${text}`;
    for (const bytes of [
      Buffer.from(marked),
      Buffer.from(marked, 'utf16le'),
      Buffer.from(marked, 'utf16le').swap16(),
    ]) {
      expect(parseJson(decodeText(bytes), 'It')).toEqual(data);
    }
    expect(decodeText(Buffer.from(text, 'latin1'))).toBe(text);
  });
});
