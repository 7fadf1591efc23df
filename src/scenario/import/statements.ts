/** Finds the names and values in pasted settings, whatever their form. It does not judge the values. */
import { plural } from '../format';
import { NameFinder, type Found } from './anywhere';
import { conditionsOf } from './conditions';
import { afterHash, commandsWithin, joined, listingsAmong, namesFor, type Bare } from './conventions';
import { memoryIn } from './free';
import type { JobCommand } from './job-commands';
import { BDFLUSH, canonical, DIRTY_KNOBS, FREE, isKnob, isMisspelt, withGlobExpanded } from './knobs';
import { afterPrompt, isComment, noteOn, sectionOf, type Line } from './lines';
import type { LineNote, Step, Verdict } from './reading';
import { isCommand, Shell, type Effect } from './shell';
import { Profile } from './tuned';

export interface Statement {
  readonly line: Line;
  readonly name: string;
  readonly value: string;
  /** The host's state, rather than a write. */
  shown: boolean;
  /** A leading `-` asks for a failure to be passed over. */
  readonly optional?: boolean;
  /** Why the value would never reach the kernel. */
  readonly fault?: string;
  /** The transcript shows that the host did not let the user write it. */
  denied?: boolean;
  /** It stands in some other language, whose variables and templates are not known here. */
  readonly wrapped?: true;
  /** What the reader should be warned of. */
  readonly caveat?: string;
  readonly bound?: Step['bound'];
  /** The line of the condition, function or filter on which it depends. */
  condition?: number;
}

const MENTIONS_A_KNOB =
  /dirty|bdflush|m(?:in|ax)_(?:ratio|bytes)|strict_?limit|nr_requests|max_sectors|read_?ahead|setra|elevator|MemFree/i;
/** Not one of our names, but too near to pass over: DIRTY_RATIO, vmDirtyBytes, elevator. */
const LOOKS_LIKE_OURS =
  /dirty[-_. ]?(?:background|ratio|bytes|expire|writeback)|m(?:in|ax)_ratio|strict_?limit|read_?ahead|nr_requests|max_sectors|elevator/i;
const ASSIGNMENT = /^(- ?)?([\w*/][^ =]*) ?= ?(.*)$/;
const PATH_AND_VALUE = /^(\/(?:proc\/sys|sys)\/[^ =]*[a-z_]|(?:\w+\/)*[a-z_]+) ?: ?([^"',{]+)$/;
const NAME_AND_VALUE = /^(\w+\.[\w.%-]+|\w+(?:\(\w+\))?) ?: ?([^"',]*)$/;
const CODE = /[{}();:]|^- |^(?:if|then|else|fi|for|do|done|case|esac|end)\b/;
const SCHEDULER_LIST = /^(?:none|(?:[\w-]+ )*\[[\w-]+\](?: [\w-]+)*)$/;

const isOurs = (name: string): boolean => isKnob(name) || isMisspelt(name);

/** A command, and what has been seen of its output. */
interface Running extends Pick<Effect, 'reads' | 'prints' | 'free'> {
  readonly statements: Statement[];
  readonly values: Line[];
  readonly listed: Set<string>;
  /** It was typed at a `#` prompt. */
  readonly hashed: boolean;
}

class Scanner {
  statements: Statement[] = [];
  readonly jobs: JobCommand[] = [];
  readonly notes: LineNote[] = [];
  private readonly bare: (Bare & { shown?: boolean })[] = [];
  private readonly shell = new Shell();
  private readonly finder = new NameFinder();
  private readonly profile = new Profile();
  /** `quiet` ones are what a command reads, so they need no value. */
  private readonly found: { found: Found; quiet: boolean }[] = [];
  private readonly unrecognised: Line[] = [];
  /** The names that a sysctl file spells out, which its globs then pass over. */
  private readonly spelt = new Set<string>();
  private readonly globbed = new Set<Statement>();
  private running: Running | undefined;
  /** The file that `tail` or `head` has just announced. */
  private announced: string | undefined;
  private previous = '';
  /** Within a comment as C, Nix and Terraform write them. */
  private commentedOut = false;
  /** How many brackets are open, as in Nix or JSON. */
  private depth = 0;

  constructor(private readonly transcript: boolean) {}

  scan(line: Line): void {
    const { text } = line;
    const inFile = this.running?.prints === 'writes' && !this.running.hashed;
    const hashed = this.transcript && !inFile ? afterHash(text) : undefined;
    const typed = hashed ?? afterPrompt(text);
    const reads = this.announced === undefined ? (this.running?.reads ?? []) : [this.announced];
    if (this.commentedOut || /^\/\*(?: |\*|$)/.test(text)) {
      this.commentedOut = !text.includes('*/');
      this.comment(line);
    } else if (typed !== undefined) this.command(line, typed, hashed !== undefined);
    else if (isComment(text)) this.comment(line);
    else if (reads.some((name) => name.endsWith('/scheduler')) && SCHEDULER_LIST.test(text))
      this.bareValue(line);
    else if (/^[\w .:-]+$/.test(sectionOf(text) ?? '')) {
      this.endCommand();
      this.profile.section = sectionOf(text);
    } else if (isCommand(text) && !(ASSIGNMENT.test(text) && (this.profile.section ?? /^dirty_/.exec(text))))
      this.command(line, text, false);
    // `grep -r` puts the file's name before each line.
    else this.output(line, text.replace(/^\/[^ :=]*(?:\.conf|meminfo):(?:\d+:)? ?/, ''));
    if (isComment(text)) return;
    this.depth = Math.max(0, this.depth + Number(/[{[(]$/.test(text)) - Number(/^[}\])]/.test(text)));
    this.previous = text;
  }

  finish(): void {
    this.endCommand();
    this.placeFound();
    this.statements = this.statements.filter(
      (each) => !(this.globbed.has(each) && this.spelt.has(each.name)),
    );
    for (const each of [this.statements, this.bare]) each.sort((a, b) => a.line.number - b.line.number);
    for (const statement of listingsAmong(this.bare)) statement.shown = true;
    // Around settings, the rest of their language is no cause for alarm.
    const fruitful = this.jobs.length > 0 || this.statements.some(({ name }) => isOurs(name));
    const foreign = this.statements.some(({ wrapped }) => wrapped);
    for (const line of this.unrecognised)
      if ((foreign || (fruitful && CODE.test(line.text))) && !MENTIONS_A_KNOB.test(line.text))
        this.note(line, 'ignored', 'Not a setting.');
      else this.note(line, 'warning', 'Not recognised as a setting or a command.');
  }

  private placeFound(): void {
    this.found.forEach(({ found: { line, name, value, caveat }, quiet }, index) => {
      if (value !== undefined) {
        const statement = { line, name, value, caveat, shown: false, wrapped: true } as const;
        this.statements.push(statement);
        this.bare.push(statement);
      } else if (this.found[index + 1]?.found.name === name || quiet)
        this.note(line, 'ignored', 'It names a setting, and sets nothing.');
      else this.note(line, 'warning', `Not used: no plain value for ${name} could be taken from this line.`);
    });
  }

  private note(line: Line, verdict: Verdict, note: string): void {
    this.notes.push(noteOn(line, verdict, note));
  }

  private show(line: Line, name: string, value: string): void {
    this.statements.push({ line, name, value, shown: true });
  }

  private comment(line: Line): void {
    if (this.running?.prints === 'state') this.endCommand();
    if (!this.transcript || !isCommand(line.text.slice(1).trim())) this.bare.push({ line });
    if (MENTIONS_A_KNOB.test(line.text)) this.note(line, 'ignored', 'A comment.');
  }

  private command(line: Line, typed: string, hashed: boolean): void {
    this.profile.section = undefined;
    if (this.run(line, typed, hashed) || this.anywhere(line, typed) || typed === '') return;
    if (/bdi\/|setra|elevator=/.test(typed))
      this.note(line, 'warning', 'This command names a setting, but no value could be taken from it.');
    else this.note(line, 'ignored', 'A command that sets nothing here.');
  }

  /** False if the command neither writes nor prints anything of interest. */
  private run(line: Line, typed: string, hashed: boolean, wrapped?: true): boolean {
    this.endCommand();
    const { writes, saved, reads, prints, free, jobs } = this.shell.run(typed);
    const first = this.statements.length;
    for (const write of writes) this.statements.push({ line, ...write, wrapped, shown: false });
    for (const text of saved) {
      const [, dash, name, value = ''] = ASSIGNMENT.exec(text.trim()) ?? [];
      if (name) this.write({ line, name: canonical(name), value, wrapped, shown: false, optional: !!dash });
    }
    const statements = this.statements.slice(first);
    this.running = { reads, prints, free, statements, values: [], listed: new Set(), hashed };
    for (const job of jobs) this.jobs.push({ line, ...job });
    const acts = statements.length + jobs.length > 0;
    if (!acts && !(prints ?? free ?? reads.length > 0)) return false;
    if (!acts) this.note(line, 'ignored', 'A command. Its output is what counts.');
    // The line may hold more, and what looks like a query may be a tool's way to write: ansible -m sysctl -a "…".
    for (const found of typed.includes('grep') ? [] : new NameFinder().namesIn(line, typed))
      if (!statements.some(({ name }) => name.endsWith(found.name.replace(/^.*\//, ''))))
        this.found.push({ found, quiet: true });
    return true;
  }

  /** The general rule. False if the line has neither a command nor a known name. */
  private anywhere(line: Line, text: string): boolean {
    const commands = commandsWithin(text);
    for (const typed of commands) this.run(line, typed, false, true);
    if (commands.length > 0) return true;
    const names = this.finder.namesIn(line, text);
    for (const found of names) this.found.push({ found, quiet: false });
    return names.length > 0;
  }

  /** A line of a sysctl file, whose name may be a glob. */
  private write(statement: Statement): void {
    const names = withGlobExpanded(statement.name);
    if (names[0] === statement.name) {
      this.spelt.add(statement.name);
      this.statements.push(statement);
      return;
    }
    this.note(statement.line, 'ignored', 'Every name that it matches has a line of its own.');
    for (const each of names.map((name) => ({ ...statement, name }))) {
      this.statements.push(each);
      this.globbed.add(each);
    }
  }

  private endCommand(): void {
    const { reads = [], values = [] } = this.running ?? {};
    this.running = this.announced = undefined;
    if (values.length === 0) return;
    const names = namesFor(
      reads,
      values.map(({ text }) => text),
    );
    values.forEach((line, index) => {
      const name = names?.[index];
      if (name && (isKnob(name) || !name.includes('*'))) this.show(line, name, line.text);
      else
        this.note(
          line,
          'warning',
          `Not used: ${plural(values.length, 'value')} cannot be paired with the files named. “grep . FILES” prints each with its name.`,
        );
    });
  }

  private output(line: Line, text: string): void {
    const header = /^==> (.+) <==$/.exec(text)?.[1];
    const [, path = '', content = ''] = PATH_AND_VALUE.exec(text) ?? [];
    const [, dash, assigned, value = ''] = ASSIGNMENT.exec(text) ?? [];
    const [, labelled = '', reported = ''] = NAME_AND_VALUE.exec(text) ?? [];
    const memory = memoryIn(text, this.previous, this.running?.free);
    // Other files have keys such as max_bytes too, but grep puts no blank after them.
    const file = /^(?!dirty)\w+: /.test(text) || path === '' ? '' : this.shell.nameOf(path);
    if (header !== undefined) this.announced = this.shell.nameOf(header);
    else if (/permission denied|not permitted|read-only file|invalid argument/i.test(text))
      this.failure(line);
    else if (/^-?\d+(?: \d+)*$/.test(text)) this.bareValue(line);
    else if (memory) this.statements.push({ line, name: FREE, shown: true, ...memory });
    else if (/^total used free /.test(text)) this.note(line, 'ignored', 'The headings of free.');
    else if (isOurs(file)) this.show(line, file, content);
    else if (assigned) this.assignment(line, canonical(assigned), value, dash);
    else if (isKnob(labelled) && !DIRTY_KNOBS.has(labelled)) this.report(line, labelled, reported);
    else this.stray(line, text, path !== '' || labelled !== '');
  }

  private failure(line: Line): void {
    const text = line.text.replaceAll('/', '.');
    const writes = this.running?.statements ?? [];
    const named = writes.filter(({ name }) => text.includes(name.replaceAll('/', '.')));
    if (!/invalid argument/i.test(text)) for (const write of named) write.denied = true;
    if (named.length === 0 && /vm\.dirty_/.test(text))
      this.note(line, 'warning', 'The host reported a failure for this setting.');
    else this.note(line, 'ignored', 'A message from the host.');
  }

  private bareValue(line: Line): void {
    if (this.announced !== undefined) this.show(line, this.announced, line.text);
    else if (this.running?.statements.some(({ value }) => value === line.text))
      this.note(line, 'ignored', 'The command’s echo.');
    else if (this.running?.reads.length) this.running.values.push(line);
    else if (line.text.split(' ').length === 9) this.show(line, BDFLUSH, line.text);
    else this.note(line, 'warning', 'A value with no name. Paste the command that printed it too.');
    this.announced = undefined;
  }

  private assignment(line: Line, key: string, given: string, dash: string | undefined): void {
    const { running, profile } = this;
    const { name, value, ...more } = profile.read(key, given);
    const ours =
      withGlobExpanded(name).some(isOurs) && /^[\w./*?[\]:$%-]+$/.test(name) && !/\w\[["']/.test(name);
    // A sysctl file has no brackets, lists, arrows or closing quotes, so these are another language.
    const foreign =
      this.depth > 0 ||
      (dash === '- ' && /^["']/.test(value)) ||
      /^(?:[=>]|\d+["'`\\]|["']\d+["'][,;])/.test(value);
    if (running?.listed.has(name)) running.prints = undefined;
    if (key === 'include' && profile.section)
      this.note(line, 'warning', 'The included file may set values that are not in this text.');
    else if (profile.section === 'variables') this.note(line, 'ignored', 'A variable.');
    else if (DIRTY_KNOBS.has(`vm.${name}`) && !foreign)
      this.note(line, 'warning', `Not used: outside a tuned profile’s [vm] section the name is vm.${name}.`);
    else if (!ours || foreign) this.stray(line, line.text, true);
    else if (running?.statements.some((write) => write.name === name && write.value === value))
      this.note(line, 'ignored', 'The command’s echo.');
    else {
      const second = /^\S+ [^#;]*dirty_\w+ ?=/.test(value)
        ? 'sysctl reads one setting from a line, and drops the rest.'
        : undefined;
      const statement = {
        line,
        name,
        value,
        caveat: second,
        optional: !!dash,
        shown: running?.prints === 'state',
        ...more,
      };
      this.write(statement);
      if (running?.prints === undefined && !profile.section) this.bare.push(statement);
      else if (statement.shown) running?.listed.add(name);
    }
  }

  /** `name: value`, as FreeBSD, /proc/meminfo and lscpu print it. */
  private report(line: Line, name: string, value: string): void {
    const changed = / ?-> ?(.*)$/.exec(value)?.[1];
    this.statements.push({ line, name, value: changed ?? value, shown: changed === undefined });
  }

  /** `keyed` lines have the form of a setting, though not of one of ours. */
  private stray(line: Line, text: string, keyed: boolean): void {
    const name = canonical(/^(vm[\w./]+)(?: [\w.]+)?$/.exec(text)?.[1] ?? '');
    if (isComment(text)) this.note(line, 'ignored', 'A comment.');
    else if (DIRTY_KNOBS.has(text.slice(1)) && text.startsWith('-')) {
      this.spelt.add(text.slice(1));
      this.note(line, 'ignored', 'It keeps globs off this name.');
    } else if (this.depth === 0 && (DIRTY_KNOBS.has(name) || isMisspelt(name)))
      this.statements.push({
        line,
        name,
        value: '',
        shown: false,
        fault: 'a line needs the form name = value.',
      });
    else if (this.anywhere(line, text)) return;
    else if ((keyed || /^- \w+: /.test(text)) && !LOOKS_LIKE_OURS.test(text))
      this.note(line, 'ignored', 'Not a setting that the model uses.');
    else if (/^(?:\* Applying|\[sudo\]|sysctl:|-\w+\.|EOF$|```)/.test(text))
      this.note(line, 'ignored', 'Not a setting.');
    else if (this.running && !MENTIONS_A_KNOB.test(text)) this.note(line, 'ignored', 'Other output.');
    else this.unrecognised.push(line);
  }
}

export function findStatements(
  lines: readonly Line[],
  transcript: boolean,
): {
  statements: Statement[];
  jobs: JobCommand[];
  notes: LineNote[];
} {
  const scanner = new Scanner(transcript);
  for (const line of joined(lines, transcript)) scanner.scan(line);
  scanner.finish();
  const conditions = conditionsOf(lines);
  for (const statement of scanner.statements) statement.condition = conditions.get(statement.line.number);
  return scanner;
}
