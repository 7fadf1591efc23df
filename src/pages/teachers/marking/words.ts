import type { Result } from '../../../analysis/marking/homework';

/** A note as the terminal has it, after "note: ". */
export const asSentence = (note: string): string => note.charAt(0).toUpperCase() + note.slice(1);

/** For a result that the points do not tell. */
export const RESULT_WORDS: Record<Result, string | undefined> = {
  pass: undefined,
  partial: undefined,
  fail: undefined,
  locked: 'Changes what is locked',
  'someone-elses': 'Another student’s exercise',
  unreadable: 'Cannot be read',
  missing: 'No hand-in',
};
