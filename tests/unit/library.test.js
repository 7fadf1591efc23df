import fc from 'fast-check';
import { expect, test } from 'vitest';
import { supportsNode } from '../../scripts/lib/ensure.js';
import { InputError, link, series, show, simulate } from '../../src/index';
import { rounds } from './arbitraries';

test('null is as good as no options', async () => {
  const short = '#/lab?preset=throttle&duration=1s';
  expect((await simulate(short, null)).trace_hash).toBe((await simulate(short)).trace_hash);
  expect(await series(short, null)).toEqual(await series(short));
  expect(show(short, null)).toEqual(show(short));
  expect(link(short, null)).toBe(link(short));
  expect(link(short, { base: new URL('https://example.org/') })).toMatch(/^https:\/\/example.org\/#/);
});

test('whatever is passed wherever, the only error is an InputError', () => {
  const anything = fc.oneof(
    fc.anything({
      withBigInt: true,
      withMap: true,
      withDate: true,
      withNullPrototype: true,
      withSparseArray: true,
      maxDepth: 1,
    }),
    fc.constantFrom(Symbol('s'), () => 1, 1n, null, Object.create(null), Array(2), [Symbol('s')]),
  );
  const machine = { version: 1, devices: [{ name: 'disk' }], tasks: [] };
  const callsWith = (odd) => [
    [odd],
    ['throttle', odd],
    ...[odd, [odd], { seed: odd }, { title: odd }].map((set) => ['throttle', { set }]),
    ['throttle', { base: odd }],
    ...Object.keys(show(machine)).map((key) => [{ ...machine, [key]: odd }]),
    ...['name', 'type', 'rate'].map((key) => [{ ...machine, devices: [{ name: 'disk', [key]: odd }] }]),
    ...['at', 'type', 'name', 'value'].map((key) => [
      { ...machine, events: [{ at: 1, type: 'set', name: 'disk.rate', value: 1e6, [key]: odd }] },
    ]),
  ];
  fc.assert(
    fc.property(anything, (odd) => {
      for (const args of callsWith(odd)) {
        try {
          (args[1]?.base === undefined ? show : link)(...args);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }
    }),
    rounds(100),
  );
  expect(() => show('throttle', 'seed=2')).toThrow(/The options cannot be "seed=2"/);
});

test('the versions of Node that Vite fails on are refused', () => {
  const versions = ['18.20.0', '20.18.3', '20.19.0', '21.7.3', '22.0.0', '22.11.0', '22.12.0', '24.0.0'];
  expect(versions.filter(supportsNode)).toEqual(['20.19.0', '22.12.0', '24.0.0']);
});
