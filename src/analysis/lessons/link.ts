/** A link that carries a whole lesson. Its checksum tells a damaged one, and names the student's progress in it. */
import { requireAtMost, requireShallow } from '../../scenario/check';
import { InputError } from '../../scenario/input-error';
import { LIMITS } from '../../scenario/limits';
import { LINK_VERSION, checkVersion } from '../../scenario/link';
import { packText, unpackText } from '../../scenario/pack';
import { digestOf } from '../assignments/digest';
import { pathText } from '../assignments/fault';
import type { Lesson } from './lesson';
import { playable } from './playable';

const sourceOf = (packed: string): string => `v=${LINK_VERSION}&sum=${digestOf(packed)}&z=${packed}`;

/** The fragment, from its `#` on. It has the file's data, and so none of its comments. */
export const writeLessonLink = (data: unknown): string =>
  `#/lesson?${sourceOf(packText(JSON.stringify(data)))}`;

/** The file's data, which may have faults. */
export function dataInLessonLink(query: URLSearchParams): object {
  checkVersion(query.get('v') || String(LINK_VERSION));
  const packed = query.get('z') ?? '';
  requireAtMost('characters in a link', packed.length, LIMITS.textBytes);
  if (query.get('sum') !== digestOf(packed))
    throw new InputError(
      'This link is damaged. It may have been cut short when it was copied, so copy the whole of it again.',
    );
  return unpackText(packed, 'lesson', (text) => {
    requireAtMost('characters in a lesson', text.length, 3 * LIMITS.documentLength);
    const data: unknown = JSON.parse(text);
    requireShallow(data);
    return Object(data) as object;
  });
}

export function readLessonLink(query: URLSearchParams): Lesson {
  const {
    lesson,
    faults: [fault],
  } = playable(query.get('sum') ?? '', dataInLessonLink(query));
  if (!lesson)
    throw new InputError(`${pathText(fault?.path ?? []) || 'The lesson'}: ${fault?.problem ?? ''}`);
  return { ...lesson, source: sourceOf(query.get('z') ?? '') };
}
