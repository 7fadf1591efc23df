/** The engine's speed and memory, in Node. Names on the command line pick parts. */
import { cpus, loadavg } from 'node:os';
import { fail, runTool } from '../../scripts/lib/project.js';

// Memory comes first, because it reads the most that this process has ever held.
const PARTS = ['memory', 'presets', 'release', 'scaling', 'crash', 'advice', 'race', 'marking', 'sizes'];

const names = process.argv.slice(2);
const unknown = names.find((name) => !PARTS.includes(name));
if (unknown) fail(`There is no part "${unknown}". The parts are ${PARTS.join(', ')}.`);

const bundle = ['--ssr', 'tests/bench/engine/subjects.js', '--outDir', 'build/bench'];
runTool('vite', ['build', '--mode', 'cli', ...bundle, '--logLevel', 'warn']);
const subjects = await import('../../build/bench/cli.js');

console.log(
  `${cpus().length} × ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`,
);
for (const part of PARTS.filter((name) => names.length === 0 || names.includes(name))) {
  const { bench } = await import(`./engine/${part}.js`);
  await bench(subjects);
}
