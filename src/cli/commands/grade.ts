/** `grade`: marks a table of links against a challenge, as CSV. */
import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { writeCsv, type Cell } from '../../analysis/csv';
import type { Goal } from '../../analysis/goals';
import { Grader, type Mark } from '../../analysis/grading';
import { CHALLENGES } from '../../pages/teachers/challenges';
import { Engine } from '../../engine/engine';
import { checkChallenge, type Challenge } from '../../scenario/challenge';
import { attempt } from '../../scenario/edit';
import { oneOf, plural } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { LIMITS } from '../../scenario/limits';
import { parseLink, scenarioOf } from '../../scenario/link';
import { LINK_START, REMNANT, linksIn, requireWhole } from '../../analysis/marking/find-links';
import { readHandIns, type HandIn } from '../../analysis/marking/hand-ins';
import { nameOfFile, readTextFile } from '../inputs';
import { mapWithProgress } from '../progress';
import { warn, write } from '../terminal';

function linkNamedBy(argument: string): string {
  if (!existsSync(argument)) {
    if (argument.includes('#')) return argument;
    const names = oneOf(CHALLENGES.map(({ name }) => name));
    throw new InputError(`${quote(argument)} is not a link, a file or a shipped challenge (${names}).`);
  }
  const links = linksIn(readTextFile(argument));
  if (links.length !== 1)
    throw new InputError(
      `${nameOfFile(argument)} holds ${plural(links.length, 'link')}, and should hold the challenge’s alone. The hand-ins come second.`,
    );
  return requireWhole(links.join());
}

function readChallenge(argument: string): Challenge {
  const challenge =
    CHALLENGES.find(({ name }) => name === argument) ?? parseLink(linkNamedBy(argument)).challenge;
  if (!challenge)
    throw new InputError('This link has no goals. Make one in the lab, under Share and then Challenge.');
  checkChallenge(challenge, scenarioOf(challenge.start));
  return challenge;
}

function markOf(grader: Grader, { cells, links: [link, ...more] }: HandIn): Mark {
  if (link === undefined)
    return cells.some((cell) => REMNANT.test(cell) && !LINK_START.test(cell))
      ? { result: 'unreadable', problem: 'It has a part of a link, without the “#/lab?” that starts one.' }
      : { result: 'missing', problem: 'It has no link with “#/lab?” in it.' };
  const whole = attempt(() => requireWhole(link));
  if (whole instanceof InputError) return { result: 'unreadable', problem: whole.message };
  if (more.length === 0) return grader.mark(link);
  return {
    result: 'unreadable',
    problem: `It has ${more.length + 1} different links. Keep one, or name their column with --column.`,
  };
}

const UNITS = { bytes: 'bytes', rate: 'bytes/s', seconds: 's', percent: '%', plain: 'value' };

const headingsFor = (goals: readonly Goal[]): string[] => [
  'result',
  'goals_met',
  ...goals.flatMap(({ label, left }) => [label, `${label} (${UNITS[left.unit]})`]),
  'changes',
  'problem',
];

const goalCells = ({ met, left: { value } }: Goal): Cell[] => [
  met ? 'met' : 'missed',
  Number.isFinite(value) ? Number(value.toPrecision(12)) : undefined,
];

const cellsOf = ({ result, goals, changes, problem }: Mark, goalCount: number): Cell[] => [
  result,
  goals?.filter(({ met }) => met).length,
  ...(goals?.flatMap(goalCells) ?? Array<Cell>(2 * goalCount).fill(undefined)),
  changes?.map(({ name, value }) => `${name}=${value}`).join(' '),
  problem,
];

function summaryOf(marks: readonly Mark[]): string {
  const results = marks.map(({ result }) => result);
  const counts = (['pass', 'fail', 'locked', 'unreadable', 'missing'] as const)
    .filter((result) => results.includes(result))
    .map((result) => `${results.filter((other) => other === result).length} ${result}`);
  return `${plural(marks.length, 'row')}: ${counts.join(', ')}.`;
}

async function grade(argument: string, path: string, { column }: { column?: string }): Promise<void> {
  const challenge = readChallenge(argument);
  const { headings, rows, titles, inDoubt } = readHandIns(
    readTextFile(path, LIMITS.handInBytes),
    nameOfFile(path),
    column,
  );
  const grader = new Grader(await Engine.create(), challenge);
  const marked = await mapWithProgress('rows', rows, (row) => ({ ...row, mark: markOf(grader, row) }));
  write(
    writeCsv([
      [...headings, ...headingsFor(grader.goals)],
      ...marked.map(({ cells, mark }) => [...cells, ...cellsOf(mark, grader.goals.length)]),
    ]),
  );
  for (const title of titles) warn(`note: left out ${quote(title)}, which is above the headings.`);
  if (inDoubt)
    warn(
      'note: the first row could be a student, so it is kept. If it is the headings, name one with --column.',
    );
  if (grader.goals.every(({ met }) => met)) warn('warning: the start meets every goal already.');
  warn(summaryOf(marked.map(({ mark }) => mark)));
}

export function addGrade(program: Command): void {
  program
    .command('grade')
    .description('re-run the links that students have handed in for a challenge, and print CSV')
    .argument('<challenge>', 'its link, a file that holds the link, or a shipped challenge’s name')
    .argument('<hand-ins>', 'a CSV file with a link in each row; - is standard input')
    .option('--column <HEADING>', 'the column of the links, or its number (default: any)')
    .action(grade);
}
