/** Students' ids, which a roster and the student seldom spell alike. */
import { requireAtMost } from '../../scenario/check';
import { InputError } from '../../scenario/input-error';
import { ASSIGNMENT_LIMITS } from './limits';

/** Without what cannot be seen, and without the `'007` or `="007"` by which a spreadsheet keeps a number as text. */
export const tidyId = (id: string): string =>
  id
    .normalize('NFKC')
    .replace(/[\s\p{Cc}]+/gu, (space) => (space === '\uFEFF' ? '' : ' '))
    .replace(/[\p{Cf}\p{Cs}]/gu, '')
    .trim()
    .replace(/^'|^="(.*)"$/, '$1')
    .trim();

/** What the draws are seeded by. Case and spaces do not count, nor does the way a spreadsheet writes a number. */
export function canonicalId(id: string): string {
  const plain = tidyId(id).toLowerCase().replaceAll(' ', '').replaceAll('’', "'");
  if (/^[1-9]\d{0,2}(?:[.,']\d{3})+$/.test(plain)) return plain.replace(/\D/g, '');
  return /^\d+(?:[.,]0+)?$/.test(plain) ? plain.replace(/^0+(?=\d)|[.,]0+$/g, '') : plain;
}

export const sameId = (a: string, b: string): boolean => canonicalId(a) === canonicalId(b);

export function readId(given: string): string {
  const id = tidyId(given);
  if (id === '') throw new InputError('The id is empty.');
  requireAtMost('characters in an id', id.length, ASSIGNMENT_LIMITS.idLength);
  return id;
}

/** The column that is headed `id`, or -1. A roster without one is known by its first. */
export const findIdColumn = (headings: readonly string[]): number =>
  headings.findIndex((heading) => canonicalId(heading) === 'id');
