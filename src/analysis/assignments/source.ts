/** An assignment from a file's text. It stands apart, since only this needs the YAML parser. */
import { InputError } from '../../scenario/input-error';
import { readSource } from '../documents/source';
import type { Assignment } from './assignment';
import { checkAssignment } from './format';
import { assignmentInLink } from './links';

const ONLY_A_LINK = /^\S*#\/(?:assignment|hand-in)\/\S+$/;

/** The text is YAML or JSON, or holds just a link. An error names the first fault and its line. */
export function assignmentInText(text: string): Assignment {
  if (ONLY_A_LINK.test(text.trim())) return assignmentInLink(text.trim());
  const source = readSource(text);
  const checked = source.faults.length === 0 ? checkAssignment(source.data) : undefined;
  if (checked?.assignment) return checked.assignment;
  const [first] = checked?.faults.map(source.place) ?? source.faults;
  throw new InputError(`Line ${first?.line ?? 1}: ${first?.problem ?? ''}`);
}
