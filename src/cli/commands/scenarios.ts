/** `list`, `run`, `show` and `link`. */
import type { Command } from 'commander';
import { Engine } from '../../engine/engine';
import { PRESETS } from '../../scenario/presets';
import { addressOf, USUAL_SITE } from '../../scenario/request';
import { runInTerminal } from '../long-run';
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
      const result = await runInTerminal(await Engine.create(), chosen(argument, options).scenario);
      print(options.json ? json(result) : runReport(result));
      if (result.stopped) process.exitCode ??= EXIT.stopped;
      if (result.stopped && options.json) warn(result.stopped);
    });

  scenarioCommand(program, 'show', 'print a whole scenario as JSON').action(
    (argument: string, options: ScenarioOptions) => print(json(chosen(argument, options).scenario)),
  );

  scenarioCommand(program, 'link', 'print the link to a scenario')
    .option('--base <URL>', 'where the site is served', USUAL_SITE)
    .action((argument: string, options: ScenarioOptions & { base: string }) => {
      print(addressOf(chosen(argument, options).link, options.base, '--base'));
    });
}
