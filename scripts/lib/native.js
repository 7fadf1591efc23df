/** Builds the engine natively, under AddressSanitizer and UndefinedBehaviorSanitizer. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { filesUnder, inRoot, run } from './project.js';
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

export function buildNative(compiler) {
  const tests = filesUnder('tests/native').filter((file) => file.endsWith('.c'));
  const replay = tests.filter((file) => file.endsWith('/replay.c'));
  const link = (sources, output) => run(compiler, [...C_FLAGS, ...SANITIZED, ...sources, '-o', output]);
  link(['-r', ...engineSources()], 'build/engine.o');
  link(['build/engine.o', ...replay], NATIVE_REPLAY);
  link(['build/engine.o', ...tests.filter((file) => !replay.includes(file))], NATIVE_TESTS);
}
