/**
 * Rebuilds the Wasm and compares it with the committed one: byte for byte under the compiler that
 * the stamp names, and otherwise by the trace hashes of all presets.
 */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { ensureCli } from './lib/ensure.js';
import { fail, inRoot, log } from './lib/project.js';
import { SMALL_WASM, WASM, compileWasm, requireFreshWasm, savedStamp } from './lib/wasm.js';

const [REBUILT, SMALL_REBUILT] = ['build/rebuilt.wasm', 'build/small-rebuilt.wasm'];

const same = (path, other) => readFileSync(inRoot(path)).equals(readFileSync(inRoot(other)));
const asBundled = (path) => deflateRawSync(readFileSync(inRoot(path)), { level: 9 }).toString('base64');

function traceHashes(script) {
  const cli = (...args) =>
    JSON.parse(execFileSync(process.execPath, [inRoot(script), ...args, '--json'], { encoding: 'utf8' }));
  return cli('list')
    .map(({ name }) => cli('run', name).trace_hash)
    .join();
}

requireFreshWasm();
const compiler = await compileWasm(REBUILT, SMALL_REBUILT);
if (same(WASM, REBUILT) && same(SMALL_WASM, SMALL_REBUILT)) {
  log('The rebuilt Wasm is identical to the committed one.');
} else if (compiler === savedStamp().compiler) {
  fail(`${WASM} is not what its sources compile to. Rebuild it with: npm run build:wasm`);
} else {
  ensureCli();
  const [committed, rebuilt] = [WASM, REBUILT].map(asBundled);
  const bundle = readFileSync(inRoot('lib/cli.js'), 'utf8');
  if (!bundle.includes(committed)) fail('lib/cli.js does not hold the committed Wasm.');
  writeFileSync(inRoot('build/cli-rebuilt.js'), bundle.replace(committed, rebuilt));
  if (traceHashes('lib/cli.js') !== traceHashes('build/cli-rebuilt.js'))
    fail(`The Wasm built by ${compiler} gives other trace hashes than the committed one.`);
  log(`The Wasm built by ${compiler} gives the same trace hashes as the committed one.`);
}
