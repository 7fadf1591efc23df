/** Runs the type checker, the linters and the formatters' checks. With --fix it formats instead. */
import { ensureInstalled } from './lib/ensure.js';
import { allLayerViolations } from './lib/layers.js';
import { fail, filesUnder, log, run, runAll, runTool, toolPath } from './lib/project.js';
import { C_FLAGS } from './lib/wasm.js';

const cFiles = ['wasm-core', 'tests/native', 'tests/bench']
  .flatMap(filesUnder)
  .filter((file) => /\.[ch]$/.test(file));

/** By default the analyzer explores 225,000 states of each function, which takes too long for CI. */
const TIDY_FLAGS = [
  ...C_FLAGS,
  '-fno-caret-diagnostics',
  '-Xclang',
  '-analyzer-config',
  '-Xclang',
  'max-nodes=15000',
];

ensureInstalled();
if (process.argv.includes('--fix')) {
  runTool('prettier', ['--write', '--log-level', 'warn', '.']);
  run('clang-format', ['-i', ...cFiles]);
} else {
  log('Type check, ESLint, Prettier, clang-format, clang-tidy and the layers…');
  await runAll([
    [process.execPath, toolPath('eslint'), '--max-warnings', '0', '.'],
    [process.execPath, toolPath('typescript', 'tsc')],
    [process.execPath, toolPath('dependency-cruiser', 'depcruise'), 'src'],
    [process.execPath, toolPath('prettier'), '--check', '--log-level', 'warn', '.'],
    ['clang-format', '--dry-run', '--Werror', ...cFiles],
    ...cFiles
      .filter((file) => file.endsWith('.c'))
      .map((file) => ['clang-tidy', '--quiet', file, '--', ...TIDY_FLAGS]),
  ]);
  const violations = allLayerViolations();
  if (violations.length > 0) fail(violations.join('\n'));
}
