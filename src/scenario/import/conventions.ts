/** Settles what pasted text leaves open: prompt or comment, listing or writes, and which value is whose. */
import { LIMITS } from '../limits';
import { DIRTY_KNOBS, DIRTYTIME, isKnob, isMisspelt } from './knobs';
import { afterPrompt, isComment, withoutComment, type Line } from './lines';
import { isCommand, PROGRAM_WITHIN, Shell } from './shell';

/** Whether the text is a command that reads or writes knobs or starts a job, and not a sentence. */
function bearsOnKnobs(typed: string): boolean {
  if (!isCommand(typed)) return false;
  const { writes, saved, reads, prints, jobs, free } = new Shell().run(typed);
  const named = [...writes.map(({ name }) => name), ...reads].some(
    (name) => isKnob(name) || isMisspelt(name),
  );
  const plain = /^(?:cd \/\S*|cat \/proc\/meminfo|\w+=\S*\$\(\(.*)$/.test(typed);
  const loads = prints !== undefined && /^\S+ (?:-|.*\/|\w+\.\w)/.test(typed);
  return named || plain || loads || saved.length + jobs.length > 0 || free !== undefined;
}

/** The command after a `#`, if it is one. */
export function afterHash(text: string): string | undefined {
  const typed = text.replace(/^# ?/, '');
  return typed !== text && bearsOnKnobs(typed) ? typed : undefined;
}

const MOST_TRIES = 8;
const QUOTED = /"((?:[^"\\]|\\.)*)"|(?<!\w)'([^']*)'|`([^`]+)`/g;

/** Up to a `)` that closes nothing, as at the end of a subshell. */
const withoutStrayBracket = (text: string): string => text.replace(/^([^()]*)\).*/, '$1');

/** The commands inside a line of anything else: behind an unknown prompt, or in a unit file, YAML or a sentence. */
export function commandsWithin(line: string): string[] {
  const text = withoutComment(line);
  const quotations = [...text.matchAll(QUOTED)];
  const commands: string[] = [];
  let [done, tries] = [0, 0];
  for (const { index } of text.matchAll(PROGRAM_WITHIN)) {
    if (index < done) continue;
    const around = quotations.find((span) => span.index < index && index < span.index + span[0].length);
    const rest = text.slice(index, around && around.index + around[0].length - 1);
    // It ends with its quotation, or else with its clause.
    const typed = around
      ? rest
      : withoutStrayBracket(rest).replace(/(?<=\w)[.,](?: .*|$)|(?<=\w)[\]}]+,?$(?<!\$\{\w+\})/, '');
    const command = around?.[1] === undefined ? typed : typed.replace(/\\(["\\])/g, '$1');
    // “free” ends many a sentence.
    if (!(command === 'free' && /\w $/.test(text.slice(0, index))) && bearsOnKnobs(command)) {
      commands.push(command);
      done = index + typed.length;
    } else if (++tries === MOST_TRIES) break;
  }
  return commands;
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

/** A command that ends in a backslash goes on in the next line. */
export function* joined(lines: readonly Line[], transcript: boolean): Generator<Line> {
  let open: Line | undefined;
  for (const next of lines) {
    const line: Line = open ? { ...open, text: open.text.slice(0, -1) + next.text } : next;
    const { text } = line;
    const goesOn = text.endsWith('\\') && text.length < LIMITS.pastedLineLength;
    open =
      goesOn && (transcript || !isComment(text)) && (isCommand(text) || text.search(PROGRAM_WITHIN) >= 0)
        ? line
        : undefined;
    if (!open) yield line;
  }
  if (open) yield open;
}

/** A `name = value` line that no command accounts for, or a comment among such lines. */
export interface Bare {
  readonly line: Line;
  readonly name?: string;
  readonly value?: string;
}

const commented = ({ line }: Bare): boolean => /(?:^| )[#;]/.test(line.text);
/** No listing has a comment or a leading dash. */
const unadorned = (bare: Bare): boolean => !commented(bare) && !bare.line.text.startsWith('-');

/**
 * Those of the lines that are a listing: all six dirty settings in alphabetical order, or any that show a byte
 * limit of 0 beside its ratio, which no write could set.
 */
export function listingsAmong<T extends Bare>(bare: readonly T[]): T[] {
  const order = [...DIRTY_KNOBS.keys()];
  const relevant = bare.filter(({ name }) => name === undefined || DIRTY_KNOBS.has(name));
  const total = relevant.filter(({ name }) => name !== undefined).length;
  const hasComments = relevant.some(commented);
  const listed: T[] = [];
  for (let at = 0; at < relevant.length; at++) {
    // A comment heads a file. Beside a listing there may be a file, whose comments are its own.
    if (at > 0 && relevant[at - 1]?.name === undefined) continue;
    const six = relevant.slice(at, at + order.length);
    const names = six.map(({ name }) => name);
    const end = names.findIndex((name, index) => name === undefined || names.indexOf(name) < index);
    const run = end < 0 ? six : six.slice(0, end);
    const zeroed = ({ name = '', value }: Bare): boolean =>
      value === '0' &&
      name.endsWith('_bytes') &&
      run.some((twin) => twin.name === name.replace('bytes', 'ratio'));
    const opens = at === 0 || relevant[at - 1] === listed.at(-1);
    const listing = names.join() === order.join() || (opens && run.some(zeroed));
    if (!listing || !run.every(unadorned) || (run.length === total && hasComments)) continue;
    listed.push(...run);
    at += run.length - 1;
  }
  return listed;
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
