/** The marks as CSV: in full, or in a form that a platform's gradebook imports. docs/marking.md describes each. */
import { plural } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { writeCsv, type Cell } from '../csv';
import type { Result } from './homework';

import { listOf, type Entry, type Review } from './review';
import { worksheetColumns } from './worksheet';

export interface Wishes {
  /** The heading of the gradebook's column. */
  readonly item?: string;
  /** What full marks are scaled to. */
  readonly outOf?: number;
  /** Adds `flags` to the marks of a challenge. */
  readonly flags?: boolean;
}

export interface Written {
  readonly csv: string;
  /** Who was left out, and why. */
  readonly notes: readonly string[];
}

export function readOutOf(text: string, what: string): number {
  const value = /^\s*\d+(?:[.,]\d{1,2})?\s*$/.test(text) ? Number(text.replace(',', '.')) : 0;
  if (value > 0 && value <= 100_000) return value;
  throw new InputError(
    `${what} cannot be ${quote(text)}. It takes a number from 0.01 to 100000, such as 10.`,
  );
}

/** The column and its full marks, as the platform's own file has them if one was given. Canvas's heading ends in a number. */
export function itemOf(
  { scheme, group: { list, worksheet } }: Review,
  item?: string,
): { item: string; outOf: number } {
  const wanted = item?.trim() ? item.trim() : scheme.title;
  const bare = (heading: string): string => heading.replace(/ \(\d+\)$/, '').toLowerCase();
  const at = list?.possible ? list.headings.findIndex((heading) => bare(heading) === bare(wanted)) : -1;
  const possible = Number(list?.possible?.[at]?.replace(',', '.')) || undefined;
  return {
    item: list?.headings[at] ?? wanted,
    outOf: (worksheet && worksheetColumns(worksheet)?.outOf) ?? possible ?? scheme.max,
  };
}

interface Grade {
  readonly entry: Entry;
  readonly points?: number;
  readonly feedback?: string;
}

/** These are left empty, for the teacher to decide on. */
const UNGRADED: readonly Result[] = ['missing', 'unreadable'];

/** A student reads it, so it names no other student, and has nothing that a student wrote. */
function feedbackOn({ mark: { result, points, parts } }: Entry, { scheme }: Review): string {
  if (result === 'someone-elses') return 'The exercise that was handed in is for another id.';
  if (result === 'locked') return 'It changes a setting that is locked.';
  if (scheme.kind === 'assignment' && parts.every(({ outcome }) => outcome === 'blank'))
    return 'The link that was handed in has no answers. The one to hand in is on the page “Hand in”.';
  const missed = scheme.parts.filter((_, at) => parts[at]?.outcome !== 'right').map((title) => `“${title}”`);
  const sum =
    scheme.kind === 'assignment'
      ? `${points} of ${plural(scheme.max, 'point')}.`
      : result === 'pass'
        ? 'Passed.'
        : 'Not passed.';
  return missed.length > 0 ? `${sum} Missed: ${missed.join(', ')}.` : sum;
}

function gradesOf(review: Review, outOf: number): Grade[] {
  return review.entries
    .filter(({ counts }) => counts)
    .map((entry) =>
      UNGRADED.includes(entry.mark.result)
        ? { entry }
        : {
            entry,
            points: Number(((entry.mark.points * outOf) / review.scheme.max).toFixed(2)),
            feedback: feedbackOn(entry, review),
          },
    );
}

/** A platform stops at a row that it cannot place, so those without `lack` are left out. */
function placed(grades: readonly Grade[], known: (entry: Entry) => unknown, lack: string, cure: string) {
  const [kept, left] = [true, false].map((wanted) => grades.filter(({ entry }) => !!known(entry) === wanted));
  if (!kept?.length) throw new InputError(`No student has ${lack}. ${cure}`);
  const names = left?.map(({ entry }) => entry.label) ?? [];
  return { kept, note: names.length > 0 ? `left out ${listOf(names)}, for lack of ${lack}.` : undefined };
}

/** The column of ids stands in for the school's number, unless it is some other thing that is known of them. */
function numberOf({ student: { person, cells }, id }: Entry, { group }: Review): string | undefined {
  const at = group.rosterColumn ?? -1;
  const own = id ?? (/^id\b/i.test(group.headings[at] ?? '') ? cells[at] : undefined);
  const others = Object.values(person).flatMap((known: string | undefined) => [known, known?.split('@')[0]]);
  return person.number ?? (others.includes(own) ? undefined : own);
}

type Form = (
  review: Review,
  wishes: Wishes & { item: string; outOf: number },
) => { rows: Cell[][]; note?: string };

const marks: Form = ({ scheme, group, entries }, wishes) => {
  const [isAssignment, width] = [scheme.kind === 'assignment', scheme.headings.length];
  const only = <T>(wanted: boolean, ...cells: T[]): T[] => (wanted ? cells : []);
  const flagged = isAssignment || wishes.flags === true;
  return {
    rows: [
      [
        ...[...group.headings, 'result', ...only(isAssignment, 'points', 'max_points', 'exercise')],
        ...[...scheme.headings, ...only(!isAssignment, 'changes'), 'problem', ...only(flagged, 'flags')],
      ],
      ...entries.map(({ student, mark, flags }) => [
        ...[...student.cells, mark.result, ...only<Cell>(isAssignment, mark.points, scheme.max, mark.id)],
        ...Array.from({ length: width }, (_, at) => mark.cells[at]),
        ...[...only(!isAssignment, mark.changes), mark.problem],
        ...only(flagged, flags.map(({ text }) => text).join('; ')),
      ]),
    ],
  };
};

const moodle: Form = (review, { item, outOf }) => {
  const names = (entry: Entry): Cell[] => {
    const { email, login } = entry.student.person;
    return [numberOf(entry, review), email, login];
  };
  const { kept, note } = placed(
    gradesOf(review, outOf).filter(({ points }) => points !== undefined),
    (entry) => names(entry).some(Boolean),
    'an ID number, a mail address or a user name',
    'Add a class list that has one, or take Moodle’s grading worksheet.',
  );
  const rows = [
    ['Full name', 'ID number', 'Email address', 'Username', item, `${item} (Feedback)`],
    ...kept.map(({ entry, points, feedback }) => [entry.label, ...names(entry), points, feedback]),
  ];
  const used = (_: Cell, at: number): boolean =>
    rows.some((row, index) => index > 0 && row[at] !== undefined);
  return { note, rows: rows.map((row) => row.filter(used)) };
};

const BARE_WORKSHEET = [
  'Identifier',
  'Full name',
  'Grade',
  'Maximum grade',
  'Last modified (grade)',
  'Feedback comments',
];

/** The teacher's own worksheet gets its grades filled in, and keeps any comment that it has. */
const moodleWorksheet: Form = (review, { outOf }) => {
  const { kept, note } = placed(
    gradesOf(review, outOf),
    ({ student }) => student.person.participant,
    'a participant’s number from Moodle',
    'Mark the zip that Moodle gives, or add its grading worksheet as the class list.',
  );
  const { worksheet } = review.group;
  const { identifier = -1, grade = -1, comments } = (worksheet && worksheetColumns(worksheet)) ?? {};
  if (!worksheet || grade < 0)
    return {
      note,
      rows: [
        BARE_WORKSHEET,
        ...kept
          .filter(({ points }) => points !== undefined)
          .map(({ entry, points, feedback }) => [
            entry.student.person.participant,
            entry.label,
            points,
            outOf,
            '',
            feedback,
          ]),
      ],
    };
  const grades = new Map(kept.map((one) => [one.entry.student.person.participant, one]));

  return {
    note,
    rows: [
      [...worksheet.headings],
      ...worksheet.rows.map(({ cells }) => {
        const { points, feedback } = grades.get(cells[identifier]) ?? {};
        return cells.map((cell, at): Cell => {
          if (at === grade) return points ?? cell;
          // Moodle writes a dash for "never", which would be taken for a formula's start.
          return cell === '' && at === comments ? feedback : cell === '-' ? '' : cell;
        });
      }),
    ],
  };
};

/** An empty cell would take away a grade that Canvas has, so a student without points has no row. */
const canvas: Form = (review, { item, outOf }) => {
  const { kept, note } = placed(
    gradesOf(review, outOf).filter(({ points }) => points !== undefined),
    (entry) => Object.values(entry.student.person).some(Boolean) || numberOf(entry, review),
    'a name or an id',
    'Give the table a column headed “Name” or “id”, or add a class list.',
  );
  return {
    note,
    rows: [
      ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', item],
      ['    Points Possible', '', '', '', '', outOf],
      ...kept.map(({ entry, points }) => {
        const { canvasId, login, email, section } = entry.student.person;
        return [entry.label, canvasId, numberOf(entry, review), login ?? email, section, points];
      }),
    ],
  };
};

const FORMS = { marks, moodle, 'moodle-worksheet': moodleWorksheet, canvas };

export type FormName = keyof typeof FORMS;
export const FORM_NAMES = Object.keys(FORMS) as FormName[];

/** Throws if no student has what the platform knows them by. */
export function writeGradebook(form: FormName, review: Review, wishes: Wishes = {}): Written {
  const { item, outOf } = itemOf(review, wishes.item);
  const { rows, note } = FORMS[form](review, { ...wishes, item, outOf: wishes.outOf ?? outOf });
  const unread = review.entries
    .filter(({ counts, mark }) => form !== 'marks' && counts && mark.result === 'unreadable')
    .map(({ label }) => label);
  const notes = [note, unread.length > 0 && `no grade for ${listOf(unread)}, whose hand-in cannot be read.`];
  return { csv: writeCsv(rows), notes: notes.filter((one) => typeof one === 'string') };
}
