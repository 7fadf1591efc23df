/** Finds the names and values in pasted settings, whatever their form. It does not judge the values. */
import { plural } from '../format';
import { LIMITS } from '../limits';
import { afterHash, isTranscript, listingsAmong, namesFor, type Bare } from './conventions';
import { BDFLUSH, bdiFile, canonical, DIRTY_KNOBS, isKnob, isMisspelt } from './knobs';
import { afterPrompt, isComment, noteOn, sectionOf, type Line } from './lines';
import type { LineNote, Verdict } from './reading';
import { isCommand, Shell, type Effect } from './shell';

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
}

const MENTIONS_A_KNOB = /dirty|bdflush|(?:min|max)_ratio|strict_limit/i;
const ASSIGNMENT = /^(- ?)?([\w*/][^ =]*) ?= ?(.*)$/;
const PATH_AND_VALUE =
  /^(\/(?:proc\/sys|sys)\/[^ =]*[a-z_]|dirty\w+|m(?:in|ax)_ratio|strict_limit) ?: ?(.*)$/;
const NAME_AND_VALUE = /^(\w+\.[\w.%-]+|\w+(?:\(\w+\))?) ?: ?(.*)$/;

/** A command, and what has been seen of its output. */
interface Running extends Pick<Effect, 'reads' | 'prints'> {
  readonly statements: Statement[];
  readonly values: Line[];
  readonly listed: Set<string>;
  /** It was typed at a `#` prompt. */
  readonly hashed: boolean;
}

class Scanner {
  readonly statements: Statement[] = [];
  readonly notes: LineNote[] = [];
  private readonly bare: (Bare & { shown?: boolean })[] = [];
  private readonly shell = new Shell();
  private running: Running | undefined;
  /** Of a tuned profile. */
  private section: string | undefined;
  /** The file that `tail` or `head` has just announced. */
  private announced: string | undefined;

  constructor(private readonly transcript: boolean) {}

  scan(line: Line): void {
    const { text } = line;
    const inFile = this.running?.prints === 'writes' && !this.running.hashed;
    const hashed = this.transcript && !inFile ? afterHash(text) : undefined;
    const typed = hashed ?? afterPrompt(text);
    if (typed !== undefined) this.command(line, typed, hashed !== undefined);
    else if (isComment(text)) this.comment(line);
    else if (sectionOf(text) !== undefined) {
      this.endCommand();
      this.section = sectionOf(text);
    } else if (isCommand(text) && !(ASSIGNMENT.test(text) && (this.section ?? /^dirty_/.exec(text))))
      this.command(line, text, false);
    // A here-document has `> ` before its lines, and `grep -r` the file's name.
    else this.output(line, text.replace(/^> |^\/[^ :=]*(?:\.conf|meminfo):(?:\d+:)? ?/, ''));
  }

  finish(): void {
    this.endCommand();
    for (const statement of listingsAmong(this.bare)) statement.shown = true;
    this.statements.sort((a, b) => a.line.number - b.line.number);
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
    this.endCommand();
    this.section = undefined;
    const effect = this.shell.run(typed);
    const first = this.statements.length;
    for (const { name, value, fault } of effect.writes)
      this.statements.push({ line, name, value, fault, shown: false });
    for (const saved of effect.saved) {
      const [, dash, name, value = ''] = ASSIGNMENT.exec(saved.trim()) ?? [];
      if (name) this.statements.push({ line, name: canonical(name), value, shown: false, optional: !!dash });
    }
    const statements = this.statements.slice(first);
    this.running = {
      reads: effect.reads,
      prints: effect.prints,
      statements,
      values: [],
      listed: new Set(),
      hashed,
    };
    if (statements.length > 0 || typed === '') return;
    if (effect.prints ?? effect.reads.length > 0)
      this.note(line, 'ignored', 'A command. Its output is what counts.');
    else if (/(?:vm[./]|^)dirty_|bdi\//.test(typed))
      this.note(line, 'warning', 'This command names a setting, but no value could be taken from it.');
    else this.note(line, 'ignored', 'A command that sets nothing here.');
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
      if (name?.includes('*') === false) this.show(line, name, line.text);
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
    const [, path, content = ''] = PATH_AND_VALUE.exec(text) ?? [];
    const [, dash, assigned, value = ''] = ASSIGNMENT.exec(text) ?? [];
    const [, labelled, reported = ''] = NAME_AND_VALUE.exec(text) ?? [];
    if (header !== undefined) this.announced = this.shell.nameOf(header);
    else if (/permission denied|not permitted|read-only file|invalid argument/i.test(text))
      this.failure(line);
    else if (/^-?\d+(?: \d+)*$/.test(text)) this.bareValue(line);
    else if (path) this.show(line, this.shell.nameOf(path), content);
    else if (assigned) this.assignment(line, canonical(assigned), value, dash !== undefined);
    else if (labelled && !/^(?:sysctl|\w*sh|cat|tee|grep)$/.test(labelled))
      this.report(line, labelled, reported);
    else this.stray(line, text);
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

  private assignment(line: Line, name: string, value: string, optional: boolean): void {
    const { running } = this;
    if (running?.listed.has(name)) running.prints = undefined;
    if (this.section !== undefined) this.tuned(line, name, value);
    else if (DIRTY_KNOBS.has(`vm.${name}`))
      this.note(line, 'warning', `Not used: outside a tuned profile’s [vm] section the name is vm.${name}.`);
    else if (running?.statements.some((write) => write.name === name && write.value === value))
      this.note(line, 'ignored', 'The command’s echo.');
    else {
      const statement = { line, name, value, optional, shown: running?.prints === 'state' };
      this.statements.push(statement);
      if (running?.prints === undefined) this.bare.push(statement);
      else if (statement.shown && isKnob(name)) running.listed.add(name);
    }
  }

  private tuned(line: Line, key: string, given: string): void {
    if (key === 'include') {
      this.note(line, 'warning', 'The included profile may set values that are not in this text.');
      return;
    }
    const value = given.replace(/^(["'])([^"']*)\1/, '$2');
    const short = this.section === 'vm' && !key.includes('.');
    const share = short && key.endsWith('_bytes') ? /^(\d+) ?%/.exec(value)?.[1] : undefined;
    const name = short ? `vm.${share ? key.replace(/bytes$/, 'ratio') : key}` : key;
    if (DIRTY_KNOBS.has(`vm.${name}`))
      this.note(line, 'warning', `Not used: outside the [vm] section the name is vm.${name}.`);
    else this.statements.push({ line, name, value: share ?? value, shown: false });
  }

  /** `name: value`, as FreeBSD, /proc/meminfo and lscpu print it. */
  private report(line: Line, name: string, value: string): void {
    const changed = / ?-> ?(.*)$/.exec(value)?.[1];
    if (changed !== undefined) this.statements.push({ line, name, value: changed, shown: false });
    else if (DIRTY_KNOBS.has(name)) this.assignment(line, name, value, false);
    else this.show(line, name, value);
  }

  private stray(line: Line, text: string): void {
    const name = canonical(text.split(' ', 1)[0] ?? '');
    if (!isComment(text) && (DIRTY_KNOBS.has(name) || isMisspelt(name) || bdiFile(name)))
      this.statements.push({
        line,
        name,
        value: '',
        shown: false,
        fault: 'a line needs the form name = value.',
      });
    else if (isComment(text) || /^(?:\* Applying|\[sudo\]|sysctl:|-\w+\.|EOF$|```)/.test(text))
      this.note(line, 'ignored', 'Not a setting.');
    else if (this.running && !MENTIONS_A_KNOB.test(text)) this.note(line, 'ignored', 'Other output.');
    else this.note(line, 'warning', 'Not recognised as a setting or a command.');
  }
}

/** A command that ends in a backslash goes on in the next line. */
function* joined(lines: readonly Line[], transcript: boolean): Generator<Line> {
  let open: Line | undefined;
  for (const next of lines) {
    const line: Line = open ? { ...open, text: open.text.slice(0, -1) + next.text.replace(/^> /, '') } : next;
    if (!open && !line.text.endsWith('\\')) {
      yield line;
      continue;
    }
    const typed = afterPrompt(line.text) ?? (transcript ? line.text.replace(/^# /, '') : line.text);
    open =
      typed.endsWith('\\') && isCommand(typed) && typed.length < LIMITS.pastedLineLength ? line : undefined;
    if (!open) yield line;
  }
  if (open) yield open;
}

export function findStatements(lines: readonly Line[]): { statements: Statement[]; notes: LineNote[] } {
  const transcript = isTranscript(lines);
  const scanner = new Scanner(transcript);
  for (const line of joined(lines, transcript)) scanner.scan(line);
  scanner.finish();
  return scanner;
}
