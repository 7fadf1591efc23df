/** `assign`: gives each student of a roster the link to their own exercise, as CSV. */
import type { Command } from 'commander';
import type { Assignment } from '../../analysis/assignments/assignment';
import { exerciseOf } from '../../analysis/assignments/exercise';
import { writeFileLink, writeStudentLink } from '../../analysis/assignments/links';
import { keyFor } from '../../analysis/assignments/paper';
import { readRoster } from '../../analysis/assignments/roster';
import { writeCsv } from '../../analysis/csv';
import { Engine } from '../../engine/engine';
import { attempt } from '../../scenario/edit';
import { InputError, quote } from '../../scenario/input-error';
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

/** The columns that this command adds. A roster that has been through it already has them. */
const ADDED = /^(?:link|solution|answer_\d+)$/;

/** Without an engine it only makes sure that the exercise can be made. */
function keyCells(engine: Engine | undefined, assignment: Assignment, id: string, site: string): string[] {
  if (!engine) {
    exerciseOf(assignment, { id });
    return [];
  }
  const { answers, solution } = keyFor(engine, assignment, id);
  return [...answers, site + solution];
}

async function assign(argument: string, path: string, options: Options): Promise<void> {
  const assignment = readAssignmentArgument(argument);
  const site = readSite(options.base, '--base');
  const src = options.src === undefined ? undefined : readSite(options.src, '--src');
  const roster = readRoster(readTextFile(path, LIMITS.handInBytes), nameOfFile(path), options.id);
  const engine = options.key ? await Engine.create() : undefined;
  const added = [
    'link',
    ...(engine ? [...assignment.parts.map((_, at) => `answer_${at + 1}`), 'solution'] : []),
  ];
  const own = (cells: readonly string[]): string[] =>
    cells.filter((_, at) => !ADDED.test(roster.headings[at] ?? ''));
  const faults: string[] = [];
  const rows = await mapWithProgress('students', roster.students, ({ cells, id }) => {
    if (id === undefined) return own(cells);
    const link = site + (src === undefined ? writeStudentLink(assignment, id) : writeFileLink(src, id));
    const key = attempt(() => keyCells(engine, assignment, id, site));
    if (key instanceof InputError)
      faults.push(`error: the exercise of ${quote(id)} has a fault. ${key.message}`);
    return [...own(cells), link, ...(key instanceof InputError ? [] : key)];
  });
  const headings = [...own(roster.headings), ...added];
  write(writeCsv([headings, ...rows.map((row) => headings.map((_, at) => row[at]))]));
  const replaced = roster.headings.filter((heading) => ADDED.test(heading));
  if (replaced.length > 0) warn(`note: left out the roster’s own ${replaced.join(', ')}.`);
  [...roster.remarks, ...faults].forEach(warn);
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
