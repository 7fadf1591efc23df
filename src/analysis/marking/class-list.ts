/** A list of the class beside its hand-ins. It says who has handed in nothing, and what else each student is known by. */
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import { canonicalId } from '../assignments/ids';
import { readRoster } from '../assignments/roster';
import { isCanvasTable, peopleIn, rosterColumnOf, type Person } from './people';
import { groupBy, type Table, type TableText } from './table';

export interface ClassList extends Table {
  /** In Canvas's gradebook: the row "Points Possible". */
  readonly possible?: readonly string[];
}

export function readClassList({ name, text }: TableText): ClassList {
  const roster = attempt(() => readRoster(text, 'It'));
  if (roster instanceof InputError)
    throw new InputError(`${name} cannot be read as a class list. ${roster.message}`);
  const { headings, students: rows } = roster;
  if (!isCanvasTable({ headings, rows })) return { headings, rows };
  return {
    headings,
    rows: rows.filter(({ cells: [student] }) => student !== '' && student !== 'Points Possible'),
    possible: rows.find(({ cells }) => cells[0] === 'Points Possible')?.cells,
  };
}

/** "Ann Lee", "Lee, Ann" and Canvas's "leeann" have a spelling in common. */
function spellings(name = ''): string[] {
  const words =
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? [];
  return words.slice(0, 8).map((_, at) => [...words.slice(at), ...words.slice(0, at)].join(''));
}

type Keys = (person: Person, id: string) => (string | undefined)[];

/** The surest first. `id` is what the row is known by if nothing else: its `id` column, or else its first. */
const WAYS: readonly Keys[] = [
  ({ participant }) => [participant?.replace(/^\D+/, '')],
  ({ canvasId }) => [canvasId],
  ({ number, email, login }, id) => [number, email, login, id].map((key) => key && canonicalId(key)),
  ({ name }) => spellings(name),
];

function keysIn(table: Table): string[][][] {
  const at = rosterColumnOf(table) ?? -1;
  return peopleIn(table).map((person, row) =>
    WAYS.map((way) => way(person, table.rows[row]?.cells[at] ?? '').filter((key): key is string => !!key)),
  );
}

/** For each row of the hand-ins, its row of the list. Where two could be meant, it has none. */
export function placesOnList(handIns: Table, list: Table): (number | undefined)[] {
  const listed = keysIn(list);
  const indexes = WAYS.map((_, way) =>
    groupBy(
      listed.flatMap((keys, row) => [...new Set(keys[way])].map((key) => ({ key, row }))),
      ({ key }) => key,
    ),
  );
  return keysIn(handIns).map((keys) => {
    for (const [way, index] of indexes.entries()) {
      const own = keys[way] ?? [];
      const rows = new Set(own.flatMap((key) => index.get(key)?.slice(0, 2) ?? []).map(({ row }) => row));
      if (rows.size === 1) return [...rows][0];
      // A platform's number that the list lacks is a stranger's, even if the name is the same.
      if (way < 2 && own.length > 0 && index.size > 0) return undefined;
    }
    return undefined;
  });
}
