/** Reads the lines of a policy into a tree of triggers and actions. Each line can have one fault. */
import { POLICY_LIMITS, POLICY_TICK_MS } from '../limits';
import { suggestion } from '../names';
import type { Bytecode, Rule } from './bytecode';
import { readExpression } from './expression';
import { ACTIONS, DEFINITIONS, GAUGES, KEYWORDS, PICKS, TRIGGERS, isGauge } from './language';
import { NOUNS, Terms, UNITS, literalOf, read, type Term } from './terms';
import { Line, Stumble, type Fault, type Span, type Word } from './words';

interface Placed extends Span {
  readonly line: Line;
}

export interface Trigger extends Placed {
  readonly word: 'when' | 'while' | 'every';
  readonly term: Term;
  readonly body: Statement[];
}

export interface Action extends Placed {
  readonly word: Rule['action'];
  /** How much to write, how long to pause, or a variable's new value. */
  readonly term?: Term;
  readonly until?: Term;
  readonly pick?: Rule['pick'];
  readonly variable?: number;
}

export type Statement = Trigger | Action;

export type Variable = Bytecode['variables'][number] & { readonly first: Term };

export interface Parsed {
  readonly statements: readonly Statement[];
  readonly variables: readonly Variable[];
  readonly faults: readonly Fault[];
}

const TRIGGER_WORDS = TRIGGERS.map(({ label }) => label);
const OPENING_WORDS = [...TRIGGERS, ...ACTIONS, ...DEFINITIONS].map(({ label }) => label);
const ENDS = ['', ',', ';'];
const NESTING_MAX = 8;

const OTHER_OPENINGS = new Map(
  Object.entries({
    when: ['if', 'whenever', 'unless'],
    every: ['each'],
    write: ['flush', 'sync', 'send', 'start'],
    pause: ['wait', 'sleep', 'block', 'hold', 'throttle'],
    remember: ['var', 'int'],
    let: ['const', 'define'],
  }).flatMap(([ours, others]) => others.map((other) => [other, ours])),
);

class Parser {
  readonly variables: Variable[] = [];
  private readonly names = new Map<string, Term | undefined>();
  private line = new Line(0, '');
  private terms = new Terms(this.line);

  /** Adds the line's statements to `body`. Returns the trigger whose actions are on the lines below, if any. */
  readLine(line: Line, body: Statement[], depth: number): Trigger | undefined {
    this.line = line;
    this.terms = new Terms(line);
    let open: Trigger | undefined;
    do {
      if (!line.sees('let', 'remember')) open = this.rule(body, depth);
      else if (depth === 0) this.definition();
      else line.fail(line.next, `${line.quote(line.next)} belongs at the start of a line, outside any rule.`);
    } while (!open && line.takeIf(';') && !line.sees(''));
    if (!line.sees(''))
      line.fail(line.next, `${line.quote(line.next)} makes no sense here.${this.hintAtEnd()}`);
    return open;
  }

  private hintAtEnd(): string {
    const { text } = this.line.next;
    if (TRIGGER_WORDS.includes(text) || text === 'if')
      return ' The condition comes first, as in “when dirty > 20%: write”.';
    if (text === 'and' || OPENING_WORDS.includes(text)) return ' Put a comma between two actions.';
    return text === '/' ? ' A remark begins with #.' : suggestion(text, ['until', 'oldest first']);
  }

  private expression(): Term {
    return readExpression(this.line, this.names);
  }

  private definition(): void {
    const { line, names, variables } = this;
    const word = line.take().text;
    const name = line.take();
    if (name.sort !== 'name') line.fail(name, `A name is missing, as in “${word} limit = 16MiB”.`);
    if (isGauge(name.text) || KEYWORDS.includes(name.text) || names.has(name.text))
      line.fail(name, `The name ${line.quote(name)} is taken. Choose another.`);
    let term: Term | undefined;
    try {
      term = this.valueFor(name);
      if (word === 'let') return;
      const first = this.terms.amount(term);
      if (variables.length === POLICY_LIMITS.variables)
        line.fail(name, `The limit is ${POLICY_LIMITS.variables} variables.`);
      term = { ...first, code: [{ opcode: 'load', place: variables.length }] };
      variables.push({ name: name.text, kind: first.kind, line: line.number, first });
    } finally {
      names.set(name.text, term);
    }
  }

  private valueFor(name: Word): Term {
    const { line } = this;
    if (!line.takeIf('=')) line.fail(name, `“=” and a value are missing after ${line.quote(name)}.`);
    return this.expression();
  }

  private rule(body: Statement[], depth: number): Trigger | undefined {
    const { line } = this;
    if (!line.sees(...TRIGGER_WORDS)) {
      do body.push(this.action());
      while (line.takeIf(','));
      return undefined;
    }
    if (depth === NESTING_MAX) line.fail(line.next, `The limit is ${NESTING_MAX} rules inside one another.`);
    const trigger = this.trigger();
    if (!line.takeIf(':') && !line.sees('when', 'while'))
      line.fail(
        line.sees('') ? trigger : line.next,
        `A colon is missing after ${line.quote(trigger)}. What is to be done comes after it.`,
      );
    body.push(trigger);
    return line.sees('') ? trigger : this.rule(trigger.body, depth + 1);
  }

  private trigger(): Trigger {
    const { line, terms } = this;
    const opening = line.take();
    const word = opening.text as Trigger['word'];
    const given = this.expression();
    const term =
      word === 'every' ? terms.require(given, 'time', '“every” needs a time') : terms.condition(given, word);
    if (word === 'every' && (literalOf(term) ?? Infinity) < POLICY_TICK_MS * 1e6)
      line.fail(term, `The clock ticks every ${POLICY_TICK_MS}ms, so this cannot be shorter.`);
    return { ...line.since(opening), line, word, term, body: [] };
  }

  private action(): Action {
    const { line } = this;
    const opening = line.take();
    const placed = (parts: Omit<Action, keyof Placed>): Action => ({
      ...parts,
      ...line.since(opening),
      line,
    });
    if (opening.text === 'write') return placed(this.write());
    if (opening.text === 'pause') return placed(this.pause());
    if (opening.text === 'set') return placed(this.set());
    return line.fail(opening, this.whyNoAction(opening));
  }

  private whyNoAction(word: Word): string {
    const { line } = this;
    const { text } = word;
    if (word.sort === 'end') return 'An action is missing after this: write, pause or set.';
    if (text === '/') return 'A remark begins with #.';
    if (text === 'stop') return 'Say when to stop in the rule that starts, as in “write until dirty < 5%”.';
    if (text === 'else' || text === 'otherwise') return 'Give the other case a “when” of its own.';
    if (OPENING_WORDS.includes(text)) return `${line.quote(word)} needs a line of its own.`;
    if (word.sort === 'name' && line.sees('='))
      return `Put “${this.names.has(text) ? 'set' : 'let'}” before ${line.quote(word)}.`;
    const other = OTHER_OPENINGS.get(text);
    const hint = other ? ` Did you mean ${other}?` : suggestion(text, OPENING_WORDS);
    return `${line.quote(word)} is no rule or action.${hint || ' A line looks like “when dirty > 20%: write”.'}`;
  }

  private pick(): Rule['pick'] | undefined {
    const { line } = this;
    if (line.takeIf('oldest')) return (line.takeIf('first'), 'oldest');
    const by = line.takeIf('by', 'newest');
    if (!by) return undefined;
    const { text } = line.take();
    if (by.text === 'by' && (text === 'place' || text === 'file')) return text;
    const orders = Object.values(PICKS).map(({ label }) => `“${label}”`);
    return line.fail(line.since(by), `The orders are ${orders.join(', ')}.`);
  }

  private until(): Term | undefined {
    return this.line.takeIf('until') && this.terms.condition(this.expression(), 'until');
  }

  private amountToWrite(): Term | undefined {
    const { line } = this;
    const everything = line.takeIf('everything');
    if (everything) return { ...everything, kind: 'size', code: [read('dirty')] };
    if (line.sees(...ENDS, ...OPENING_WORDS, 'oldest', 'newest', 'by', 'until', 'if', 'and'))
      return undefined;
    const { text, sort } = line.next;
    if (sort === 'name' && !this.names.has(text) && !Object.hasOwn(GAUGES, text)) {
      const hint = suggestion(text === 'all' ? 'everything' : text, ['everything', 'oldest', 'until']);
      if (hint) line.fail(line.next, `Nothing is called ${line.quote(line.next)}.${hint}`);
    }
    const term = this.expression();
    if (term.share) line.fail(term, `Of what? Say “${line.textOf(term)} of dirty”, or “of memory”.`);
    return this.terms.require(term, 'size', '“write” needs a size');
  }

  private write(): Omit<Action, keyof Placed> {
    const [term, pick, until] = [this.amountToWrite(), this.pick(), this.until()];
    return { word: 'write', term, pick: pick ?? this.pick(), until };
  }

  private pause(): Omit<Action, keyof Placed> {
    const { line } = this;
    const timed = line.takeIf('for') ?? !line.sees(...ENDS, ...OPENING_WORDS, 'until', 'if', 'and');
    const term = timed ? this.terms.require(this.expression(), 'time', '“pause” needs a time') : undefined;
    return { word: 'pause', term, until: this.until() };
  }

  private set(): Omit<Action, keyof Placed> {
    const { line, names, variables } = this;
    const name = line.take();
    const variable = variables.findIndex((other) => other.name === name.text);
    const found = variables[variable];
    if (!found) {
      if (names.has(name.text) && !names.get(name.text)) throw new Stumble();
      return line.fail(name, this.whyNoVariable(name));
    }
    const given = this.valueFor(name);
    const cure =
      found.kind === 'number' && given.kind !== 'condition'
        ? ` Give its first value a unit, as in “remember ${found.name} = 0${UNITS[given.kind]}”.`
        : '';
    const term = this.terms.require(given, found.kind, `${found.name} holds ${NOUNS[found.kind]}`, cure);
    return { word: 'set', term, variable };
  }

  private whyNoVariable(name: Word): string {
    const { text } = name;
    const quoted = this.line.quote(name);
    if (name.sort !== 'name') return 'A name is missing, as in “set total = total + 1”.';
    if (isGauge(text)) return `${quoted} is measured, and cannot be set.`;
    if (this.names.has(text)) return `${quoted} cannot change. Make it with “remember” in place of “let”.`;
    const hint = suggestion(
      text,
      this.variables.map((variable) => variable.name),
    );
    return `There is no variable ${quoted}.${hint || ' Make it with “remember” on a line above.'}`;
  }
}

/** A trigger, while the lines under it are read. One whose line has a fault is only a place for them. */
interface Block {
  readonly indent: number;
  readonly trigger?: Trigger;
  readonly body: Statement[];
  lines: number;
}

export function parse(text: string): Parsed {
  const parser = new Parser();
  const faults: Fault[] = [];
  const statements: Statement[] = [];
  const blocks: Block[] = [];
  function closeBlocks(indent: number): void {
    for (let block; (block = blocks.at(-1)) && block.indent >= indent; blocks.pop()) {
      const { trigger, lines } = block;
      const problem = 'Nothing follows the colon. Put an action after it, or indent some lines below it.';
      if (trigger && lines === 0) faults.push(trigger.line.faultAt(trigger, problem));
    }
  }
  for (const [index, typed] of text.split(/\r\n?|\n/).entries()) {
    const line = new Line(index + 1, typed);
    if (line.sees('')) continue;
    closeBlocks(line.indent);
    const block = blocks.at(-1);
    if (block) block.lines++;
    try {
      const trigger = parser.readLine(line, block?.body ?? statements, blocks.length);
      if (trigger) blocks.push({ indent: line.indent, trigger, body: trigger.body, lines: 0 });
    } catch (error) {
      if (!(error instanceof Stumble)) throw error;
      if (error.fault) faults.push(error.fault);
      if (line.code.endsWith(':') && blocks.length < NESTING_MAX)
        blocks.push({ indent: line.indent, body: [], lines: 0 });
    }
  }
  closeBlocks(0);
  return { statements, variables: parser.variables, faults };
}
