/** The argument and the options that all commands on a scenario share. */
import type { Command } from 'commander';
import { scenarioOf, type Link } from '../scenario/link';
import type { Scenario } from '../scenario/scenario';
import { readScenarioArgument } from './inputs';
import { warn } from './terminal';

export interface ScenarioOptions {
  readonly set?: string[];
  readonly settings?: string[];
}

/** For an option that may be repeated. */
export const collect = (value: string, earlier?: string[]): string[] => [...(earlier ?? []), value];

export function scenarioCommand(program: Command, name: string, description: string): Command {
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

/** Remarks wait until the scenario is known to be good, so that a bad one gets one message. */
export function chosen(argument: string, options: ScenarioOptions): { link: Link; scenario: Scenario } {
  const { link, remarks } = readScenarioArgument(argument, options);
  const scenario = scenarioOf(link);
  remarks.forEach(warn);
  return { link, scenario };
}
