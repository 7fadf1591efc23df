/** Runs the type checker, the linters and the formatters' checks. With --fix it formats instead. */
import { ensureInstalled } from './lib/ensure.js';
import { allLayerViolations } from './lib/layers.js';
import { fail, filesUnder, log, run, runTool, toolPath } from './lib/project.js';
import { C_FLAGS } from './lib/wasm.js';

const cFiles = ['wasm-core', 'tests/native', 'tests/bench']
  .flatMap(filesUnder)
  .filter((file) => /\.[ch]$/.test(file));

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
  run('clang-tidy', [
    '--quiet',
    ...cFiles.filter((file) => file.endsWith('.c')),
    '--',
    ...C_FLAGS,
    '-fno-caret-diagnostics',
  ]);
  log('Layers');
  const violations = allLayerViolations();
  if (violations.length > 0) fail(violations.join('\n'));
}
