/** The class: one row for each hand-in, whether that came in a table or as files, and one for whoever is only on its list. */
import { plural } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { placesOnList, readClassList, type ClassList } from './class-list';
import { readHandIns } from './hand-ins';
import { HAND_IN_LINKS, LAB_LINKS, linkToMark, type Lack, type LinkForm } from './link-forms';
import { columnsOfPeople, peopleIn, rosterColumnOf, type Person } from './people';
import { columnOf, type Table, type TableText } from './table';
import type { Dropped, Folder } from './dropped';
import { isMoodleWorksheet } from './worksheet';

export interface Sources {
  readonly handIns?: Folder | TableText;
  readonly list?: TableText;
}

export interface Student {
  readonly cells: readonly string[];
  readonly person: Person;
  /** The fragment that is to be marked. */
  readonly link: string | Lack;
  /** All that they gave, for the teacher to look at. */
  readonly links: readonly string[];
  readonly late?: boolean;
  /** There is a class list, and they were not found on it. */
  readonly unlisted?: boolean;
}

export interface Class extends Table {
  readonly rows: readonly Student[];
  /** Where a roster would have its ids: in the column headed `id`, or else in the first. A platform's table has none. */
  readonly rosterColumn?: number;
  readonly list?: ClassList;
  /** Moodle's grading worksheet, whether it came with the hand-ins or as the list. */
  readonly worksheet?: Table;
  readonly notes: readonly string[];
}

/** What the command line and the page call the way to choose a column. */
export interface Choice {
  readonly column?: string;
  readonly how?: string;
}

const holdsWork = ({ text }: TableText): boolean =>
  LAB_LINKS.start.test(text) || text.includes(HAND_IN_LINKS.sign);

/** What `assign --key` prints. */
const isKey = ({ text }: TableText): boolean => /^.{0,2000}\banswer_1\b.{0,500}\bsolution\b/.test(text);

/** Tells the hand-ins from the class list. Beside other hand-ins, here or `earlier`, a roster with its key is the list. */
export function sourcesIn({ folder, tables }: Dropped, earlier = false): Sources {
  const alone = tables.length === 1 && !earlier;
  const [handIns, second]: readonly (Folder | TableText)[] = folder
    ? [folder]
    : tables.filter((table) => holdsWork(table) && (alone || !isKey(table)));
  const [list, secondList] = tables.filter((table) => table !== handIns && table !== second);
  if (handIns && second)
    throw new InputError(`${handIns.name} and ${second.name} both hold hand-ins. Mark one at a time.`);
  if (list && secondList)
    throw new InputError(
      handIns
        ? `${list.name} and ${secondList.name} could both be the class list. Give only one.`
        : `Neither ${list.name} nor ${secondList.name} holds a hand-in.`,
    );
  return { handIns, list };
}

type Read = Pick<Class, 'headings' | 'notes'> & { readonly rows: readonly Omit<Student, 'person'>[] };

function fromTable({ name, text }: TableText, form: LinkForm, { column, how = '--column' }: Choice): Read {
  const { headings, rows, titles, inDoubt } = readHandIns(text, name, column, form);
  const advice = `Keep one, or name their column with ${how}.`;
  return {
    headings,
    rows: rows.map(({ cells, links }) => ({ cells, links, link: linkToMark(form, links, cells, advice) })),
    notes: [
      ...titles.map((title) => `left out ${quote(title)}, which is above the headings.`),
      ...(inDoubt
        ? [`the first row could be a student, so it is kept. If it is the headings, name one with ${how}.`]
        : []),
    ],
  };
}

const FOLDER_HEADINGS = {
  moodle: ['Identifier', 'Full name', 'files'],
  canvas: ['name', 'Canvas ID', 'late', 'files'],
  none: ['name', 'files'],
};

function fromFolder({ name: folder, platform, submissions, strays }: Folder, form: LinkForm): Read {
  const rows = submissions.map(({ key, name, late, files, texts, unread }) => {
    const links = [...new Set(texts.flatMap(form.linksIn))];
    const cells = {
      moodle: [`Participant ${key}`, name],
      canvas: [name, /^\d+$/.test(key) ? key : '', late ? 'late' : ''],
      none: [name],
    }[platform ?? 'none'];
    const link: Student['link'] =
      links.length === 0 && unread.length > 0
        ? { result: 'unreadable', problem: unread.slice(0, 3).join(' ') }
        : linkToMark(form, links, texts, 'Ask which one counts.');
    return { cells: [...cells, files.join(', ')], links, link, late };
  });
  if (rows.every(({ links }) => links.length === 0)) {
    const [why = ''] = submissions.flatMap(({ unread }) => unread);
    throw new InputError(
      `${folder} holds no ${form.noun}. Such a link has “${form.sign}” in it. ${why}`.trim(),
    );
  }
  return {
    headings: FOLDER_HEADINGS[platform ?? 'none'],
    rows,
    notes: strays.slice(0, 1).map((stray) => {
      return `left out ${plural(strays.length, 'file')} without a student’s name, such as ${quote(stray)}.`;
    }),
  };
}

/** Those that could name a student. A gradebook's marks, and the links of a roster, are of no use here. */
function namingColumns(list: Table): number[] {
  const known = Object.values(columnsOfPeople(list));
  const roster = rosterColumnOf(list);
  return [...list.headings.keys()].filter((at) => {
    const cells = columnOf(list, at).filter(Boolean);
    const differ = cells.length > 0 && new Set(cells).size === cells.length;
    const ofKey = /^(?:answer_\d+|link|solution)$/.test(list.headings[at] ?? '');
    return known.includes(at) || at === roster || (roster !== undefined && !ofKey && differ);
  });
}

const defined = (person: Person = {}): Person =>
  Object.fromEntries(Object.entries(person).filter(([, value]) => value !== undefined));

function joined(alone: Class, list: ClassList, name: string): Class {
  const places = placesOnList(alone, list);
  if (places.every((place) => place === undefined))
    throw new InputError(
      `Nobody who has handed in is on the class list ${name}. The two need an id, an address or a name in common.`,
    );
  const [people, columns] = [peopleIn(list), namingColumns(list)];
  const cellsAt = (place = -1): string[] => columns.map((at) => list.rows[place]?.cells[at] ?? '');
  const listed = columns.indexOf(rosterColumnOf(list) ?? -1);
  const taken = new Set(places);
  const absent = [...people.entries()].filter(([place]) => !taken.has(place));
  const headings = columns.map((at) => list.headings[at] ?? '');
  return {
    ...alone,
    headings: [
      ...alone.headings,
      ...headings.map((own) => (alone.headings.includes(own) ? `${own} (list)` : own)),
    ],
    rows: [
      ...alone.rows.map((student, row) => ({
        ...student,
        cells: [...student.cells, ...cellsAt(places[row])],
        person: { ...student.person, ...defined(people[places[row] ?? -1]) },
        unlisted: places[row] === undefined,
      })),
      ...absent.map(([place, person]) => ({
        cells: [...alone.headings.map(() => ''), ...cellsAt(place)],
        ...{ person, links: [] },
        link: { result: 'missing', problem: 'Nothing was handed in.' } as const,
      })),
    ],
    rosterColumn: listed < 0 ? alone.rosterColumn : alone.headings.length + listed,
    list,
    worksheet: isMoodleWorksheet(list) ? list : alone.worksheet,
  };
}

export function classOf(
  handIns: Folder | TableText,
  list: TableText | undefined,
  form: LinkForm,
  choice: Choice = {},
): Class {
  const read = 'text' in handIns ? fromTable(handIns, form, choice) : fromFolder(handIns, form);
  const people = peopleIn(read);
  const alone: Class = {
    ...read,
    rows: read.rows.map((row, at) => ({ ...row, person: people[at] ?? {} })),
    rosterColumn: rosterColumnOf(read),
    worksheet: 'text' in handIns && isMoodleWorksheet(read) ? read : undefined,
  };
  return list ? joined(alone, readClassList(list), list.name) : alone;
}
