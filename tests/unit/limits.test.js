/** Past a limit, the refusal names it. Input of an awkward shape within the limits is simply read. */
import { deflateRawSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readTrace } from '../../src/analysis/ftrace';
import { readHandIns } from '../../src/analysis/marking/hand-ins';
import { applyReading, plainMachine, readPasted } from '../../src/scenario/import';
import { InputError } from '../../src/scenario/input-error';
import { parseJson } from '../../src/scenario/json';
import { LIMITS } from '../../src/scenario/limits';
import { checkLink, parseLink } from '../../src/scenario/link';
import { readScenario } from '../../src/scenario/read';
import { readScript } from '../../src/scenario/script';

const link = (query) => checkLink(parseLink(`#/lab?v=1&${query}`));
const changed = (query) => link(`preset=throttle&${query}`);
const packed = (text) => link(`s=${deflateRawSync(text).toString('base64url')}`);
const file = (more) => `{"version": 1, "devices": [{"name": "disk"}], "tasks": [], ${more}}`;
const read = (more) => readScenario(parseJson(file(more), 'The file'));
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const list = (count, item) => Array.from({ length: count }, (_, index) => item(index)).join();
const fio = (text) => applyReading(plainMachine(), readPasted(text));
const trace = (bytes) => readTrace('trace', new Blob([bytes]).stream());

test.each([
  ['a small link that inflates hugely', () => packed(Buffer.alloc(2 ** 23, ' ')), /limit of 4,000,000 bytes/],
  ['a long link', () => changed(`title=${'x'.repeat(4e6)}`), /limit is 4,000,000 characters/],
  ['a link with many settings', () => changed('seed=1&'.repeat(5000)), /limit is 5,000 settings/],
  ['many timed events', () => changed('disk.iops@1=9&'.repeat(1001)), /limit is 1,000 timed events/],
  ['a long title', () => changed(`title=${'x'.repeat(201)}`), /limit is 200 characters/],
  ['deep nesting in a file', () => read(`"kernel": ${nested(1e5)}`), /limit is 16 levels/],
  ['deep nesting in a link', () => packed(file(`"machine": {"cpus": ${nested(1e5)}}`)), /limit is 16 levels/],
  ['a billion copies', () => changed('dd.count=1e9'), /from 0 to 4096/],
  ['a billion fio jobs', () => fio('[a]\nrw=write\nsize=1m\nnumjobs=1000000000'), /4,?096/],
  ['many tasks', () => read(`"tasks": [${list(1e5, (n) => `{"name": "t${n}"}`)}]`), /limit is 4,096 tasks/],
  [
    'many copies in all',
    () => read('"tasks": [{"name": "a", "count": 4096}, {"name": "b"}]'),
    /limit is 4096/,
  ],
  ['many files', () => changed('dd.count=4096&dd.files=65536'), /limit is 1,000,000 files/],
  ['many devices', () => changed('dd.count=33&dd.own_device=1'), /limit is 32/],
  ['a long script', () => readScript('sync,'.repeat(1e5)), /from 1 to 10,000/],
  ['a long call', () => readScript(`write ${' '.repeat(200)}1`), /limit of 200 characters/],
  ['a script with many files', () => readScript(list(257, (n) => `fsync f${n}`)), /limit of 256 files/],
  ['a long paste', () => readPasted('\n'.repeat(4e6 + 1)), /limit of 4,000,000 bytes/],
  [
    'a long table',
    () => readHandIns('https://example.org/#/lab?v=1\n'.repeat(10_001), 'It'),
    /limit is 10,000 rows/,
  ],
  ['a wide table', () => readHandIns('a,'.repeat(1001), 'It'), /limit is 1,000 columns/],
  [
    'a gzip bomb',
    () => trace(Buffer.concat(Array(99).fill(gzipSync(Buffer.alloc(2 ** 22))))),
    /limit of 100 times/,
  ],
])('%s is refused', async (_, action, message) => {
  const error = await (async () => action())().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test('a trace that inflates past its limit is refused', async () => {
  const limit = vi.spyOn(LIMITS, 'inflatedTraceBytes', 'get').mockReturnValue(2 ** 20);
  onTestFinished(() => limit.mockRestore());
  await expect(trace(gzipSync(Buffer.alloc(2 ** 21), { level: 0 }))).rejects.toThrow(
    /inflates past the limit of 1 MiB/,
  );
});

test('the most tasks with the most changes of type are opened', () => {
  const word = deflateRawSync(file(`"tasks": [${list(4096, (n) => `{"name": "t${n}"}`)}]`)).toString(
    'base64url',
  );
  expect(link(`s=${word}${'&t1.type=read&t1.type=copy'.repeat(2499)}`).changes).toHaveLength(4998);
});

test('a megabyte of blank lines in a script is passed over', () => {
  expect(readScript(`${' \n'.repeat(5e5)}sync`).steps).toHaveLength(1);
});
