/** Words for moments and for what files hold. */
import { textIn, type Files } from '../../scenario/crash/language';
import { plural } from '../../scenario/format';

/** Early in a run, a millisecond matters. */
export const momentText = (seconds: number): string => `${seconds.toFixed(seconds === 0 ? 0 : 3)} s`;

/** Undefined for a text that can simply be shown. */
export function oddityOf(text: string | undefined): string | undefined {
  if (text === undefined) return 'missing';
  if (text === '') return 'empty';
  return /^\.+$/.test(text) ? 'zeros' : undefined;
}

export const briefly = (text: string | undefined): string =>
  oddityOf(text) ?? (text && text.length > 8 ? plural(text.length, 'block') : (text ?? ''));

/** Those at fault come first, even if they are missing. */
export const namesIn = (files: Files, faulty: readonly string[]): string[] => [
  ...new Set([...faulty, ...Object.keys(files)]),
];

export const filesText = (files: Files, faulty: readonly string[]): string =>
  namesIn(files, faulty)
    .slice(0, 4)
    .map((name) => `${name}: ${briefly(textIn(files, name))}`)
    .join(', ') || 'no files';
