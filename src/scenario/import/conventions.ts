/** Settles what pasted text leaves open: prompt or comment, listing or writes, and which value is whose. */
import { DIRTY_KNOBS, DIRTYTIME, isKnob, isMisspelt } from './knobs';
import { afterPrompt, isComment, type Line } from './lines';
import { isCommand, Shell } from './shell';

/** The command after a `#`, if it is one that reads or writes knobs and not a sentence. */
export function afterHash(text: string): string | undefined {
  const typed = text.replace(/^# ?/, '');
  if (typed === text || !isCommand(typed)) return undefined;
  const { writes, saved, reads, prints } = new Shell().run(typed);
  const named = [...writes.map(({ name }) => name), ...reads].some(
    (name) => isKnob(name) || isMisspelt(name),
  );
  const plain = /^(?:cd \/\S*|cat \/proc\/meminfo|\w+=\S*\$\(\(.*)$/.test(typed);
  const loads = prints !== undefined && /^\S+ (?:-|.*\/|\w+\.\w)/.test(typed);
  return named || plain || loads || saved.length > 0 ? typed : undefined;
}

/** Whether `#` before a command is root's prompt. Otherwise the text is a file, and `#` starts comments. */
export function isTranscript(lines: readonly Line[]): boolean {
  if (lines.some(({ text }) => afterPrompt(text) !== undefined)) return true;
  const opening = lines[0]?.text ?? '';
  if (!opening.startsWith('#') || !isCommand(opening.replace(/^# ?/, ''))) return false;
  // A file gives itself away by a command with no prompt, or by a setting that no command printed.
  let printing = false;
  for (const { text } of lines) {
    if (isComment(text)) printing = /^(?:\S+ )?(?:\S*sysctl|cat|e?grep) /.test(afterHash(text) ?? '');
    else if (isCommand(text) || (!printing && /^-?\w+[./][^ =]+ ?=/.test(text))) return false;
  }
  return true;
}

/** A `name = value` line that no command accounts for, or a comment among such lines. */
export interface Bare {
  readonly line: Line;
  readonly name?: string;
  readonly value?: string;
}

/** Those of the lines that are a listing: all six dirty settings in alphabetical order, with no comments. */
export function listingsAmong<T extends Bare>(bare: readonly T[]): T[] {
  const order = [...DIRTY_KNOBS.keys()];
  const commented = ({ line }: Bare): boolean => /(?:^| )[#;]/.test(line.text);
  const relevant = bare.filter(({ name }) => name === undefined || DIRTY_KNOBS.has(name));
  // Beside a listing there may be a file, whose comments are its own.
  const alone = relevant.filter(({ name }) => name !== undefined).length === order.length;
  if (alone && relevant.some(commented)) return [];
  return relevant.flatMap((first, index) => {
    if (first.name !== order[0]) return [];
    const run = relevant.slice(index, index + order.length);
    const before = relevant[index - 1];
    const headed = before !== undefined && before.name === undefined;
    const whole = order.every((name, at) => run[at]?.name === name && !run[at].line.text.startsWith('-'));
    return whole && !headed && !run.some(commented) ? run : [];
  });
}

/** The names for the bare values that a command printed, or undefined if they do not pair off. */
export function namesFor(reads: readonly string[], values: readonly string[]): string[] | undefined {
  // Kernels before 4.1 lack dirtytime.
  const names = reads.filter((name) => values.length >= reads.length || name !== DIRTYTIME);
  if (names.length !== values.length) return undefined;
  // The locale decides whether a glob puts dirtytime last. It is hours in seconds, so much the larger.
  const at = names.indexOf(DIRTYTIME);
  if (names[at - 1] === 'vm.dirty_writeback_centisecs' && Number(values[at - 1]) > Number(values[at]))
    names.splice(at - 1, 2, DIRTYTIME, 'vm.dirty_writeback_centisecs');
  return names;
}
