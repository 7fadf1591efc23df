/** `list`, `run`, `show` and `link`. */
import type { Command } from 'commander';
import { runScenario } from '../../analysis/run';
import { Engine } from '../../engine/engine';
import { InputError, quote } from '../../scenario/input-error';
import { recipeFor, writeLink } from '../../scenario/link';
import { PRESETS } from '../../scenario/presets';
import { runReport, table } from '../reports';
import { chosen, scenarioCommand, type ScenarioOptions } from '../scenario-command';
import { EXIT, json, print, warn } from '../terminal';

export function addScenarioCommands(program: Command): void {
  program
    .command('list')
    .description('list the presets')
    .option('--json', 'print JSON')
    .action((options: { json?: boolean }) => {
      const rows = PRESETS.map(({ name, scenario: { title, kernel } }) => ({ name, title, kernel }));
      print(options.json ? json(rows) : table(rows.map(({ name, title, kernel }) => [name, kernel, title])));
    });

  scenarioCommand(program, 'run', 'run a scenario and report on it')
    .option('--json', 'print JSON')
    .action(async (argument: string, options: ScenarioOptions & { json?: boolean }) => {
      const result = runScenario(await Engine.create(), chosen(argument, options).scenario);
      print(options.json ? json(result) : runReport(result));
      if (result.stopped) process.exitCode = EXIT.stopped;
      if (result.stopped && options.json) warn(result.stopped);
    });

  scenarioCommand(program, 'show', 'print a whole scenario as JSON').action(
    (argument: string, options: ScenarioOptions) => print(json(chosen(argument, options).scenario)),
  );

  scenarioCommand(program, 'link', 'print the link to a scenario')
    .option('--base <URL>', 'where the site is served', 'http://localhost:5173/')
    .action((argument: string, options: ScenarioOptions & { base: string }) => {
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
}
