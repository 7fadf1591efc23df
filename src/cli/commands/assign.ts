/** `assign`: gives each student of a roster the link to their own exercise, as CSV. */
import type { Command } from 'commander';
import { giveTo, writeClassLinks } from '../../analysis/assignments/class-links';
import { readRoster } from '../../analysis/assignments/roster';
import { Engine } from '../../engine/engine';
import { LIMITS } from '../../scenario/limits';
import { readSite, USUAL_SITE } from '../../scenario/request';
import { readAssignmentArgument } from '../assignments';
import { nameOfFile, readTextFile } from '../inputs';
import { mapWithProgress } from '../progress';
import { EXIT, warn, write } from '../terminal';

interface Options {
  readonly key?: boolean;
  readonly id?: string;
  readonly base: string;
  readonly src?: string;
}

async function assign(argument: string, path: string, options: Options): Promise<void> {
  const assignment = readAssignmentArgument(argument);
  const site = readSite(options.base, '--base');
  const src = options.src === undefined ? undefined : readSite(options.src, '--src');
  const roster = readRoster(readTextFile(path, LIMITS.handInBytes), nameOfFile(path), options.id);
  const engine = options.key ? await Engine.create() : undefined;
  const giving = { assignment, site, src };
  const given = await mapWithProgress('students', roster.students, ({ id }) => giveTo(giving, id, engine));
  const { csv, notes, faults } = writeClassLinks(roster, given, engine && assignment.parts.length);
  write(csv);
  [...notes, ...roster.remarks, ...faults].forEach(warn);
  if (faults.length > 0) process.exitCode = EXIT.checkFailed;
}

export function addAssign(program: Command): void {
  program
    .command('assign')
    .description('give each student of a roster the link to an exercise of their own, and print CSV')
    .argument('<assignment>', 'its file, its link, or a shipped assignment’s name')
    .argument('<roster>', 'a CSV file with a student in each row; - is standard input')
    .option('--key', 'add the answers, and a hand-in that earns full points')
    .option('--id <HEADING>', 'the column of the ids, or its number (default: id, or else the first)')
    .option('--base <URL>', 'where the site is served', USUAL_SITE)
    .option('--src <URL>', 'where the assignment’s file is served, so that the links need not carry it')
    .action(assign);
}
