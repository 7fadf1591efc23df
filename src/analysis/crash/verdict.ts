/** Whether any power cut breaks what a program expects, on a quiet machine or a busy one, and the worst that does. */
import type { Engine } from '../../engine/engine';
import type { Change } from '../../scenario/changes';
import { breaks, filesAtFault } from '../../scenario/crash/expectations';
import type { Expectation, Files, Program } from '../../scenario/crash/language';
import { scenarioFor } from '../../scenario/crash/scenario';
import { formatSeconds } from '../../scenario/format';
import { cutsOf } from './cuts';
import { hazardIn, hazardsOf, type Hazard } from './hazards';
import { culprit, describeFile, reasonAbout } from './reason';
import type { Crashes, State, Way, Witness } from './types';

/** The values of `fs.busy`, from the one that asks least of the machine. */
export const BUSY = ['off', 'later', 'at-once'] as const;
export type Busy = (typeof BUSY)[number];

/** What a verdict is worth. It is shown with every one. */
export const SCOPE =
  'This is a verdict on a model of ext4 and of one drive, with quiet and busy neighbours, reordered writes and torn ones. It proves nothing about other file systems.';

/** A power cut that breaks an expectation. */
export interface Breach {
  readonly expectation: Expectation;
  /** The run in which it happens, what it asks of the drive, and the cut. `runs[busy].account(witness)` recovers it. */
  readonly busy: Busy;
  readonly way: Way;
  readonly witness: Witness;
  /** For how long, in all, a cut in that run leaves the file so. Only a cut in order has this. */
  readonly forSeconds?: number;
  /** What is found after the reboot, and the file that is at fault. */
  readonly files: Files;
  readonly file: string;
  /** As in "For 34 s a power cut leaves config empty." */
  readonly headline: string;
  /** Why, in plain words, from the account of recovery. */
  readonly reason: string;
}

export interface Verdict {
  /** No cut breaks an expectation, under any value of `fs.busy`, with reordering and tearing. */
  readonly safe: boolean;
  /** The worst cut for each expectation that can be broken. The worst of all comes first. */
  readonly breaches: readonly Breach[];
  /** For each file that exists before and after, what a cut can leave besides the whole old and the whole new. */
  readonly hazards: Readonly<Record<string, readonly Hazard[]>>;
  /** The cuts under the settings as given, and under each value of `fs.busy`. */
  readonly states: Crashes;
  readonly runs: Readonly<Record<Busy, Crashes>>;
  /** False if some run had too many writes between two flushes for every order to be tried. */
  readonly exhaustive: boolean;
}

export const withBusy = (changes: readonly Change[], value: Busy): Change[] => [
  ...changes,
  { name: 'fs.busy', value },
];

/** The states of a run that break an expectation at a time when it binds. */
export const statesBreaking = (expectation: Expectation, program: Program, { states }: Crashes): State[] =>
  states.filter(
    ({ files, last }) => last.calls_returned >= expectation.afterCalls && breaks(expectation, files, program),
  );

const WAYS: readonly Way[] = ['in-order', 'reordered', 'torn'];
/** To show another's data is worst. Then comes the loss of both versions, then a mixture, then a whole but wrong one. */
const DAMAGE: Record<Hazard, number> = { garbage: 3, missing: 2, empty: 2, zeros: 2, mixed: 1 };

interface Candidate {
  readonly expectation: Expectation;
  readonly busy: Busy;
  readonly state: State;
  /** Higher is worse: by the damage, then by how little has to go wrong for it, and then by how long it lasts. */
  readonly rank: number;
}

function worstFor(expectation: Expectation, program: Program, runs: Verdict['runs']): Candidate | undefined {
  let worst: Candidate | undefined;
  for (const busy of BUSY)
    for (const state of statesBreaking(expectation, program, runs[busy])) {
      const hazards = filesAtFault(expectation, state.files, program).flatMap(
        (file) => hazardIn(program, state.files, file) ?? [],
      );
      const damage = Math.max(0, ...hazards.map((hazard) => DAMAGE[hazard]));
      const lasts = (state.last.at_s - state.first.at_s) / (runs[busy].end_s + 1);
      const rank = 100 * damage - 10 * WAYS.indexOf(state.way) - BUSY.indexOf(busy) + lasts;
      if (!worst || rank > worst.rank) worst = { expectation, busy, state, rank };
    }
  return worst;
}

/** The stretches of time in which a cut in order breaks the expectation, and leaves its files as this state has them. */
function stretchesOf(
  { expectation, state }: Candidate,
  program: Program,
  run: Crashes,
): { from: number; to: number }[] {
  const binds = run.calls_s[expectation.afterCalls - 1]?.[1] ?? 0;
  const faulty = filesAtFault(expectation, state.files, program);
  return run.timeline.flatMap(({ from_s, files }, index) => {
    const [from, to] = [Math.max(from_s, binds), run.timeline[index + 1]?.from_s ?? run.end_s];
    const alike = from < to && faulty.every((file) => files[file] === state.files[file]);
    return alike && breaks(expectation, files, program) ? [{ from, to }] : [];
  });
}

const IF_BUSY: Record<Busy, string[]> = {
  off: [],
  later: ['another program forces commits'],
  'at-once': ['another program forces a commit right after each call'],
};
const IF_DRIVE: Record<Way, string[]> = {
  'in-order': [],
  reordered: ['the drive stores cached writes out of order'],
  torn: ['the drive stores only part of a write'],
};

function headlineOf({
  expectation,
  busy,
  way,
  files,
  file,
  forSeconds,
}: Omit<Breach, 'headline' | 'reason'>): string {
  const conditions = [...IF_BUSY[busy], ...IF_DRIVE[way]];
  const since = expectation.once ? `line ${expectation.once.line} has returned` : 'the program has ended';
  const beside = expectation.given?.[0]?.[0]?.file;
  const text = [
    conditions.length > 0 ? `if ${conditions.join(' and ')},` : '',
    forSeconds === undefined ? '' : `for ${formatSeconds(forSeconds)}`,
    expectation.afterCalls > 0 ? `after ${since},` : '',
    `a power cut ${forSeconds === undefined ? 'can leave' : 'leaves'} ${describeFile(files, file)}`,
    beside === undefined || beside === file ? '' : `and ${describeFile(files, beside)}`,
  ]
    .filter(Boolean)
    .join(' ');
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

function breachOf(candidate: Candidate, program: Program, run: Crashes): Breach {
  const { expectation, busy, state } = candidate;
  const stretches = state.way === 'in-order' ? stretchesOf(candidate, program, run) : [];
  const [longest] = stretches.toSorted((a, b) => b.to - b.from - (a.to - a.from));
  const earliest = state.first.calls_returned >= expectation.afterCalls ? state.first : state.last;
  const witness = longest ? run.cutAt((longest.from + longest.to) / 2) : earliest;
  const account = run.account(witness);
  const file = culprit(filesAtFault(expectation, account.files, program), account);
  const forSeconds = longest && stretches.reduce((sum, { from, to }) => sum + to - from, 0);
  const facts = { expectation, busy, way: state.way, witness, forSeconds, files: account.files, file };
  return { ...facts, headline: headlineOf(facts), reason: reasonAbout(file, program, run, witness) };
}

/** Judges a program on the preset `crash` with these changes. This is the call to make on each keystroke. */
export function judge(engine: Engine, program: Program, changes: readonly Change[] = []): Verdict {
  const states = cutsOf(engine, program, changes);
  const given = scenarioFor(program, changes).fs.busy;
  const run = (busy: Busy): Crashes =>
    busy === given ? states : cutsOf(engine, program, withBusy(changes, busy));
  const runs = { off: run('off'), later: run('later'), 'at-once': run('at-once') };
  const breaches = program.expectations
    .flatMap((expectation) => worstFor(expectation, program, runs) ?? [])
    .sort((a, b) => b.rank - a.rank)
    .map((candidate) => breachOf(candidate, program, runs[candidate.busy]));
  const all = new Set(BUSY.flatMap((busy) => runs[busy].states.map((state) => state.files)));
  return {
    safe: breaches.length === 0,
    breaches,
    hazards: hazardsOf(program, [...all]),
    states,
    runs,
    exhaustive: BUSY.every((busy) => runs[busy].exhaustive),
  };
}
