/** Reads a crash program: calls and `expect` lines, or the output of strace. language.ts has the types. */
import { formatCount, oneOf } from '../format';
import { InputError } from '../input-error';
import { readAction, readVerb, VERBS } from './calls';
import { defaultExpectations, readExpectation, type Surroundings } from './expectations';
import { CRASH_LIMITS, ProgramError } from './language';
import type { Call, Expectation, Program } from './language';
import { isTrace, translateTrace } from './strace';
import { Tree } from './tree';
import { linesOf, Words, writeName } from './words';

const ERRORS_MAX = 20;

/** A program, or else the faults of its lines in order, for an editor to mark. */
export type Reading =
  | { readonly program: Program; readonly errors: readonly [] }
  | { readonly program?: undefined; readonly errors: readonly [ProgramError, ...ProgramError[]] };

class Reader {
  readonly errors: ProgramError[] = [];
  readonly tree = new Tree();
  private readonly actions: { call: Call; words: Words }[] = [];
  private readonly expectLines: Words[] = [];
  private blocks = 0;
  private seconds = 0;
  private calls = 0;

  read(text: string): Omit<Program, 'from' | 'notes'> {
    for (const [index, line] of linesOf(text).entries()) {
      const words = new Words(line, index + 1);
      if (!words.done) this.attempt(() => this.readLine(words));
      if (this.errors.length >= ERRORS_MAX || this.overLimit()) break;
    }
    const all = this.actions.map(({ call }) => call);
    const givens = all.filter((call) => call.verb === 'given');
    const calls = all.filter((call) => call.verb !== 'given');
    this.carryOut(true);
    const before = this.tree.files;
    this.carryOut(false);
    const after = this.tree.files;
    const stated = this.readExpectations(calls);
    const expectations = stated.length > 0 ? stated : defaultExpectations(after);
    return { text, givens, calls, expectations, before, after };
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      this.errors.push(error);
    }
  }

  private readLine(words: Words): void {
    const verb = readVerb(words);
    if (verb === 'expect') this.expectLines.push(words);
    else {
      const call = { ...readAction(verb, words), line: words.line };
      words.end();
      this.actions.push({ call, words });
      if (call.verb !== 'given') this.calls++;
      if (call.verb === 'sleep') this.seconds += call.seconds;
      if ('text' in call) this.blocks += call.text.length;
    }
    const limit = this.overLimit();
    if (limit) words.fail(`The program goes past the limit of ${limit}.`, words.word(0));
  }

  private overLimit(): string | undefined {
    const uses = [
      [this.calls, CRASH_LIMITS.calls, 'calls'],
      [this.actions.length - this.calls, CRASH_LIMITS.names, 'given files'],
      [this.expectLines.length, CRASH_LIMITS.expectations, 'expect lines'],
      [this.blocks, CRASH_LIMITS.writtenBlocks, 'written blocks'],
      [this.seconds, CRASH_LIMITS.sleepSeconds, 'seconds of sleep'],
    ] as const;
    const [, most, what] = uses.find(([used, limit]) => used > limit) ?? [];
    return most === undefined ? undefined : `${formatCount(most)} ${what}`;
  }

  /** After one fault the files are no longer what the author meant, so later calls are not held against them. */
  private carryOut(givens: boolean): void {
    for (const { call, words } of this.actions) {
      if ((call.verb === 'given') !== givens || this.errors.length > 0) continue;
      this.attempt(() => {
        const failure = this.tree.apply(call);
        if (failure) words.fail(failure.problem, words.word(failure.name === 'to' ? 2 : 1));
        if (this.tree.names.size > CRASH_LIMITS.names)
          words.fail(`The program goes past the limit of ${CRASH_LIMITS.names} names.`, words.word(1));
      });
    }
  }

  private readExpectations(calls: readonly Call[]): Expectation[] {
    const faultyLines = this.errors.map((error) => error.line);
    const files = [...this.tree.names].flatMap(([name, isFile]) => (isFile ? [name] : []));
    const around: Surroundings = {
      callLines: [...calls.map((call) => call.line), ...faultyLines],
      checkName: (name) =>
        faultyLines.length > 0 || files.includes(name)
          ? undefined
          : `No line makes a file named ${writeName(name)}.${files.length > 0 ? ` Name ${oneOf(files.slice(0, 8).map(writeName))}.` : ''}`,
    };
    const expectations: Expectation[] = [];
    for (const words of this.expectLines)
      this.attempt(() => {
        expectations.push(readExpectation(words, around));
        words.end();
      });
    return expectations;
  }
}

const atStart = (problem: string): Reading => ({ errors: [new ProgramError(1, 1, 1, problem)] });

function readWritten(text: string, origin: Pick<Program, 'from' | 'notes'>): Reading {
  if (text.length > CRASH_LIMITS.programLength)
    return atStart(`The program is over the limit of ${formatCount(CRASH_LIMITS.programLength)} characters.`);
  const reader = new Reader();
  const program = { ...reader.read(text), ...origin };
  const [first, ...others] = reader.errors.sort((a, b) => a.line - b.line).slice(0, ERRORS_MAX);
  if (first) return { errors: [first, ...others] };
  if (program.calls.length === 0 && origin.from === 'text')
    return atStart(`The program has no calls. Start with a line such as: ${VERBS.write.example}`);
  return { program, errors: [] };
}

function readTrace(trace: string): Reading {
  try {
    const { text, notes, origins } = translateTrace(trace);
    const reading = readWritten(text, { from: 'strace', notes });
    const [error] = reading.errors;
    if (!error) return reading;
    // The reader has only the trace before them, so the fault is placed there.
    return {
      errors: [
        new ProgramError(
          origins[error.line - 1] ?? 1,
          1,
          1,
          `In the program made from this trace: ${error.problem}`,
        ),
      ],
    };
  } catch (error) {
    if (error instanceof ProgramError) return { errors: [error] };
    if (error instanceof InputError) return atStart(error.message);
    throw error;
  }
}

/** Reads either kind of text, and never throws for what it holds. */
export function checkProgram(text: string): Reading {
  // Text that comes from a terminal may bring its colours along.
  const clean = text.replace(/^\uFEFF|\p{Cc}\[[\d;]{0,20}m/gu, '');
  return isTrace(clean) ? readTrace(clean) : readWritten(clean, { from: 'text', notes: [] });
}

/** Reads either kind of text, or throws its first fault. */
export function readProgram(text: string): Program {
  const reading = checkProgram(text);
  if (reading.program) return reading.program;
  throw reading.errors[0];
}
