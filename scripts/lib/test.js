/** `npm test`: native tests, Vitest, the installed package and Playwright. Name some of them to run only those. */
import { systemChromium } from './browser.js';
import { NATIVE_TESTS, buildNative, findCompiler, removeNative } from './native.js';
import { fail, inRoot, log, run, runAll, toolPath } from './project.js';

const PARTS = ['native', 'unit', 'package', 'browser'];
const NO_COMPILER = 'there is no C compiler with ASan and UBSan';

function playwright(args) {
  run(process.execPath, [toolPath('@playwright/test', 'playwright'), ...args]);
}

export async function runAllTests(names) {
  const unknown = names.find((name) => !PARTS.includes(name));
  if (unknown) fail(`There is no part "${unknown}". The parts are ${PARTS.join(', ')}.`);
  const wanted = (part) => names.length === 0 || names.includes(part);
  const needsCompiler = wanted('native') || wanted('unit');
  const compiler = needsCompiler && findCompiler();
  if (needsCompiler && !compiler && process.env.CI) fail(`Nothing may be skipped in CI, and ${NO_COMPILER}.`);

  removeNative();
  if (compiler) {
    log(`Building the engine natively with ${compiler}…`);
    await buildNative(compiler);
  }
  if ((wanted('package') || wanted('browser')) && !systemChromium()) playwright(['install', 'chromium']);
  const sideBySide = {
    unit: [process.execPath, toolPath('vitest'), 'run'],
    native: compiler && [inRoot(NATIVE_TESTS)],
    package: [process.execPath, '--test', '--test-reporter=spec', 'tests/package/install.test.js'],
  };
  await runAll(
    Object.entries(sideBySide).flatMap(([part, command]) => (wanted(part) && command ? [command] : [])),
  );
  if (wanted('browser')) playwright(['test']);
  if (needsCompiler && !compiler)
    log(`SKIPPED the native C tests and the comparison of native with Wasm: ${NO_COMPILER}.`);
}
