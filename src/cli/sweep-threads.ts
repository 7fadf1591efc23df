/** Makes the runs of a sweep on every core. Each thread takes the next run that nobody has taken. */
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker, parentPort, workerData } from 'node:worker_threads';
import { Run } from '../analysis/run';
import { scenarioAtPoint, type Measurement, type Point } from '../analysis/sweep';
import { Engine } from '../engine/engine';
import { InputError } from '../scenario/input-error';
import type { Recipe } from '../scenario/link';
import { SLICE_MS, type GoOn } from './interrupt';
import type { Advance } from './progress';

/** A sweep that is over sooner is not worth starting threads for. */
const ALONE_MS = 200;

interface Job {
  readonly recipe: Recipe;
  readonly points: readonly Point[];
  /** One number that all threads share: how many runs have been taken. */
  readonly taken: Int32Array;
}

type Finding = readonly [index: number, Measurement];

async function takeRuns(
  { recipe, points, taken }: Job,
  found: (finding: Finding) => void,
  goOn: GoOn,
): Promise<void> {
  const engine = await Engine.create();
  while (await goOn()) {
    const index = Atomics.add(taken, 0, 1);
    const point = points[index];
    if (!point) return;
    const scenario = scenarioAtPoint(recipe, point);
    if (scenario instanceof InputError) {
      found([index, { problem: scenario.message }]);
      continue;
    }
    const run = new Run(engine, scenario);
    while (!run.work(SLICE_MS)) if (!(await goOn())) return;
    const { metrics, stopped } = run.result();
    found([index, { metrics, problem: stopped }]);
  }
}

/** What the command's file does when it is started as a thread. */
export const helpWithSweep = (): Promise<void> =>
  takeRuns(
    workerData as Job,
    (finding) => parentPort?.postMessage(finding),
    () => Promise.resolve(true),
  );

/** `entry` is the command's own file. Runs that were not finished when `goOn` said no are undefined. */
export async function measureAll(
  entry: URL,
  { base, changes }: Recipe,
  points: readonly Point[],
  advance: Advance,
  goOn: GoOn,
): Promise<(Measurement | undefined)[]> {
  const job: Job = { recipe: { base, changes }, points, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const results = points.map((): Measurement | undefined => undefined);
  let done = 0;
  const found = ([index, measurement]: Finding): void => {
    results[index] = measurement;
    advance(++done);
  };
  let helpers: Worker[] = [];
  const hiring = setTimeout(() => {
    const length = Math.min(availableParallelism() - 1, points.length - Atomics.load(job.taken, 0));
    helpers = Array.from({ length }, () => new Worker(entry, { workerData: job }).on('message', found));
  }, ALONE_MS);
  try {
    await takeRuns(job, found, goOn);
    while (done < points.length && (await goOn())) await sleep(10);
    return results;
  } finally {
    clearTimeout(hiring);
    await Promise.all(helpers.map((helper) => helper.terminate()));
  }
}
