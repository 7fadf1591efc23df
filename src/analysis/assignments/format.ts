/** Reads an assignment, which anyone may have written, and finds what is wrong with it short of running it. */
import { requireAtMost, requireShallow } from '../../scenario/check';
import { attempt } from '../../scenario/edit';
import { oneOf } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { misfitsOf, type Finding } from '../documents/finding';
import { ASSIGNMENT_VERSION, assignmentShape, type Assignment } from './assignment';
import { requireKnownDraws, withValues } from './draws';
import { posePart, valuesFor } from './exercise';
import { Fault, findingOf, within } from './fault';
import { KINDS } from './kinds';
import { withFigures } from './kinds/machine';
import { ASSIGNMENT_LIMITS } from './limits';

export type { Assignment };

export type Checked =
  | { readonly assignment: Assignment; readonly faults: readonly [] }
  | { readonly assignment?: undefined; readonly faults: readonly Finding[] };

function faultsOf(action: () => unknown): Finding[] {
  const result = attempt(action);
  return result instanceof InputError ? [findingOf(result)] : [];
}

function requireReadable(data: unknown): void {
  if (typeof data !== 'object' || data === null || Array.isArray(data))
    throw new InputError(
      `An assignment cannot be ${quote(data)}. It has keys, such as name, title and parts.`,
    );
  if ('version' in data && typeof data.version === 'number' && data.version > ASSIGNMENT_VERSION)
    throw new Fault(
      ['version'],
      `This assignment has version ${quote(data.version)}, so it was made for a newer Writeback Lab. This one reads version ${ASSIGNMENT_VERSION}.`,
    );
  requireShallow(data);
}

/** Those of one variant. sample.ts tries many, and runs them. */
function faultsIn(assignment: Assignment): Finding[] {
  const { draw, parts, text } = assignment;
  const drawn = attempt(() => {
    requireAtMost('characters in an assignment', JSON.stringify(assignment).length, ASSIGNMENT_LIMITS.length);
    within(['draw'], () => requireAtMost('draws', Object.keys(draw).length, ASSIGNMENT_LIMITS.draws));
    requireKnownDraws(draw);
    return valuesFor(assignment, { practice: 0 });
  });
  if (drawn instanceof InputError) return [findingOf(drawn)];
  const faults = [
    ...faultsOf(() => within(['text'], () => withFigures(withValues(text, drawn, ['text'])))),
    ...parts.flatMap((part, index) =>
      parts.findIndex(({ id }) => id === part.id) < index
        ? [{ path: ['parts', index, 'id'], problem: `Two parts have the id ${quote(part.id)}.` }]
        : faultsOf(() => posePart(assignment, drawn, part, index)),
    ),
  ];
  // Every part finds a fault in the machine that they share.
  return [...new Map(faults.map((fault) => [JSON.stringify(fault), fault])).values()];
}

/** Of a part whose kind is unknown, the schema only says that the whole part does not fit. */
function withKindsNamed(fault: Finding, data: unknown): Finding {
  const [list, index = '', key] = fault.path;
  if (list !== 'parts' || key !== 'kind') return fault;
  const kind = (data as { parts: Record<string, { kind?: unknown } | undefined> }).parts[index]?.kind;
  const wrong = kind === undefined ? 'kind is missing.' : `kind cannot be ${quote(kind)}.`;
  return { ...fault, problem: `${wrong} It takes ${oneOf(Object.keys(KINDS))}.` };
}

/** Never throws for what the data holds. */
export function checkAssignment(data: unknown): Checked {
  const unreadable = faultsOf(() => requireReadable(data));
  if (unreadable.length > 0) return { faults: unreadable };
  const parsed = assignmentShape.safeParse(data, { reportInput: true });
  if (!parsed.success) return { faults: misfitsOf(parsed.error).map((fault) => withKindsNamed(fault, data)) };
  const faults = faultsIn(parsed.data);
  return faults.length > 0 ? { faults } : { assignment: parsed.data, faults: [] };
}

/** Throws the first `Fault`. */
export function readAssignment(data: unknown): Assignment {
  const { assignment, faults } = checkAssignment(data);
  if (assignment) return assignment;
  const [{ path, problem } = { path: [], problem: '' }] = faults;
  throw new Fault(path, problem);
}
