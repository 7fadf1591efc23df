/** The same engine built natively, and the bare event queue built both ways. */
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { programText } from '../../../scripts/lib/native.js';
import { digestOf, filesUnder, inRoot, log, run, versionOf } from '../../../scripts/lib/project.js';
import { C_FLAGS, compileLikeEngine, engineSources } from '../../../scripts/lib/wasm.js';

const CC = process.env.CC ?? 'cc';
const FLAGS = ['-O3', '-flto=auto'];
const TIMED = 'build/bench/timed';
const BARE_QUEUE = 'tests/bench/engine/bare_queue.c';

/** Undefined without a C compiler. */
export function nativeEngine() {
  const compiler = versionOf(CC);
  if (!compiler) return undefined;
  const name = `${compiler} ${FLAGS.join(' ')}`;
  const sources = [...engineSources(), BARE_QUEUE, 'tests/bench/engine/timed.c'];
  const state = name + digestOf([...sources, ...filesUnder('wasm-core'), 'tests/native/program.h']);
  const stamp = inRoot(`${TIMED}.stamp`);
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== state) {
    log('Building the engine natively…');
    run(CC, [...C_FLAGS, ...FLAGS, ...sources, '-o', TIMED]);
    writeFileSync(stamp, state);
  }
  const timeMs = (...args) => Number(execFileSync(inRoot(TIMED), args, { encoding: 'utf8' })) / 1e6;
  return {
    name,
    programMs(program) {
      writeFileSync(inRoot(`${TIMED}.program`), programText(program));
      return timeMs('program', inRoot(`${TIMED}.program`));
    },
    bareQueueMs: (events) => timeMs('bare', String(events)),
  };
}

/** A function that fires so many events. Undefined without Emscripten. */
export async function wasmBareQueue() {
  if (!versionOf('emcc')) return undefined;
  compileLikeEngine([BARE_QUEUE, 'wasm-core/sim/clock.c', 'wasm-core/sim/arena.c'], 'build/bench/bare.wasm');
  const { instance } = await WebAssembly.instantiate(readFileSync(inRoot('build/bench/bare.wasm')));
  instance.exports._initialize();
  return instance.exports.bare_queue;
}
