/** Runs the type checker, the linters and the formatters' checks. With --fix it formats instead. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { ensureInstalled } from './lib/ensure.js';
import { allLayerViolations } from './lib/layers.js';
import { ROOT, fail, filesUnder, log, run, runTool, toolPath } from './lib/project.js';
import { C_FLAGS } from './lib/wasm.js';

const cFiles = ['wasm-core', 'tests/native', 'tests/bench']
  .flatMap(filesUnder)
  .filter((file) => /\.[ch]$/.test(file));

/** Its analyzer takes seconds for each file, so they are dealt out to all cores. */
async function clangTidy(files) {
  const cores = Math.min(availableParallelism(), files.length);
  const exits = Array.from({ length: cores }, (_, core) => {
    const share = files.filter((_file, at) => at % cores === core);
    const args = ['--quiet', ...share, '--', ...C_FLAGS, '-fno-caret-diagnostics'];
    return once(spawn('clang-tidy', args, { cwd: ROOT, stdio: 'inherit' }), 'exit');
  });
  const codes = await Promise.all(exits).catch((error) => fail(`Could not run clang-tidy: ${error.message}`));
  if (codes.some(([code]) => code !== 0)) process.exit(1);
}

ensureInstalled();
if (process.argv.includes('--fix')) {
  runTool('prettier', ['--write', '--log-level', 'warn', '.']);
  run('clang-format', ['-i', ...cFiles]);
} else {
  log('Type check');
  run(process.execPath, [toolPath('typescript', 'tsc')]);
  log('ESLint');
  runTool('eslint', ['--max-warnings', '0', '.']);
  log('Prettier');
  runTool('prettier', ['--check', '--log-level', 'warn', '.']);
  log('clang-format');
  run('clang-format', ['--dry-run', '--Werror', ...cFiles]);
  log('clang-tidy');
  await clangTidy(cFiles.filter((file) => file.endsWith('.c')));
  log('Layers');
  const violations = allLayerViolations();
  if (violations.length > 0) fail(violations.join('\n'));
}
