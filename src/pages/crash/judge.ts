/** What the page's own worker offers. All that it returns is plain data. */
import { kindnessIn } from '../../analysis/crash/kindness';
import { mend, type Mending } from '../../analysis/crash/mend';
import { MODES, judgeMode, type ModeRow } from '../../analysis/crash/modes';
import { reasonFor } from '../../analysis/crash/reason';
import type { Account, Crashes, Witness } from '../../analysis/crash/states';
import { judge, withBusy, type Breach, type Busy, type Verdict } from '../../analysis/crash/verdict';
import { Engine } from '../../engine/engine';
import type { Change, Wording } from '../../scenario/changes';
import { brokenBy, filesAtFault } from '../../scenario/crash/expectations';
import type { Files, Note, Program, ProgramError } from '../../scenario/crash/language';
import { checkProgram, readProgram } from '../../scenario/crash/program';
import { changesFor, scriptOf } from '../../scenario/crash/scenario';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';

export type Fault = Pick<ProgramError, 'line' | 'column' | 'endColumn' | 'problem'>;

/** A stretch of time in which every cut leaves the same files, if the drive keeps order. */
export interface Stretch {
  readonly fromS: number;
  readonly toS: number;
  readonly files: Files;
  /** Those of them that are not as expected. */
  readonly faulty: readonly string[];
}

/** One of the runs that a verdict covers. */
export interface Trial {
  /** What turns the preset into this run. */
  readonly changes: readonly Change[];
  readonly strip: readonly Stretch[];
  readonly calls: readonly { readonly line: number; readonly fromS: number; readonly toS: number }[];
}

export interface Judgement {
  readonly breaches: readonly Breach[];
  readonly exhaustive: boolean;
  readonly wording: Wording;
  /** The program says for itself what it expects. */
  readonly stated: boolean;
  readonly trials: Readonly<Record<Busy, Trial>>;
}

export interface Reading {
  readonly faults: readonly Fault[];
  /** If the text is strace's output: the program that it comes to. */
  readonly translation?: { readonly text: string; readonly notes: readonly Note[] };
}

/** One cut, and what follows. */
export interface Aftermath {
  readonly witness: Witness;
  readonly account: Account;
  readonly broken: readonly string[];
  readonly faulty: readonly string[];
  readonly reason?: string;
}

const faultyIn = (program: Program, files: Files, returned: number): string[] => [
  ...new Set(brokenBy(program, files, returned).flatMap((one) => filesAtFault(one, files, program))),
];

/** A stretch ends where the files change, or where an expectation begins to bind. */
function stripOf(program: Program, { timeline, calls_s, end_s }: Crashes): Stretch[] {
  const binding = program.expectations.flatMap(({ afterCalls }) => calls_s[afterCalls - 1]?.[1] ?? []);
  const starts = [...new Set([...timeline.map(({ from_s }) => from_s), ...binding])].sort((a, b) => a - b);
  const strip: Stretch[] = [];
  starts.forEach((fromS, index) => {
    const files = timeline.findLast(({ from_s }) => from_s <= fromS)?.files ?? {};
    const faulty = faultyIn(program, files, calls_s.findLastIndex(([, returned]) => returned <= fromS) + 1);
    const last = strip.at(-1);
    const same = last?.files === files && String(last.faulty) === String(faulty);
    strip.push({
      fromS: same ? (strip.pop()?.fromS ?? 0) : fromS,
      toS: starts[index + 1] ?? end_s,
      files,
      faulty,
    });
  });
  return strip;
}

function judgementOf(
  program: Program,
  changes: readonly Change[],
  { breaches, exhaustive, runs }: Verdict,
): Judgement {
  const trial = (busy: Busy): Trial => ({
    changes: changesFor(program, withBusy(changes, busy)),
    strip: stripOf(program, runs[busy]),
    calls: program.calls.map(({ line }, index) => {
      const [fromS = 0, toS = 0] = runs[busy].calls_s[index] ?? [];
      return { line, fromS, toS };
    }),
  });
  return {
    ...{ breaches, exhaustive },
    wording: scriptOf(program).wording,
    stated: program.expectations.some(({ line }) => line !== undefined),
    trials: { off: trial('off'), later: trial('later'), 'at-once': trial('at-once') },
  };
}

function readingOf({ program, errors }: ReturnType<typeof checkProgram>): Reading {
  return {
    faults: errors.map(({ line, column, endColumn, problem }) => ({ line, column, endColumn, problem })),
    ...(program?.from === 'strace' && { translation: { text: program.text, notes: program.notes } }),
  };
}

export class Judge {
  private readonly engine = Engine.create();
  private latest?: { readonly program: Program; readonly verdict: Verdict };

  read(text: string): Reading {
    return readingOf(checkProgram(text));
  }

  /** A text with faults has no judgement, and leaves the latest one as it is. */
  async judge(text: string, changes: readonly Change[]): Promise<Reading & { judgement?: Judgement }> {
    const checked = checkProgram(text);
    const { program } = checked;
    if (!program) return readingOf(checked);
    const engine = await this.engine;
    const verdict = attempt(() => judge(engine, program, changes));
    if (verdict instanceof InputError)
      return { faults: [{ line: 1, column: 1, endColumn: 1, problem: verdict.message }] };
    this.latest = { program, verdict };
    return { ...readingOf(checked), judgement: judgementOf(program, changes, verdict) };
  }

  /** Of the latest program that was judged. */
  aftermath(busy: Busy, cut: number | Witness): Aftermath | undefined {
    if (!this.latest) return undefined;
    const { program, verdict } = this.latest;
    const run = verdict.runs[busy];
    const witness = typeof cut === 'number' ? run.cutAt(Math.min(cut, run.end_s)) : cut;
    const account = run.account(witness);
    return {
      ...{ witness, account },
      broken: brokenBy(program, account.files, witness.calls_returned).map(({ text }) => text),
      faulty: faultyIn(program, account.files, witness.calls_returned),
      reason: reasonFor(program, run, witness),
    };
  }

  async kindness(text: string, changes: readonly Change[]): Promise<string[]> {
    const [engine, program] = [await this.engine, readProgram(text)];
    return kindnessIn(engine, program, changes, judge(engine, program, changes)).map(
      (kindness) => kindness.text,
    );
  }

  async mode(text: string, index: number): Promise<ModeRow | undefined> {
    const mode = MODES[index];
    return mode && judgeMode(await this.engine, readProgram(text), [], mode);
  }

  async mend(text: string, changes: readonly Change[]): Promise<Mending> {
    return mend(await this.engine, readProgram(text), changes);
  }
}
