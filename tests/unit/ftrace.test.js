import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readTrace } from '../../src/analysis/ftrace';
import { InputError } from '../../src/scenario/input-error';

const EXCERPT = readFileSync(new URL('../fixtures/trace-excerpt.txt', import.meta.url), 'utf8');

function read(content, chunk = 5000, onProgress = undefined) {
  const bytes = Buffer.from(content);
  let at = 0;
  const pull = (stream) =>
    at < bytes.length ? stream.enqueue(bytes.subarray(at, (at += chunk))) : stream.close();
  return readTrace('trace', new ReadableStream({ pull }), onProgress);
}

const numbers = (form) => [...EXCERPT.matchAll(form)].map((match) => match.slice(1).map(Number));
const state = (t, dirty, more = '') =>
  `dd-1 [000] ${t.toFixed(6)}: global_dirty_state: dirty=${dirty} writeback=2 ${more}bg_thresh=5 thresh=9 limit=10 dirtied=1 written=0\n`;

test('the curves hold the excerpt’s values, in bytes and from its first event', async () => {
  const trace = await read(EXCERPT);
  const stamps = numbers(/ (\d+\.\d{6}):/g).flat();
  const pauses = numbers(/ pause=([1-9]\d*)/g).flat();
  expect(pauses.length).toBeGreaterThan(5);
  expect(trace).toMatchObject({ lines: stamps.length, skipped: 0, pauseCount: pauses.length });
  expect(trace.durationS).toBeCloseTo(stamps.at(-1) - stamps[0], 6);
  expect(trace.level.t[0]).toBe(0);
  expect(trace.level.value).toEqual(numbers(/ dirty=(\d+) writeback=(\d+)/g).map(([a, b]) => (a + b) * 4096));
  expect(trace.limit.value).toEqual(numbers(/ limit=(\d+) dirtied/g).map(([pages]) => pages * 4096));
  expect(trace.rateLimit.value).toEqual(numbers(/task_ratelimit=(\d+) dirtied/g).map(([kib]) => kib * 1024));
  expect(trace.pauses.value).toEqual(pauses);
});

test.each([
  ['gzip', (text) => gzipSync(text)],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['flags', (text) => text.replaceAll('[000] ', '[000] d..1.')],
  ['perf’s columns', (text) => text.replace(/: (?=\w+: )/g, ':          1 writeback:')],
  ['a TGID', (text) => text.replaceAll('[000]', '(     98) [000] ....')],
  ['odd task names', (text) => text.replaceAll('w0-98', '#my 1.5: a-b-98')],
  ['trace-cmd’s columns', (text) => text.replace(/(_state|_pages|_ratelimit): /g, '$1:    ')],
  ['Linux 3.2’s fields', (text) => text.replace(/ period=.*/g, '').replaceAll(' bg_', ' unstable=0 bg_')],
])('the same with %s, however it is cut into chunks', async (_, change) => {
  const plain = await read(EXCERPT);
  for (const chunk of [1, 777]) expect(await read(change(EXCERPT), chunk)).toEqual(plain);
});

test('the hard limit is the larger of thresh and limit', async () => {
  const { limit } = await read(state(1, 3) + state(2, 3).replace('thresh=9', 'thresh=2000'));
  expect(limit.value).toEqual([10 * 4096, 2000 * 4096]);
});

test('the latency layout’s microseconds are read', async () => {
  const at = (time) => state(0, 3).replace('[000] 0.000000', `1d..1. ${time}`);
  expect((await read(at('10us+') + at('500010us ') + at('2000010us$'))).level.t).toEqual([0, 0.5, 2]);
});

test('unstable pages count, and other or broken lines are skipped', async () => {
  const text = `cpus=1\n${state(1, 3, 'unstable=4 ')}a-1 [000] 1.5: sched_switch: x\n${state(2, 9).slice(0, -24)}`;
  expect(await read(text)).toMatchObject({ lines: 4, skipped: 3, level: { t: [0], value: [9 * 4096] } });
});

test('balance_dirty_pages alone gives the level', async () => {
  const { level } = await read(EXCERPT.replace(/.*global_dirty_state.*\n/g, ''));
  expect(level.value).toEqual(numbers(/ dirty=(\d+) bdi_/g).map(([pages]) => pages * 4096));
});

test('a long trace is thinned, and keeps its spikes', async () => {
  const spikes = { 12_345: 9000, 54_321: 0 };
  const text = Array.from({ length: 60_000 }, (_, i) => state(i / 100, spikes[i] ?? 100 + (i % 7))).join('');
  let progress = 0;
  const { level } = await read(text, 65_536, (bytes) => (progress = bytes));
  expect(progress).toBe(text.length);
  expect(level.t.length).toBeLessThanOrEqual(4000);
  expect(level.t).toEqual(level.t.toSorted((a, b) => a - b));
  expect(level.t[level.value.indexOf(9002 * 4096)]).toBe(123.45);
  expect(level.t[level.value.indexOf(2 * 4096)]).toBe(543.21);
});

const flipped = (bytes, at) => bytes.map((byte, index) => (index === at ? byte ^ 1 : byte));
const packed = gzipSync(EXCERPT);

test.each([
  ['a clock of ticks', state(1, 3).replace('1.000000', '5500010012345'), /clock counts ticks, as x86-tsc/],
  ['a layout with no time', state(1, 3).replace(/^.*?: /, ''), /layout has no time/],
  ['the fields layout', state(1, 3).replace(/dirty=.*/, 'nr_dirty=0x3 (3)'), /nofields/],
  ['perf’s own file', 'PERFILE2 and so on', /perf script/],
  ['an empty file', '', /has no global_dirty_state/],
  ['other text', 'hello\n', /has no global_dirty_state/],
  ['a cut gzip', packed.subarray(0, 900), /damaged or cut short/],
  ['a wrong checksum', flipped(packed, packed.length - 6), /damaged or cut short/],
  ['trace.dat', '\x17\x08Dtracing6\0', /trace-cmd report/],
])('%s gets an InputError', async (_, content, message) => {
  const error = await read(content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test.each([
  ['plain', Buffer.alloc(2 ** 20, 'x'), /limit of 100 MiB/],
  ['stored in gzip', gzipSync(Buffer.alloc(2 ** 20, 'x'), { level: 0 }), /limit of 100 MiB/],
  ['packed tightly', gzipSync(Buffer.alloc(2 ** 24, 'x')), /limit of 100 times its size/],
])('an endless stream, %s, is refused and let go', async (_, chunk, message) => {
  let cancelled = false;
  const stream = new ReadableStream({ pull: (it) => it.enqueue(chunk), cancel: () => (cancelled = true) });
  await expect(readTrace('trace', stream)).rejects.toThrow(message);
  expect(cancelled).toBe(true);
});
