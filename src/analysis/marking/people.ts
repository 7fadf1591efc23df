/** Who a row is, from the columns that platforms, forms and teachers commonly have. */
import { findIdColumn } from '../assignments/ids';
import type { Table } from './table';
import { isMoodleWorksheet, worksheetColumns } from './worksheet';

export interface Person {
  readonly name?: string;
  readonly email?: string;
  readonly login?: string;
  /** The school's number for them: Moodle's "ID number", and Canvas's "SIS User ID". */
  readonly number?: string;
  readonly section?: string;
  /** Canvas's own number for them. */
  readonly canvasId?: string;
  /** As Moodle's worksheet has it for one assignment: "Participant 4711". */
  readonly participant?: string;
}

type Field = keyof Person | 'first' | 'last';

/** Headings, in small letters and without spaces or signs. Of two, the earlier here is taken. */
const HEADINGS: Record<Field, string> = {
  name: 'fullname name studentname yourname student vollständigername nomcomplet nombrecompleto',
  first: 'firstname givenname vorname prénom nombre',
  last: 'lastname surname familyname nachname nom nomdefamille apellidos',
  email: 'emailaddress email mail emailadresse adressedecourriel direccióndecorreo',
  login: 'sisloginid username login loginid anmeldename',
  number: 'idnumber sisuserid sisid studentid studentnumber matrikelnummer idnummer',
  section: 'section',
  canvasId: 'canvasid',
  participant: '',
};

const plain = (heading: string): string => heading.normalize().toLowerCase().replace(/\P{L}/gu, '');

/** Its gradebook, or the "student analysis" of a quiz. In both, `id` is Canvas's own number. */
export const isCanvasTable = ({ headings }: Table): boolean =>
  /^(?:student|name|lastname firstname) id (?:sis(?:user|login)?id|section)\b/.test(
    headings.slice(0, 4).map(plain).join(' '),
  );

/** As `assign` reads a roster. The numbers of a platform's own table are seldom the students' ids, so it has no such column. */
export const rosterColumnOf = (table: Table): number | undefined =>
  isCanvasTable(table) || isMoodleWorksheet(table) || columnsOfPeople(table).canvasId >= 0
    ? undefined
    : Math.max(findIdColumn(table.headings), 0);

/** Where each field is, or -1. */
export function columnsOfPeople(table: Table): Record<Field, number> {
  const headings = table.headings.map(plain);
  const find = (field: Field): number =>
    HEADINGS[field]
      .split(' ')
      .map((heading) => (heading ? headings.indexOf(heading) : -1))
      .find((at) => at >= 0) ?? -1;
  const worksheet = worksheetColumns(table);
  return {
    ...{ first: find('first'), last: find('last'), email: find('email'), login: find('login') },
    ...{ number: find('number'), section: find('section') },
    name: find('name') < 0 && worksheet ? worksheet.identifier + 1 : find('name'),
    canvasId: isCanvasTable(table) ? headings.indexOf('id') : find('canvasId'),
    participant: worksheet?.identifier ?? -1,
  };
}

export function peopleIn(table: Table): Person[] {
  const { first, last, ...columns } = columnsOfPeople(table);
  return table.rows.map(({ cells }) => {
    const known = Object.entries(columns).flatMap(([field, at]) => (cells[at] ? [[field, cells[at]]] : []));
    const person = Object.fromEntries(known) as Person;
    // Beside a first name, "Name" is the last one.
    const name = first < 0 ? person.name : `${cells[first] ?? ''} ${cells[last] ?? person.name ?? ''}`.trim();
    // A form that does not ask for it has "anonymous" there.
    const email = person.email?.includes('@') ? person.email : undefined;
    return { ...person, email, name: name === '' ? undefined : (name ?? cells[last]) };
  });
}
