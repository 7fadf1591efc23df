/** `grade`: marks a class's hand-ins for an assignment or a challenge, as CSV. */
import { Option, type Command } from 'commander';
import { existsSync } from 'node:fs';
import { findAssignment, shippedAssignments } from '../../analysis/assignments/shipped';
import { FORM_NAMES, readOutOf, writeGradebook, type FormName } from '../../analysis/marking/gradebooks';
import { columnNamed } from '../../analysis/marking/hand-ins';
import {
  challengeInLink,
  markerFor,
  ofAssignment,
  ofChallenge,
  type Homework,
  type Marked,
} from '../../analysis/marking/homework';
import { formOf, homeworkInText } from '../../analysis/marking/homework-text';
import { HAND_IN_LINKS } from '../../analysis/marking/link-forms';
import { linksToMark, listOf, remarkOnIds, reviewOf, summaryOf } from '../../analysis/marking/review';
import { classOf, sourcesIn, type Class } from '../../analysis/marking/students';
import { readUploads } from '../../analysis/marking/dropped';
import { Engine } from '../../engine/engine';
import { CHALLENGES } from '../../pages/teachers/challenges';
import { oneOf, plural } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { LIMITS } from '../../scenario/limits';
import { nameOfFile, readTextFile } from '../inputs';
import { catchInterrupt } from '../interrupt';
import { withProgress } from '../progress';
import { warn, write } from '../terminal';
import { uploadsAt } from '../uploads';

interface Options {
  readonly column?: string;
  readonly id?: string;
  readonly roster?: string;
  readonly as: FormName;
  readonly item?: string;
  readonly outOf?: string;
  readonly flags?: boolean;
}

const GROUPS_LISTED = 10;

function readHomework(argument: string): Homework {
  const [challenge, assignment] = [
    CHALLENGES.find(({ name }) => name === argument),
    findAssignment(argument),
  ];
  if (challenge) return ofChallenge(challenge);
  if (assignment) return ofAssignment(assignment);
  if (existsSync(argument)) return homeworkInText(readTextFile(argument), nameOfFile(argument));
  if (HAND_IN_LINKS.start.test(argument)) return homeworkInText(argument, 'The link');
  if (argument.includes('#')) return challengeInLink(argument);
  const [challenges, assignments] = [CHALLENGES, shippedAssignments()].map((all) =>
    oneOf(all.map(({ name }) => name)),
  );
  throw new InputError(
    `${quote(argument)} is not a link, a file, a shipped challenge (${challenges}) or a shipped assignment (${assignments}).`,
  );
}

async function readClass(homework: Homework, path: string, { column, roster }: Options): Promise<Class> {
  const dropped = await withProgress('students read', 1, (advance) => readUploads(uploadsAt(path), advance));
  const { handIns, list } = sourcesIn(dropped);
  const given = handIns ?? list;
  if (!given) throw new InputError(`${nameOfFile(path)} holds no hand-ins.`);
  if (column !== undefined && !('text' in given))
    throw new InputError('--column is for a table of hand-ins, and these are files.');
  const named =
    roster === undefined
      ? undefined
      : { name: nameOfFile(roster), text: readTextFile(roster, LIMITS.handInBytes) };
  return classOf(given, named ?? (handIns && list), formOf(homework), { column });
}

/** A student's name must not steer the terminal. */
const note = (text: string): void => warn(`note: ${text.replace(/\p{Cc}+/gu, ' ')}`);

/** After Ctrl-C it has only the first ones. */
function markAll(links: readonly string[], mark: (link: string) => Marked): Promise<Map<string, Marked>> {
  const goOn = catchInterrupt();
  return withProgress('hand-ins', links.length, async (advance) => {
    const marks = new Map<string, Marked>();
    for (const link of links) {
      if (!(await goOn())) break;
      advance(marks.set(link, mark(link)).size);
    }
    return marks;
  });
}

async function grade(argument: string, path: string, options: Options): Promise<void> {
  const outOf = options.outOf === undefined ? undefined : readOutOf(options.outOf, '--out-of');
  if (options.as === 'marks' && (outOf ?? options.item) !== undefined)
    throw new InputError('--out-of and --item are for a gradebook. Name its form with --as.');
  const homework = readHomework(argument);
  const group = await readClass(homework, path, options);
  const idColumn =
    options.id === undefined || options.id === 'none'
      ? options.id
      : columnNamed(options.id, group.headings, '--id');
  const { scheme, mark } = markerFor(await Engine.create(), homework);
  const links = linksToMark(group);
  const marks = await markAll(links, mark);
  // A gradebook that lacks some marks could be uploaded by mistake.
  const form = marks.size === links.length ? options.as : 'marks';
  const rows = group.rows.filter(({ link }) => typeof link !== 'string' || marks.has(link));
  const review = reviewOf(scheme, { ...group, rows }, marks, { idColumn });
  const written = writeGradebook(form, review, { ...options, outOf });
  write(written.csv);

  const { alike } = review;
  const same = scheme.kind === 'challenge' ? 'made the same changes' : 'handed in the same exercise';
  const unlisted = review.entries.filter(({ student }) => student.unlisted).map(({ label }) => label);
  const notes = [
    ...group.notes,
    unlisted.length > 0 ? `not found on the class list: ${listOf(unlisted)}.` : undefined,
    idColumn === 'none' ? undefined : remarkOnIds(review, '--id'),
    ...alike.slice(0, GROUPS_LISTED).map((names) => `${listOf(names)} ${same}.`),
    alike.length > GROUPS_LISTED
      ? `so did ${plural(alike.length - GROUPS_LISTED, 'more group')}; --flags shows all.`
      : undefined,
    ...written.notes,
  ];
  for (const text of notes) if (text !== undefined) note(text);
  if (scheme.warning) warn(`warning: ${scheme.warning}`);
  warn(summaryOf(review));
  if (marks.size < links.length)
    warn(
      `Marking was interrupted after ${marks.size} of ${plural(links.length, 'hand-in')}. The others are left out.`,
    );
}

export function addGrade(program: Command): void {
  program
    .command('grade')
    .description('mark what students have handed in for an assignment or a challenge, and print CSV')
    .argument('<homework>', 'a shipped name, its link, a file that holds the link, or an assignment’s file')
    .argument(
      '<hand-ins>',
      'a CSV file with a link in each row (- is standard input), or a folder or zip of submissions',
    )
    .option('--column <HEADING>', 'the column of the links, or its number (default: any)')
    .option('--id <HEADING>', 'the column of the students’ ids, its number, or none (default: found)')
    .option('--roster <FILE>', 'a class list as CSV, such as Moodle’s worksheet or Canvas’s gradebook')
    .addOption(
      new Option('--as <FORM>', 'the marks in full, or a gradebook’s form')
        .choices(FORM_NAMES)
        .default('marks'),
    )
    .option('--item <NAME>', 'the gradebook’s column (default: the title)')
    .option('--out-of <POINTS>', 'what full marks are scaled to in the gradebook')
    .option('--flags', 'add the column of flags for a challenge too')
    .action(grade);
}
