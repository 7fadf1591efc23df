/** Reads the ASSIGNMENT that a command names. */
import { existsSync } from 'node:fs';
import type { Assignment } from '../analysis/assignments/assignment';
import { assignmentInLink } from '../analysis/assignments/links';
import { findAssignment, shippedAssignments } from '../analysis/assignments/shipped';
import { assignmentInText } from '../analysis/assignments/source';
import { attempt } from '../scenario/edit';
import { oneOf } from '../scenario/format';
import { InputError, quote } from '../scenario/input-error';
import { nameOfFile, readTextFile } from './inputs';

/** A shipped name, a file (of YAML, or with a link in it) or a link. */
export function readAssignmentArgument(argument: string): Assignment {
  const shipped = findAssignment(argument);
  if (shipped) return shipped;
  if (existsSync(argument)) {
    const text = readTextFile(argument);
    const read = attempt(() => assignmentInText(text));
    if (read instanceof InputError) throw new InputError(`${nameOfFile(argument)}: ${read.message}`);
    return read;
  }
  if (argument.includes('#')) return assignmentInLink(argument);
  const names = oneOf(shippedAssignments().map(({ name }) => name));
  throw new InputError(`${quote(argument)} is not a link, a file or a shipped assignment (${names}).`);
}
