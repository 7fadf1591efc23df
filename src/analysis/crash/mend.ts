/** "Mend it": a bounded search for the fewest added fsyncs that make a program safe. */
import type { Engine } from '../../engine/engine';
import type { Change } from '../../scenario/changes';
import type { Program } from '../../scenario/crash/language';
import { checkProgram, readProgram } from '../../scenario/crash/program';
import { writeName } from '../../scenario/crash/words';
import { formatSeconds, plural } from '../../scenario/format';
import { candidatesIn, textWith, type Addition, type Candidate } from './additions';
import { cutsOf } from './cuts';
import { kindnessIn } from './kindness';
import { BUSY, judge, statesBreaking, withBusy } from './verdict';

export type Mending = {
  /** What was found, in whole sentences. */
  readonly summary: string;
} & (
  | { readonly outcome: 'already-safe' | 'no-fsync-helps' | 'gave-up' }
  | {
      readonly outcome: 'mended';
      readonly added: readonly Addition[];
      /** The whole mended program, with its comments. */
      readonly text: string;
      /** False if the search reached its bound before it had ruled out every smaller set. */
      readonly fewest: boolean;
      /** The time that the program spends in its calls, as it was and as mended. */
      readonly waitSeconds: { readonly before: number; readonly after: number };
    }
);

/** The search may simulate so many calls. Starting a run counts as RUN_CALLS of them. */
const SEARCH_CALLS = 30_000;
const RUN_CALLS = 20;

class Search {
  private spent = 0;

  constructor(
    private readonly engine: Engine,
    private readonly program: Program,
    private readonly changes: readonly Change[],
    private readonly bound: number,
  ) {}

  get exhausted(): boolean {
    return this.spent >= this.bound;
  }

  /** How many of the program's own calls have returned at the first cut that still breaks it; undefined if none does. */
  firstBreach(added: readonly Candidate[]): number | undefined {
    const { program: mended } = checkProgram(textWith(this.program, added));
    if (!mended) return Infinity;
    const places = added.map(({ afterCalls }) => afterCalls).sort((a, b) => a - b);
    // The busiest machine breaks the most, so it goes first.
    for (const busy of BUSY.toReversed()) {
      this.spent += mended.calls.length + RUN_CALLS;
      const run = cutsOf(this.engine, mended, withBusy(this.changes, busy));
      let returned = Infinity;
      for (const expectation of mended.expectations)
        for (const { first, last } of statesBreaking(expectation, mended, run))
          returned = Math.min(
            returned,
            (first.calls_returned >= expectation.afterCalls ? first : last).calls_returned,
          );
      if (returned < Infinity)
        return returned - places.filter((place, earlier) => place + earlier < returned).length;
    }
    return undefined;
  }

  /** Takes fsyncs out of a safe set for as long as it stays safe: many at a time at first, and then one. */
  thin(safe: readonly Candidate[]): readonly Candidate[] {
    let kept = safe;
    for (let size = safe.length; size > 1;) {
      size = Math.ceil(size / 2);
      for (let at = 0; at < kept.length && !this.exhausted;) {
        const fewer = kept.toSpliced(at, size);
        if (fewer.length > 0 && this.firstBreach(fewer) === undefined) kept = fewer;
        else at += size;
      }
    }
    return kept;
  }

  /**
   * Tries the sets of up to `most`, smallest first. An fsync cannot prevent a cut that comes before it, so
   * a set that fails grows only by those before its first breach.
   */
  smallest(
    candidates: readonly Candidate[],
    most: number,
    first: number,
  ): readonly Candidate[] | 'none' | 'unknown' {
    const tried = new Set<string>();
    const queue = [{ set: [] as number[], breach: first }];
    for (const { set, breach } of queue)
      for (const [index, { afterCalls }] of set.length < most ? candidates.entries() : []) {
        const larger = [...set, index].sort((a, b) => a - b);
        if (afterCalls > breach || set.includes(index) || tried.has(larger.join())) continue;
        if (this.exhausted) return 'unknown';
        tried.add(larger.join());
        const added = larger.flatMap((at) => candidates[at] ?? []);
        const next = this.firstBreach(added);
        if (next === undefined) return added;
        queue.push({ set: larger, breach: next });
      }
    return 'none';
  }
}

const LISTED_MAX = 4;

function mended(
  engine: Engine,
  program: Program,
  changes: readonly Change[],
  found: readonly Candidate[],
  fewest: boolean,
): Mending {
  const added = found
    .map(({ file, afterLine }) => ({ file, afterLine }))
    .sort((a, b) => a.afterLine - b.afterLine);
  const text = textWith(program, added);
  const whole = readProgram(text);
  const verdict = judge(engine, whole, changes);
  const [kindness] = kindnessIn(engine, whole, changes, verdict);
  const [before = 0, after = 0] = [cutsOf(engine, program, changes), verdict.states].map(({ calls_s }) =>
    calls_s.reduce((sum, [began, returned]) => sum + returned - began, 0),
  );
  const list = added.map(({ file, afterLine }) => `fsync ${writeName(file)} after line ${afterLine}`);
  const summary = [
    `Add ${list.length > LISTED_MAX ? plural(list.length, 'fsync') : new Intl.ListFormat('en').format(list)}.`,
    `The program then waits ${formatSeconds(after)} in its calls, in place of ${formatSeconds(before)}.`,
    ...(fewest ? [] : ['The search reached its limit, so fewer may do.']),
    ...(kindness ? [`It then rests on ext4’s kindness: ${kindness.text}`] : []),
  ].join(' ');
  return { outcome: 'mended', summary, added, text, fewest, waitSeconds: { before, after } };
}

/** `bound` is the number of calls that the search may simulate. */
export function mend(
  engine: Engine,
  program: Program,
  changes: readonly Change[] = [],
  bound = SEARCH_CALLS,
): Mending {
  const search = new Search(engine, program, changes, bound);
  const first = search.firstBreach([]);
  if (first === undefined) return { outcome: 'already-safe', summary: 'The program is safe as it is.' };
  const candidates = candidatesIn(program).sort((a, b) => Number(b.natural) - Number(a.natural));
  const everywhere = candidates.filter((candidate) => candidate.natural);
  const { program: saturated } = checkProgram(textWith(program, everywhere));
  if (!saturated)
    return {
      outcome: 'gave-up',
      summary: 'The program is too long to try with an fsync after every change. Mend a shorter part of it.',
    };

  const [left] = judge(engine, saturated, changes).breaches;
  const enough = left ? undefined : search.thin(everywhere);
  // Where an fsync after every change fails, a smaller set seldom works, so that search is kept short.
  const rest = enough ? search : new Search(engine, program, changes, bound / 10);
  const smaller = rest.smallest(candidates, (enough?.length ?? Infinity) - 1, first);
  if (typeof smaller === 'object') return mended(engine, program, changes, smaller, true);
  if (enough) return mended(engine, program, changes, enough, smaller === 'none');
  const summary = [
    smaller === 'none' ? 'No fsync can help.' : 'No fsync that was tried helps.',
    `Even with one after every change, this can happen: ${left?.reason}`,
    ...(program.expectations.length > 1 && left?.expectation.line === undefined
      ? [`If ${left?.file} does not matter, write expect lines for the files that do.`]
      : []),
  ].join(' ');
  return { outcome: 'no-fsync-helps', summary };
}
