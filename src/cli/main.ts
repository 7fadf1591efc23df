/** The `writeback-lab` command. */
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { CASES } from '../analysis/cases';
import { predict } from '../analysis/predict';
import { runScenario } from '../analysis/run';
import { allAccountedFor, validate } from '../analysis/validate';
import { Engine } from '../engine/engine';
import { InputError, quote } from '../scenario/input-error';
import { recipeFor, scenarioOf, writeLink, type Link } from '../scenario/link';
import { PRESETS } from '../scenario/presets';
import { RECORDINGS } from '../scenario/recordings';
import { caveatsFor } from '../scenario/recordings/machine';
import { readSetup } from '../scenario/recordings/setup';
import type { Scenario } from '../scenario/scenario';
import { readJsonFile, readPastedFile, readScenarioArgument, readWindow } from './inputs';
import { readingReport, warningsIn } from './pasted';
import { runReport, table, validationReport } from './reports';

const EXIT = { outOfTolerance: 1, badInput: 2, stopped: 3 };

interface Options {
  readonly set?: string[];
  readonly settings?: string[];
  readonly json?: boolean;
}

const print = (text: string): void => void process.stdout.write(`${text}\n`);
const warn = (text: string): void => void process.stderr.write(`${text}\n`);
const json = (data: unknown): string => JSON.stringify(data, null, 2);
const collect = (value: string, earlier?: string[]): string[] => [...(earlier ?? []), value];

const program = new Command('writeback-lab')
  .description('Simulates what happens after write() returns.')
  .version(version)
  .exitOverride();

function scenarioCommand(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument('<scenario>', 'a preset’s name, a JSON file, a fio job file or a link')
    .option(
      '--settings <FILE>',
      'apply a host’s settings or fio jobs, before --set; may be repeated',
      collect,
    )
    .option('--set <NAME=VALUE>', 'change a setting; may be repeated', collect);
}

/** Remarks wait until the scenario is known to be good, so that bad input gets one message. */
function chosen(argument: string, options: Options): { link: Link; scenario: Scenario } {
  const { link, remarks } = readScenarioArgument(argument, options);
  const scenario = scenarioOf(link);
  remarks.forEach(warn);
  return { link, scenario };
}

program
  .command('list')
  .description('list the presets')
  .option('--json', 'print JSON')
  .action((options: Options) => {
    const rows = PRESETS.map(({ name, scenario: { title, kernel } }) => ({ name, title, kernel }));
    print(options.json ? json(rows) : table(rows.map(({ name, title, kernel }) => [name, kernel, title])));
  });

scenarioCommand('run', 'run a scenario and report on it')
  .option('--json', 'print JSON')
  .action(async (argument: string, options: Options) => {
    const result = runScenario(await Engine.create(), chosen(argument, options).scenario);
    print(options.json ? json(result) : runReport(result));
    if (result.stopped) process.exitCode = EXIT.stopped;
    if (result.stopped && options.json) warn(result.stopped);
  });

scenarioCommand('show', 'print a whole scenario as JSON').action((argument: string, options: Options) => {
  print(json(chosen(argument, options).scenario));
});

scenarioCommand('link', 'print the link to a scenario')
  .option('--base <URL>', 'where the site is served', 'http://localhost:5173/')
  .action((argument: string, options: Options & { base: string }) => {
    if (!URL.canParse(options.base))
      throw new InputError(
        `--base cannot be ${quote(options.base)}. It takes a whole address, as in https://example.org/lab/.`,
      );
    const { link, scenario } = chosen(argument, options);
    print(
      options.base.replace(/#.*$/s, '') +
        writeLink(typeof link.base === 'string' ? link : { ...link, ...recipeFor(scenario) }),
    );
  });

program
  .command('settings')
  .description('read a host’s settings or a fio job file, and say what each line does')
  .argument('<file>', 'a text file, or - for standard input')
  .option('--json', 'print the resulting values as JSON')
  .action((path: string, options: Options) => {
    const reading = readPastedFile(path);
    print(options.json ? json(reading.result) : readingReport(reading));
    if (options.json) warningsIn(reading).forEach(warn);
  });

program
  .command('predict')
  .description('simulate the set-up of a recording, and print its summary as JSON')
  .argument('<setup>', 'a setup.json')
  .option('--window <FROM,TO>', 'the seconds to average over (default: the second half)')
  .option('--json', 'accepted; the output is always JSON')
  .action(async (path: string, options: { window?: string }) => {
    const setup = readSetup(readJsonFile(path));
    const window =
      options.window === undefined
        ? ([setup.duration_s / 2, setup.duration_s] as const)
        : readWindow(options.window);
    const prediction = predict(await Engine.create(), setup, window);
    print(json(prediction));
    caveatsFor(setup).forEach(warn);
    if (!prediction.stopped) return;
    warn(prediction.stopped);
    process.exitCode = EXIT.stopped;
  });

program
  .command('validate')
  .description('compare the simulation with the recordings of a real kernel and the published tables')
  .option('--json', 'print JSON')
  .action(async (options: Options) => {
    const figures = validate(await Engine.create(), RECORDINGS, CASES);
    const ok = allAccountedFor(figures);
    print(options.json ? json({ ok, figures }) : validationReport(figures));
    if (!ok) process.exitCode = EXIT.outOfTolerance;
  });

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof InputError) warn(`error: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT.badInput;
}
