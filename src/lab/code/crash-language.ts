/** Crash programs, for the code editor. */
import { completionsAt } from '../../scenario/crash/complete';
import type { Language } from './language';

export const CRASH_LANGUAGE: Language = {
  complete(text, offset) {
    const { from, options } = completionsAt(text, offset);
    return {
      from,
      options: options.map(({ label, example, help }) => ({
        label,
        detail: example?.slice(label.length),
        help,
      })),
    };
  },
  words: /^\s*[a-z]+|(?<remark>(?<=^|\s)#.*)/g,
  placeholder: 'write notes "AB"',
};
