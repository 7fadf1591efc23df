/** Builds the committed Wasm, and keeps the stamp that ties it to its sources. */
import { existsSync, mkdirSync, readFileSync, writeFileSync, chmodSync } from 'node:fs';
import { digestOf, fail, filesUnder, inRoot, log, run, versionOf } from './project.js';

export const WASM = 'src/engine/engine.wasm';
const STAMP = 'src/engine/engine.stamp.json';

export const C_FLAGS = ['-std=c11', '-Wall', '-Wextra', '-Wshadow', '-Werror', '-Iwasm-core'];

/** The page must be light, so what few events run through is built for size. All of it so would be half as fast. */
const FOR_SPEED = ['-O3', '-flto', '-msign-ext', '-fno-unroll-loops'];
const FOR_SIZE = ['-Oz'];
const COLD =
  /\/(view\w*|report\w*|watched|describe|load|settings|tracepoints|plant|tasks|script|layout|sync|history|early_flush|vmscan|syncer|commit|write_cache|page|direct_io|feed|linux_2_4|linux-2.4.5|linux-3.\d|linux-ioless-2011|freebsd|foreground|completions|ext3-like|none|batch|flash|driver|ramdisk|raid|power|aio|names|ext4\/\w+)\.c$/;

const FLAGS = [
  ...C_FLAGS,
  ...FOR_SPEED,
  '-sSTANDALONE_WASM',
  '--no-entry',
  '-sALLOW_MEMORY_GROWTH',
  '-sINITIAL_MEMORY=8388608',
  '-sTOTAL_STACK=262144',
];

const engineFiles = () => filesUnder('wasm-core').filter((file) => /\.[ch]$/.test(file));
export const engineSources = () => engineFiles().filter((file) => file.endsWith('.c'));

const currentStamp = () => ({
  flags: [...FLAGS, ...FOR_SIZE, COLD.source].join(' '),
  sources: digestOf(engineFiles()),
  wasm: digestOf([WASM]),
});

export const savedStamp = () => JSON.parse(readFileSync(inRoot(STAMP), 'utf8'));

export function requireFreshWasm() {
  const saved = existsSync(inRoot(STAMP)) && existsSync(inRoot(WASM)) ? savedStamp() : undefined;
  if (saved && Object.entries(currentStamp()).every(([key, value]) => saved[key] === value)) return;
  fail(`${WASM} does not match the sources in wasm-core/. Rebuild it with: npm run build:wasm`);
}

/** Compiles the engine to a file, and returns the compiler's name. */
export function compileWasm(output) {
  const compiler = versionOf('emcc');
  if (!compiler) fail('Building the Wasm needs Emscripten (emcc). On Debian: apt-get install emscripten');
  mkdirSync(inRoot('build'), { recursive: true });
  const cold = engineSources().filter((file) => COLD.test(file));
  const hot = engineSources().filter((file) => !COLD.test(file));
  run('emcc', [...C_FLAGS, ...FOR_SIZE, '-r', ...cold, '-o', 'build/cold.o']);
  run('emcc', [...FLAGS, ...hot, 'build/cold.o', '-o', output]);
  chmodSync(inRoot(output), 0o644);
  return compiler;
}

/** Compiles other sources as the engine's hot ones are. */
export function compileLikeEngine(sources, output) {
  run('emcc', [...FLAGS, ...sources, '-o', output]);
}

export function buildWasm() {
  const compiler = compileWasm(WASM);
  writeFileSync(inRoot(STAMP), `${JSON.stringify({ compiler, ...currentStamp() }, null, 2)}\n`);
  log(`Built ${WASM} with ${compiler}.`);
}
