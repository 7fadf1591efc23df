/** Five jobs of the size that administrators bring, each run to its end by the command line. It takes minutes. */
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { ensureCli } from '../../../scripts/lib/ensure.js';
import { fail, inRoot } from '../../../scripts/lib/project.js';
import { atMost, report } from './measure.js';

const FOLDER = 'tests/fixtures/large';

const TELL_USAGE = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;

export function bench() {
  console.log('\nReal sizes: the peak resident size of `run`, with event_budget=1e9.\n');
  ensureCli();
  for (const job of readdirSync(inRoot(FOLDER))) {
    const command = [
      inRoot('lib/cli.js'),
      'run',
      inRoot(`${FOLDER}/${job}`),
      '--set',
      'event_budget=1e9',
      '--json',
    ];
    const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', TELL_USAGE, ...command], {
      encoding: 'utf8',
    });
    if (status !== 0) fail(`${job} did not run to its end: ${stderr}`);
    const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split('\n').at(-1));
    const { events, metrics } = JSON.parse(stdout);
    const cpuS = (userCPUTime + systemCPUTime) / 1e6;
    const note = `${cpuS.toFixed(1)} s of CPU, ${events} events, ${metrics.elapsed_s.toFixed(0)} s simulated`;
    report(job, maxRSS / 1024, 'MiB', atMost(1024), note);
  }
}
