/**
 * Turns a policy's text into bytecode. A rule that pauses, or that reads a gauge of the writer's, goes into the
 * writer's routine, and any other into the flusher's. Each `until` becomes a routine of its own.
 */
import { formatCount } from '../format';
import { POLICY_LIMITS } from '../limits';
import type { Member } from '../parts/declared';
import type { Bytecode, Instruction, Rule } from './bytecode';
import { GAUGES } from './language';
import { parse, type Action, type Statement, type Trigger, type Variable } from './parse';
import { NEGATE, gaugesIn, push, read } from './terms';
import { Stumble, type Fault } from './words';

export type Compiled = { readonly faults: readonly Fault[]; readonly bytecode?: Bytecode };

type Code = readonly Instruction[];

const within = (statement: Statement): Statement[] => [
  statement,
  ...('body' in statement ? statement.body.flatMap(within) : []),
];

const writersGauge = (code: Code = []): string | undefined =>
  gaugesIn(code).find((gauge) => GAUGES[gauge].ofWriter);

const isWriters = (statement: Statement): boolean =>
  within(statement).some(({ word, term }) => word === 'pause' || writersGauge(term?.code));

/** A `while` over nothing but `set` goes round within one decision. Any other keeps its actions going. */
const isLoop = (trigger: Trigger): boolean =>
  trigger.word === 'while' && within(trigger).every(({ word }) => word !== 'write' && word !== 'pause');

const anyOf = (conditions: readonly Code[]): Code =>
  conditions.flatMap((code, index) => (index > 0 ? [...code, { opcode: 'most' } as const] : code));

class Assembler {
  readonly code: Instruction[] = [];
  readonly rules: Rule[] = [];
  /** Each rule's number goes by its place in the text, since the topmost comes first. */
  private readonly actions: readonly Statement[];
  private readonly untils = new Map<number, Code>();
  private readonly marks = new Map<Member<'mark'>, Code>();
  private timers = 0;

  constructor(private readonly statements: readonly Statement[]) {
    this.actions = statements.flatMap(within).filter((statement) => !('body' in statement));
  }

  assemble(variables: readonly Variable[]): void {
    const { code, rules, statements } = this;
    const routine = (entry: number, fill: () => void): void => {
      code[entry] = { opcode: 'jump', place: code.length };
      fill();
      code.push({ opcode: 'end' });
    };
    // The entries of wasm-core/kernels/common/bytecode.h: the start, the flusher and the writer.
    code.length = 3;
    routine(1, () => statements.filter((one) => !isWriters(one)).forEach((one) => this.add(one, [])));
    routine(2, () => statements.filter(isWriters).forEach((one) => this.add(one, [])));
    rules.forEach((rule, number) => {
      const until = this.untils.get(number);
      if (!until) return;
      rules[number] = { ...rule, until: code.length };
      code.push(...until, { opcode: 'answer' });
    });
    routine(0, () => {
      variables.forEach(({ first }, place) =>
        code.push(...first.code, { opcode: 'store', place, value: -1 }),
      );
      this.marks.forEach((level, mark) => code.push(...level, { opcode: 'mark', place: { mark } }));
    });
  }

  private add(statement: Statement, above: readonly Trigger[]): void {
    if ('body' in statement) this.addTrigger(statement, above);
    else this.addAction(statement, above);
    if (this.code.length > POLICY_LIMITS.code) statement.line.fail(statement, tooLong());
  }

  /** Carries out what `fill` adds only if the condition holds. */
  private guarded(condition: Code, fill: () => void): void {
    const { code } = this;
    const test = code.push(...condition, { opcode: 'unless' }) - 1;
    fill();
    code[test] = { opcode: 'unless', place: code.length };
  }

  private addTrigger(trigger: Trigger, above: readonly Trigger[]): void {
    const { word, term, body, line } = trigger;
    if (word === 'every' && this.timers === POLICY_LIMITS.rules)
      line.fail(trigger, `The limit is ${POLICY_LIMITS.rules} timers.`);
    const timer: Code = word === 'every' ? [{ opcode: 'every', place: this.timers++ }] : [];
    const start = this.code.length;
    this.guarded([...term.code, ...timer], () => {
      for (const statement of body) this.add(statement, [...above, trigger]);
      if (isLoop(trigger)) this.code.push({ opcode: 'jump', place: start, value: line.number });
    });
  }

  private addAction(action: Action, above: readonly Trigger[]): void {
    const { word, term, until, line, variable } = action;
    const number = this.actions.indexOf(action);
    if (number >= POLICY_LIMITS.rules) line.fail(action, `The limit is ${POLICY_LIMITS.rules} actions.`);
    this.rules[number] = ruleOf(action, above);
    if (word === 'set') {
      this.code.push(...(term?.code ?? []), { opcode: 'store', place: variable, value: number });
      return;
    }
    const whiles = above.filter((trigger) => trigger.word === 'while');
    const ends = anyOf([
      ...(until ? [until.code] : []),
      ...whiles.map((one) => [...one.term.code, ...NEGATE]),
    ]);
    if (ends.length > 0) this.untils.set(number, ends);
    if (word === 'pause' && !term && ends.length === 0)
      line.fail(action, 'For how long? Say “pause 10ms” or “pause until unsaved < 20%”, or use “while”.');
    const foreign = word === 'write' && writersGauge(ends);
    if (foreign)
      line.fail(
        action,
        `The flusher knows no “${foreign}”, so it cannot stop by that. Use “when” and an amount.`,
      );
    const usual =
      word === 'pause' ? push(0) : ends.length > 0 ? push(Number.MAX_SAFE_INTEGER) : read('dirty');
    const act = (): void => void this.code.push(...(term?.code ?? [usual]), { opcode: word, place: number });
    if (until) this.guarded([...until.code, ...NEGATE], act);
    else act();
    this.noteMarks(action, above);
  }

  /** The levels that the stage draws as lines: the lowest at which writing starts and stops, and pauses begin. */
  private noteMarks({ word, until }: Action, [trigger, ...inner]: readonly Trigger[]): void {
    const note = (mark: Member<'mark'>, level: Code): void => {
      const other = this.marks.get(mark);
      this.marks.set(mark, other ? [...other, ...level, { opcode: 'least' }] : level);
    };
    for (const { holdsAbove, level } of (inner.length === 0 && trigger?.term.thresholds) || [])
      if (holdsAbove) note(word === 'write' ? 'policy_start' : 'policy_brake', level);
    for (const { holdsAbove, level } of until?.thresholds ?? [])
      if (!holdsAbove && word === 'write') note('policy_stop', level);
  }
}

function ruleOf(action: Action, above: readonly Trigger[]): Rule {
  const { word, line, pick = 'oldest', until } = action;
  const trigger = above.at(-1);
  // The first in the text, which need not be the first in the code.
  const [gauge] = [trigger, until && { line, term: until }].flatMap((part) => {
    const words = part?.line.textOf(part.term).toLowerCase().split(/\W+/) ?? [];
    const gauges = gaugesIn(part?.term.code ?? []).filter((name) => name !== 'memory');
    return words.flatMap((name) => gauges.filter((other) => other === name));
  });
  return {
    action: word,
    line: line.number,
    lines: [...new Set([...above, action].map((statement) => statement.line.number))],
    trigger: trigger?.line.textOf(trigger),
    text: line.textOf(action),
    pick,
    until: -1,
    gauge: gauge && { name: gauge, kind: GAUGES[gauge].kind },
  };
}

const tooLong = (): string =>
  `The policy is too long. The limit is ${formatCount(POLICY_LIMITS.code)} instructions of bytecode.`;

const ofWholeText = (problem: string): Compiled => ({
  faults: [{ line: 1, column: 1, endColumn: 2, problem }],
});

/** It has either faults, in the order of their lines, or bytecode. */
export function compilePolicy(text: string): Compiled {
  if (text.length > POLICY_LIMITS.characters)
    return ofWholeText(
      `The limit is ${formatCount(POLICY_LIMITS.characters)} characters, and this policy has ${formatCount(text.length)}.`,
    );
  const { statements, variables, faults } = parse(text);
  if (faults.length > 0) return { faults: faults.toSorted((a, b) => a.line - b.line) };
  const assembler = new Assembler(statements);
  try {
    assembler.assemble(variables);
  } catch (error) {
    if (error instanceof Stumble && error.fault) return { faults: [error.fault] };
    throw error;
  }
  const { code, rules } = assembler;
  if (code.length > POLICY_LIMITS.code) return ofWholeText(tooLong());
  return {
    faults,
    bytecode: { code, rules, variables: variables.map(({ name, kind, line }) => ({ name, kind, line })) },
  };
}
