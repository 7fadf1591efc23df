/** `race`: flush policies, beside the shipped ones, over the same workloads. */
import { basename, extname } from 'node:path';
import type { Command } from 'commander';
import { entrantsWith, raceOf, type Standing } from '../../analysis/race/field';
import { HEATS } from '../../analysis/race/heats';
import { readPolicyLink } from '../../analysis/race/link';
import { CONTESTS, MEASURES, isBest } from '../../analysis/race/race';
import { Engine } from '../../engine/engine';
import { InputError } from '../../scenario/input-error';
import { POLICY_LIMITS } from '../../scenario/limits';
import { suggestion } from '../../scenario/names';
import { readPolicy } from '../../scenario/policy';
import { SHIPPED, findShipped } from '../../scenario/policy/shipped';
import { nameOfFile, readTextFile } from '../inputs';
import { table } from '../reports';
import { EXIT, json, print, warn } from '../terminal';

/** UTF-16 takes two bytes for most characters. */
const FILE_BYTES_MAX = 4 * POLICY_LIMITS.characters;

const NAMES = SHIPPED.map(({ name }) => name);

function readEntrant(argument: string): { name: string; text: string }[] {
  if (findShipped(argument)) return [];
  const query = /#\/?policy\/?\?(.*)/s.exec(argument)?.[1];
  if (query !== undefined) {
    const { text, problem } = readPolicyLink(new URLSearchParams(query));
    if (problem) throw new InputError(problem);
    readPolicy(text, 'The policy in the link');
    return [{ name: 'link', text }];
  }
  let text: string;
  try {
    text = readTextFile(argument, FILE_BYTES_MAX);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message + suggestion(argument, NAMES)) : error;
  }
  readPolicy(text, nameOfFile(argument));
  return [{ name: argument === '-' ? 'stdin' : basename(argument, extname(argument)), text }];
}

function report(standings: readonly Standing[]): string {
  const heats = HEATS.map((heat) => {
    const field = standings.map(({ results }) => results[heat.name]);
    const rows = standings.map(({ name }, index) => {
      const result = field[index];
      if (!result || result.stopped) return [name, 'did not finish'];
      return [
        name,
        ...MEASURES.map(
          (measure) =>
            measure.format(result[measure.key], heat) + (isBest(result, field, measure) ? ' *' : ''),
        ),
      ];
    });
    return `${heat.title}. ${heat.story}\n\n${table([['', ...MEASURES.map(({ title }) => title)], ...rows])}`;
  });
  const totals = table(standings.map(({ name, wins }) => [name, `${wins} of ${CONTESTS}`]));
  return [...heats, `* marks the best, and any within 2% of it. In all:\n\n${totals}`].join('\n\n');
}

export function addRace(program: Command): void {
  program
    .command('race')
    .description('run flush policies, with the shipped ones, over the same five workloads')
    .argument('[policy...]', 'a file of rules, a link to #/policy, or - for standard input')
    .option('--print <NAME>', `print a shipped policy, and run nothing: ${NAMES.join(', ')}`)
    .option('--json', 'print JSON')
    .action(async (given: string[], options: { print?: string; json?: boolean }) => {
      if (options.print !== undefined) {
        const shipped = findShipped(options.print);
        if (!shipped)
          throw new InputError(`--print takes the name of a shipped policy: ${NAMES.join(', ')}.`);
        print(shipped.text);
        return;
      }
      const standings = raceOf(await Engine.create(), entrantsWith(given.flatMap(readEntrant)));
      print(options.json ? json(standings) : report(standings));
      for (const { name, results } of standings)
        for (const [heat, { stopped }] of Object.entries(results)) {
          if (stopped === undefined) continue;
          warn(`${name} did not finish ${heat}. ${stopped}`);
          process.exitCode = EXIT.stopped;
        }
    });
}
