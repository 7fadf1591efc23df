/** The start of every npm command. It has no dependencies, so it works in a fresh clone. */
import { pathToFileURL } from 'node:url';
import { ensureCli, ensureInstalled, ensureLibrary, ensureSite, requireNode } from './lib/ensure.js';
import { fail, inRoot, run, runTool, toolPath } from './lib/project.js';
import { runAllTests } from './lib/test.js';
import { buildWasm, requireFreshWasm } from './lib/wasm.js';

const [command, ...args] = process.argv.slice(2);

/** Runs a script in this process, so that signals and exit codes need no passing on. */
async function become(script, scriptArgs) {
  process.argv = [process.execPath, script, ...scriptArgs];
  await import(pathToFileURL(script).href);
}

function build() {
  requireFreshWasm();
  ensureCli();
  ensureLibrary();
  ensureSite();
}

const COMMANDS = {
  build,
  async start() {
    requireFreshWasm();
    ensureSite();
    await become(toolPath('vite'), ['preview', '--bypass-lock', ...args]);
  },
  async dev() {
    requireFreshWasm();
    ensureInstalled();
    await become(toolPath('vite'), args);
  },
  async cli() {
    requireFreshWasm();
    ensureCli();
    if (args[0] === 'serve') ensureSite();
    process.chdir(process.env.INIT_CWD ?? process.cwd());
    await become(inRoot('lib/cli.js'), args);
  },
  async test() {
    build();
    ensureInstalled();
    await runAllTests(args);
  },
  bench() {
    const parts = ['engine', 'page'];
    const unknown = args.find((name) => !parts.includes(name));
    if (unknown) fail(`There is no benchmark "${unknown}". The benchmarks are ${parts.join(', ')}.`);
    requireFreshWasm();
    ensureInstalled();
    for (const part of args.length > 0 ? args : parts) {
      if (part === 'page') build();
      run(process.execPath, [`tests/bench/${part}.js`]);
    }
  },
  'freeze-links'() {
    requireFreshWasm();
    ensureInstalled();
    run(process.execPath, ['scripts/freeze-links.js']);
  },
  async 'build-wasm'() {
    ensureInstalled();
    runTool('tsx', ['scripts/generate.ts']);
    await buildWasm();
  },
};

requireNode();
if (!Object.hasOwn(COMMANDS, command))
  fail(`Usage: node scripts/launch.js ${Object.keys(COMMANDS).join('|')}`);
await COMMANDS[command]();
