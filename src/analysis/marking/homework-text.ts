/** What was set, from what a teacher has of it: a link, a file that holds one, or an assignment's own file. */
import { plural } from '../../scenario/format';
import { InputError } from '../../scenario/input-error';
import { assignmentInText } from '../assignments/source';
import { linksIn, requireWhole } from './find-links';
import { challengeInLink, ofAssignment, type Homework } from './homework';
import { HAND_IN_LINKS, LAB_LINKS, type LinkForm } from './link-forms';

export const formOf = ({ kind }: Pick<Homework, 'kind'>): LinkForm =>
  kind === 'assignment' ? HAND_IN_LINKS : LAB_LINKS;

/** `name` is what a message calls the text. */
export function homeworkInText(text: string, name: string): Homework {
  const links = [...linksIn(text), ...HAND_IN_LINKS.linksIn(text)];
  const [link = ''] = links;
  const isFile = /^ *"?parts"?\s*:|[{,]\s*"?parts"?\s*:\s*\[/m.test(text);
  if (!isFile && text.includes('#/assignment?'))
    throw new InputError(`${name} only names a file on your site. Give that file.`);
  if (!isFile && links.length !== 1)
    throw new InputError(
      `${name} holds ${plural(links.length, 'link')}, and should hold an assignment, or the link that you set and no other.`,
    );
  if (!isFile && !HAND_IN_LINKS.start.test(link)) return challengeInLink(requireWhole(link));
  try {
    return ofAssignment(assignmentInText(isFile ? text : link));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}
