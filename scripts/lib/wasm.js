/** Builds the committed Wasm, and keeps the stamp that ties it to its sources. */
import { existsSync, mkdirSync, readFileSync, writeFileSync, chmodSync } from 'node:fs';
import { digestOf, fail, filesUnder, inRoot, log, run, versionOf } from './project.js';

export const WASM = 'src/engine/engine.wasm';
const STAMP = 'src/engine/engine.stamp.json';

export const C_FLAGS = ['-std=c11', '-Wall', '-Wextra', '-Wshadow', '-Werror', '-Iwasm-core'];
export const OPTIMIZED = ['-O3', '-flto'];
const FLAGS = [
  ...C_FLAGS,
  ...OPTIMIZED,
  '-sSTANDALONE_WASM',
  '--no-entry',
  '-sALLOW_MEMORY_GROWTH',
  '-sINITIAL_MEMORY=8388608',
  '-sTOTAL_STACK=262144',
];

const engineFiles = () => filesUnder('wasm-core').filter((file) => /\.[ch]$/.test(file));
export const engineSources = () => engineFiles().filter((file) => file.endsWith('.c'));

const currentStamp = () => ({
  flags: FLAGS.join(' '),
  sources: digestOf(engineFiles()),
  wasm: digestOf([WASM]),
});

export const savedStamp = () => JSON.parse(readFileSync(inRoot(STAMP), 'utf8'));

export function requireFreshWasm() {
  const saved = existsSync(inRoot(STAMP)) && existsSync(inRoot(WASM)) ? savedStamp() : undefined;
  if (saved && Object.entries(currentStamp()).every(([key, value]) => saved[key] === value)) return;
  fail(`${WASM} does not match the sources in wasm-core/. Rebuild it with: npm run build:wasm`);
}

/** Compiles the engine, or other sources, to a file, and returns the compiler's name. */
export function compileWasm(output, sources = engineSources()) {
  const compiler = versionOf('emcc');
  if (!compiler) fail('Building the Wasm needs Emscripten (emcc). On Debian: apt-get install emscripten');
  mkdirSync(inRoot('build'), { recursive: true });
  run('emcc', [...FLAGS, ...sources, '-o', output]);
  chmodSync(inRoot(output), 0o644);
  return compiler;
}

export function buildWasm() {
  const compiler = compileWasm(WASM);
  writeFileSync(inRoot(STAMP), `${JSON.stringify({ compiler, ...currentStamp() }, null, 2)}\n`);
  log(`Built ${WASM} with ${compiler}.`);
}
