/** The whole run of each preset beside the first release's, which is built from the history for this. */
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { ROOT, inRoot, log, runTool } from '../../../scripts/lib/project.js';
import { atLeast, bestOf, geometricMean, report, timeMs } from './measure.js';

const RELEASE = 'a6402fd';
const FOLDER = inRoot(`build/bench-${RELEASE}`);
const BUNDLE = `${FOLDER}/bundle/cli.js`;
const ROUNDS = 5;

/** Undefined in a checkout without that commit. */
async function released() {
  if (!existsSync(BUNDLE)) {
    const archive = spawnSync('git', ['archive', RELEASE], { cwd: ROOT, maxBuffer: 2 ** 30 });
    if (archive.status !== 0) return undefined;
    log(`Building ${RELEASE}…`);
    mkdirSync(FOLDER, { recursive: true });
    execFileSync('tar', ['-x'], { cwd: FOLDER, input: archive.stdout });
    const bundle = ['--ssr', 'tests/bench/engine/subjects.js', '--outDir', 'bundle'];
    runTool('vite', ['build', '--mode', 'cli', ...bundle, '--logLevel', 'warn'], { cwd: FOLDER });
  }
  return import(BUNDLE);
}

export async function bench(ours) {
  const theirs = await released();
  if (!theirs) return console.log(`\nThe release: NOT MEASURED, this checkout lacks the commit ${RELEASE}`);
  console.log(`\nThe whole run in ${RELEASE} and now: CPU time, best of ${ROUNDS}, taking turns.\n`);
  const sides = [theirs, ours].map(({ Simulator, programOf }) => ({ simulator: new Simulator(), programOf }));
  const times = await bestOf(
    ROUNDS,
    theirs.PRESETS.flatMap(({ name }) =>
      sides.map(({ simulator, programOf }) => {
        const program = programOf(name);
        return () => timeMs(() => simulator.run(program));
      }),
    ),
  );
  const rows = theirs.PRESETS.map(({ name }, at) => {
    const [thenMs, nowMs] = times.slice(2 * at);
    return { name, thenMs, nowMs, gain: thenMs / nowMs };
  });
  for (const { name, thenMs, nowMs, gain } of rows)
    report(`  ${name}`, gain, '×', undefined, `${thenMs.toFixed(1)} to ${nowMs.toFixed(1)} ms`);
  const [least] = rows.toSorted((a, b) => a.gain - b.gain);
  const within = (key) => rows.filter((row) => row[key] <= 1000 / 60).length;
  report(
    'Faster than the release, geometric mean',
    geometricMean(rows.map(({ gain }) => gain)),
    '×',
    atLeast(2),
  );
  report('The same for the preset that gains least', least.gain, '×', atLeast(1), least.name);
  console.log(
    `Within one frame: ${within('nowMs')} of ${rows.length} presets; in the release ${within('thenMs')}.`,
  );
}
