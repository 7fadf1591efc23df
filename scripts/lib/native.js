/** Builds the engine natively, under AddressSanitizer and UndefinedBehaviorSanitizer. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { filesUnder, inRoot, runAll } from './project.js';
import { C_FLAGS, engineSources } from './wasm.js';

export const NATIVE_TESTS = 'build/native-tests';
export const NATIVE_REPLAY = 'build/native-replay';

const SANITIZED = ['-O1', '-g', '-fsanitize=address,undefined', '-fno-sanitize-recover=all'];

/** As tests/native/program.h reads it. */
export const programText = ({ devices, tasks, orders }) =>
  [[devices, tasks], ...orders].map((numbers) => `${numbers.join(' ')}\n`).join('');

/** A compiler that can link with the sanitizers, or undefined. */
export function findCompiler() {
  mkdirSync(inRoot('build'), { recursive: true });
  const works = (compiler) =>
    spawnSync(compiler, [...SANITIZED, '-x', 'c', '-', '-o', inRoot('build/probe')], {
      input: 'int main(void) { return 0; }',
    }).status === 0;
  return (process.env.CC ? [process.env.CC] : ['cc', 'gcc', 'clang']).find(works);
}

export function removeNative() {
  for (const program of [NATIVE_TESTS, NATIVE_REPLAY]) rmSync(inRoot(program), { force: true });
}

export async function buildNative(compiler) {
  const engine = engineSources();
  const tests = filesUnder('tests/native').filter((file) => file.endsWith('.c'));
  const replay = tests.filter((file) => file.endsWith('/replay.c'));
  const objectOf = (source) => `build/objects/${source.replaceAll('/', '-')}.o`;
  const command = (inputs, output) => [compiler, ...C_FLAGS, ...SANITIZED, ...inputs, '-o', output];
  mkdirSync(inRoot('build/objects'), { recursive: true });
  await runAll([...tests, ...engine].map((source) => command(['-c', source], objectOf(source))));
  await runAll([
    command([...engine, ...replay].map(objectOf), NATIVE_REPLAY),
    command([...engine, ...tests.filter((file) => !replay.includes(file))].map(objectOf), NATIVE_TESTS),
  ]);
}
