/**
 * The link that a student is given, and the one that they hand in. Both are untrusted, and carry the whole assignment
 * unless it is a shipped one. Their checksums are no secret: they tell a damaged link, and stop no cheat.
 */
import * as z from 'zod';
import { requireAtMost } from '../../scenario/check';
import { oneOf } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { LIMITS } from '../../scenario/limits';
import { LINK_VERSION, checkVersion } from '../../scenario/link';
import { packText, unpackText } from '../../scenario/pack';
import type { Assignment } from './assignment';
import { DIGEST_LENGTH, digestOf } from './digest';
import { exerciseOf } from './exercise';
import { readAssignment } from './format';
import { readId } from './ids';
import { ASSIGNMENT_LIMITS } from './limits';
import { findAssignment, shippedAssignments } from './shipped';

export const STUDENT_LINK = /#\/assignment(?:[/?]|$)/;
export const HAND_IN_LINK = /#\/hand-in(?:[/?]|$)/;

/** By the ids of the parts. A part that is left out has no answer. */
export type Answers = Readonly<Record<string, string>>;

/** An id may be any word, such as "constructor". */
export const answerTo = (answers: Answers, part: string): string =>
  Object.hasOwn(answers, part) ? (answers[part] ?? '') : '';

/** Which assignment a link is for. `packed` is the whole of it, unless it ships. */
export interface Named {
  readonly name: string;
  readonly packed?: string;
}

export interface HandIn extends Named {
  readonly id: string;
  /** That of the exercise which the student saw. */
  readonly digest: string;
  readonly answers: Answers;
}

const names = new WeakMap<Assignment, Named>();

function namedOf(assignment: Assignment): Named {
  const known = names.get(assignment);
  if (known) return known;
  const [{ name }, text] = [assignment, JSON.stringify(assignment)];
  const named = text === JSON.stringify(findAssignment(name)) ? { name } : { name, packed: packText(text) };
  names.set(assignment, named);
  return named;
}

export function assignmentOf({ name, packed }: Named): Assignment {
  const assignment =
    packed === undefined
      ? findAssignment(name)
      : unpackText(packed, 'assignment', (text) => readAssignment(JSON.parse(text)));
  if (assignment) return assignment;
  if (name === '')
    throw new InputError('This link holds no assignment. If it names the file of one, that file is needed.');
  const shipped = oneOf(shippedAssignments().map((one) => one.name));
  throw new InputError(
    `There is no assignment ${quote(name)}. The link may have been cut short, unless it means ${shipped}.`,
  );
}

/** Mail programs take a sign at the end of a link for part of the sentence, so none is left as it is. */
const encodeId = (id: string): string =>
  encodeURIComponent(id).replace(
    /[^A-Za-z\d%]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`,
  );

/** The fragment, from its `#` on. The checksum comes first, since a link that lost it would pass for a typed one. */
export function writeStudentLink(assignment: Assignment, given?: string): string {
  const { name, packed } = namedOf(assignment);
  const id = given === undefined ? undefined : readId(given);
  const pairs = [
    `v=${LINK_VERSION}`,
    ...(id === undefined && packed === undefined ? [] : [`sum=${digestOf(name, packed, id)}`]),
    ...(packed === undefined ? [] : [`z=${packed}`]),
    ...(id === undefined ? [] : [`id=${encodeId(id)}`]),
  ];
  return `#/assignment/${name}?${pairs.join('&')}`;
}

/** The same for an assignment that is a file at `src`. The id comes first, so that a link which is cut short opens nothing. */
export const writeFileLink = (src: string, id?: string): string =>
  `#/assignment?v=${LINK_VERSION}${id === undefined ? '' : `&id=${encodeId(readId(id))}`}&src=${encodeURIComponent(src)}`;

function piecesOf(address: string, route: RegExp, what: string): { name: string; query: URLSearchParams } {
  requireAtMost('characters in a link', address.length, LIMITS.textBytes);
  const start = address.search(route);
  if (start < 0) throw new InputError(`This is not ${what}.`);
  const [path = '', ...rest] = address.slice(start).trim().split('?');
  const query = new URLSearchParams(rest.join('?'));
  // A link that ends within `v=1` is cut short, and its checksum will say so.
  checkVersion(query.get('v')?.replace(/^$/, '1') ?? String(LINK_VERSION));
  return { name: path.split('/')[2] ?? '', query };
}

export function readStudentLink(address: string): Named & { readonly id?: string } {
  const { name, query } = piecesOf(
    address,
    STUDENT_LINK,
    'a link to an assignment, which has “#/assignment/” in it',
  );
  const [sum, packed, id] = ['sum', 'z', 'id'].map((key) => query.get(key) ?? undefined);
  // An id may be added by hand to the link for a whole class.
  if (sum !== undefined && sum !== digestOf(name, packed, id) && sum !== digestOf(name, packed, undefined))
    throw new InputError(
      'This link is damaged. It may have been cut short when it was copied, so copy the whole of it again.',
    );
  return { name, packed, id: id ? readId(id) : undefined };
}

const workShape = z.tuple([
  z.string(),
  z.string(),
  z.array(z.tuple([z.string(), z.string().max(ASSIGNMENT_LIMITS.answerLength)])).max(ASSIGNMENT_LIMITS.parts),
]);

/** The fragment. It has only letters, digits and `_-=&?#/`, and ends in its checksum. */
export function writeHandIn(
  assignment: Assignment,
  given: string,
  answers: Answers,
  digest?: string,
): string {
  const { name, packed } = namedOf(assignment);
  const id = readId(given);
  const answered = assignment.parts
    .map((part) => [part.id, answerTo(answers, part.id).trim()] as const)
    .filter(([, answer]) => answer !== '');
  for (const [part, answer] of answered)
    requireAtMost(
      `characters in the answer to ${quote(part)}`,
      answer.length,
      ASSIGNMENT_LIMITS.answerLength,
    );
  const work = packText(JSON.stringify([id, digest ?? exerciseOf(assignment, { id }).digest, answered]));
  const whole = packed === undefined ? '' : `&z=${packed}`;
  return `#/hand-in/${name}?v=${LINK_VERSION}${whole}&h=${work}&sum=${digestOf(name, packed, work)}`;
}

/** A line break within it does no harm, since the checksum shows that the pieces belong together. */
export function readHandIn(address: string): HandIn {
  const { name, query } = piecesOf(
    address.replace(/\s+/g, ''),
    HAND_IN_LINK,
    'a hand-in, which has “#/hand-in/” in it',
  );
  const [sum = '', packed, work = ''] = ['sum', 'z', 'h'].map((key) => query.get(key) ?? undefined);
  if (sum.length < DIGEST_LENGTH)
    throw new InputError('This hand-in has been cut short: it should end in “&sum=” and twelve signs.');
  if (!sum.startsWith(digestOf(name, packed, work)))
    throw new InputError('This hand-in is damaged: its checksum does not match. Copy the link again.');
  const [id, digest, answers] = unpackText(work, 'work', (text) => workShape.parse(JSON.parse(text)));
  return { name, packed, id: readId(id), digest, answers: Object.fromEntries(answers) };
}

/** The assignment of a student's link or of a hand-in. */
export const assignmentInLink = (address: string): Assignment =>
  assignmentOf(HAND_IN_LINK.test(address) ? readHandIn(address) : readStudentLink(address));
