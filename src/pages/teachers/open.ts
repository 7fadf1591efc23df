/** Makes a draft of a file or a link that the teacher brings. */
import { assignmentInLink, HAND_IN_LINK, STUDENT_LINK } from '../../analysis/assignments/links';
import { writeYaml } from '../../analysis/documents/edit';
import { NEITHER, kindOfText } from '../../analysis/documents/kind';
import { dataInLessonLink } from '../../analysis/lessons/link';
import { textOf } from '../../lab/workbench/files';
import { requireAtMost } from '../../scenario/check';
import { InputError, quote } from '../../scenario/input-error';
import { LIMITS } from '../../scenario/limits';
import { fetchText } from '../use-fetched';
import { writingAt } from './addresses';
import { newDraftId } from './drafts';
import { keepText } from './starts';

/** The address at which it is edited. A text with faults is taken, since the editor is where they are mended. */
function opened(text: string, name: string): string {
  requireAtMost(`characters in ${quote(name)}`, text.length, LIMITS.documentLength);
  if (/^\s*<(!doctype|html)/i.test(text))
    throw new InputError(`${quote(name)} is a web page. Open the .yaml file that Save file gave you.`);
  if (!kindOfText(text)) throw new InputError(`${quote(name)} ${NEITHER}`);
  const draft = newDraftId();
  keepText(draft, text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'));
  return writingAt({ draft });
}

export const openFile = async (file: File): Promise<string> => opened(await textOf(file), file.name);

export async function openLink(typed: string): Promise<string> {
  const link = typed.trim();
  const [, name, search] = /#\/lesson(?:\/([\w-]+))?(?:\?(.*))?$/s.exec(link) ?? [];
  const src = new URLSearchParams(/#[^?]*\?(.*)$/s.exec(link)?.[1]).get('src');
  if (src !== null) return opened(await fetchText(src), src);
  if (name) return writingAt({ new: 'lesson', from: name });
  if (search) return opened(writeYaml(dataInLessonLink(new URLSearchParams(search))), link);
  if (STUDENT_LINK.test(link) || HAND_IN_LINK.test(link))
    return opened(writeYaml(assignmentInLink(link)), link);
  if (/#\/lab\b/.test(link)) return writingAt({ new: 'lesson', lab: link.slice(link.indexOf('#')) });
  throw new InputError(`${quote(link)} is not a link to a lesson, an assignment or the lab.`);
}
