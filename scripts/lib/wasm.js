/** Builds the committed Wasm, and keeps the stamp that ties it to its sources. */
import { existsSync, mkdirSync, readFileSync, writeFileSync, chmodSync } from 'node:fs';
import { digestOf, fail, filesUnder, inRoot, log, run, runAll, versionOf } from './project.js';

export const WASM = 'src/engine/engine.wasm';
export const SMALL_WASM = 'src/engine/small.wasm';
const STAMP = 'src/engine/engine.stamp.json';

export const C_FLAGS = ['-std=c11', '-Wall', '-Wextra', '-Wshadow', '-Werror', '-Iwasm-core'];

/** The page must be light, so what few events run through is built for size. All of it so would be half as fast. */
const FOR_SPEED = ['-O3', '-flto', '-msign-ext', '-msimd128', '-mbulk-memory', '-fno-unroll-loops'];
const FOR_SIZE = ['-Oz'];
const COLD =
  /\/(view\w*|report\w*|watched|load|settings|tracepoints|tasks|script|iozone|early_flush|vmscan|syncer|commit|write_cache|page|feed|linux-2.4.5|completions|ramdisk|raid|power|names|flush|wbt|io-max|delays|ext4\/\w+|(freebsd|policy|ssd)\/describe)\.c$/;

const LINKING = [
  '-sSTANDALONE_WASM',
  '--no-entry',
  '-sALLOW_MEMORY_GROWTH',
  '-sINITIAL_MEMORY=8388608',
  '-sTOTAL_STACK=262144',
];

const FLAGS = [...C_FLAGS, ...FOR_SPEED, ...LINKING];

/**
 * The home page's machine has few parts, and its engine is linked without the files of the others.
 * Their places in the registries stay empty.
 */
const NOT_IN_SMALL =
  /kernels\/(?!linux\/|common\/|registry)|versions\/(?!linux-6\.1\.c)|fs\/ext|devices\/(ssd\/|disk|flash|nfs|ramdisk)|sched\/(fifo|none|mq-)/;
const SMALL_FLAGS = [
  ...C_FLAGS,
  ...FOR_SIZE,
  '-flto',
  '-msign-ext',
  ...LINKING,
  '-sERROR_ON_UNDEFINED_SYMBOLS=0',
  '-Wl,--unresolved-symbols=ignore-all',
];

const engineFiles = () => filesUnder('wasm-core').filter((file) => /\.[ch]$/.test(file));
export const engineSources = () => engineFiles().filter((file) => file.endsWith('.c'));

const currentStamp = () => ({
  flags: [...FLAGS, ...FOR_SIZE, COLD.source, ...SMALL_FLAGS, NOT_IN_SMALL.source].join(' '),
  sources: digestOf(engineFiles()),
  wasm: digestOf([WASM, SMALL_WASM]),
});

export const savedStamp = () => JSON.parse(readFileSync(inRoot(STAMP), 'utf8'));

export function requireFreshWasm() {
  const saved = [STAMP, WASM, SMALL_WASM].every((file) => existsSync(inRoot(file))) && savedStamp();
  if (saved && Object.entries(currentStamp()).every(([key, value]) => saved[key] === value)) return;
  fail(`${WASM} does not match the sources in wasm-core/. Rebuild it with: npm run build:wasm`);
}

/** Compiles the whole engine and the small one to two files, and returns the compiler's name. */
export async function compileWasm(whole, small) {
  const compiler = versionOf('emcc');
  if (!compiler) fail('Building the Wasm needs Emscripten (emcc). On Debian: apt-get install emscripten');
  mkdirSync(inRoot('build'), { recursive: true });
  const cold = engineSources().filter((file) => COLD.test(file));
  const hot = engineSources().filter((file) => !COLD.test(file));
  const few = engineSources().filter((file) => !NOT_IN_SMALL.test(file));
  run('emcc', [...C_FLAGS, ...FOR_SIZE, '-r', ...cold, '-o', 'build/cold.o']);
  await runAll([
    ['emcc', ...FLAGS, ...hot, 'build/cold.o', '-o', whole],
    ['emcc', ...SMALL_FLAGS, ...few, '-o', small],
  ]);
  for (const output of [whole, small]) chmodSync(inRoot(output), 0o644);
  return compiler;
}

/** Compiles other sources as the engine's hot ones are. */
export function compileLikeEngine(sources, output) {
  run('emcc', [...FLAGS, ...sources, '-o', output]);
}

export async function buildWasm() {
  const compiler = await compileWasm(WASM, SMALL_WASM);
  writeFileSync(inRoot(STAMP), `${JSON.stringify({ compiler, ...currentStamp() }, null, 2)}\n`);
  log(`Built ${WASM} with ${compiler}.`);
}
