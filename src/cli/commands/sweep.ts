/** `sweep`: a run for every combination of values, as CSV. */
import type { Command } from 'commander';
import { sweepCsv } from '../../analysis/csv';
import { requireMetric } from '../../analysis/metric-names';
import { pointsOf, readAxis, type Axis, type Measurement } from '../../analysis/sweep';
import { parseChange } from '../../scenario/changes';
import { InputError } from '../../scenario/input-error';
import type { Scenario } from '../../scenario/scenario';
import { catchInterrupt } from '../interrupt';
import { withProgress } from '../progress';
import { chosen, collect, scenarioCommand, type ScenarioOptions } from '../scenario-command';
import { measureAll } from '../sweep-threads';
import { warn, warnIfStopped, write } from '../terminal';

interface Options extends ScenarioOptions {
  readonly vary: string[];
  readonly metric?: string[];
}

function axisFrom(scenario: Scenario, text: string): Axis {
  const { name, value } = text.includes('=') ? parseChange(text) : { name: text.trim(), value: '' };
  return readAxis(scenario, name, value);
}

function remarkOn(results: readonly Measurement[], wanted: readonly string[]): void {
  const see = (count: number, what: string): string | undefined =>
    count > 0 ? `${count} of ${results.length} runs ${what}. The column “problem” says why.` : undefined;
  for (const name of wanted)
    if (!results.some(({ metrics }) => metrics?.[name] !== undefined))
      warn(`note: ${name} is undefined in all these runs, so its column is empty.`);
  const refused = see(results.filter(({ metrics }) => !metrics).length, 'could not be made');
  if (refused) warn(`warning: ${refused}`);
  warnIfStopped(see(results.filter(({ metrics, problem }) => metrics && problem).length, 'stopped early'));
}

async function sweep(entry: URL, argument: string, options: Options): Promise<void> {
  const { link, scenario } = chosen(argument, options);
  const axes = options.vary.map((text) => axisFrom(scenario, text));
  const points = pointsOf(axes);
  const wanted = options.metric && [
    ...new Set(options.metric.flatMap((names) => names.split(',')).map((name) => name.trim())),
  ];
  for (const name of wanted ?? []) requireMetric(scenario, name);

  const results = await withProgress('runs', points.length, (advance) =>
    measureAll(entry, link, points, advance, catchInterrupt()),
  );
  const made = results.filter((result) => result !== undefined);
  if (made.length === points.length && !made.some(({ metrics }) => metrics))
    throw new InputError(`No run of this sweep can be made. ${results[0]?.problem ?? ''}`);
  write(sweepCsv(axes, points, results, wanted));
  if (made.length < points.length)
    warn(
      `The sweep was interrupted after ${made.length} of ${points.length} runs. The others are marked “not run”.`,
    );
  if (made.length > 0) remarkOn(made, wanted ?? []);
}

/** `entry` is the file that is started again for each further thread. */
export function addSweep(program: Command, entry: URL): void {
  scenarioCommand(program, 'sweep', 'run a scenario for every combination of values, and print CSV')
    .requiredOption(
      '--vary <NAME=VALUES>',
      'a setting and its values, as A,B,C or FROM..TO:STEPS; may be repeated',
      collect,
    )
    .option('--metric <NAME>', 'a column to print; may be repeated (default: all)', collect)
    .action((argument: string, options: Options) => sweep(entry, argument, options));
}
