/** All that is known of a program, as the plain data that `crash --json` prints and the library returns. */
import type { Engine } from '../../engine/engine';
import type { Change } from '../../scenario/changes';
import type { Files, Note, Program } from '../../scenario/crash/language';
import { kindnessIn, type Kindness } from './kindness';
import { mend } from './mend';
import { judgeMode, MODES, type ModeRow } from './modes';
import type { Way } from './types';
import { judge, SCOPE, type Breach, type Busy, type Verdict } from './verdict';

export interface ReportedBreach {
  expect: string;
  line?: number;
  headline: string;
  reason: string;
  busy: Busy;
  drive: Way;
  at_s: number;
  calls_returned: number;
  files: Files;
}

export interface ReportedMending {
  outcome: 'mended' | 'already-safe' | 'no-fsync-helps' | 'gave-up';
  summary: string;
  added?: { file: string; after_line: number }[];
  program?: string;
  fewest?: boolean;
  wait_before_s?: number;
  wait_after_s?: number;
}

export interface Report {
  safe: boolean;
  timeline: { from_s: number; calls_returned: number; files: Files }[];
  also_when_reordered: readonly Files[];
  also_when_torn: readonly Files[];
  repair_in_order: boolean;
  repair_when_reordered: boolean;
  hazards: Verdict['hazards'];
  broken: ReportedBreach[];
  kindness: Pick<Kindness, 'kind' | 'text'>[];
  exhaustive: boolean;
  /** The program that was made from a trace. */
  program?: string;
  notes: readonly Note[];
  scope: string;
  modes?: ModeRow[];
  mend?: ReportedMending;
}

const rounded = (seconds: number): number => Number(seconds.toFixed(6));

function reportedBreach({
  expectation,
  headline,
  reason,
  busy,
  way,
  witness,
  files,
}: Breach): ReportedBreach {
  const cut = { busy, drive: way, at_s: rounded(witness.at_s), calls_returned: witness.calls_returned };
  return {
    expect: expectation.text,
    ...(expectation.line && { line: expectation.line }),
    headline,
    reason,
    ...cut,
    files,
  };
}

function reportedMending(engine: Engine, program: Program, changes: readonly Change[]): ReportedMending {
  const mending = mend(engine, program, changes);
  if (mending.outcome !== 'mended') return mending;
  const { outcome, summary, added, text, fewest, waitSeconds } = mending;
  return {
    outcome,
    summary,
    added: added.map(({ file, afterLine }) => ({ file, after_line: afterLine })),
    program: text,
    fewest,
    wait_before_s: rounded(waitSeconds.before),
    wait_after_s: rounded(waitSeconds.after),
  };
}

export function reportOn(
  engine: Engine,
  program: Program,
  changes: readonly Change[],
  wanted: { readonly modes?: boolean; readonly mend?: boolean },
): Report {
  const verdict = judge(engine, program, changes);
  const { timeline, also_when_reordered, also_when_torn, repair_in_order, repair_when_reordered } =
    verdict.states;
  return {
    safe: verdict.safe,
    timeline: timeline.map(({ from_s, calls_returned, files }) => ({
      from_s: rounded(from_s),
      calls_returned,
      files,
    })),
    also_when_reordered,
    also_when_torn,
    repair_in_order,
    repair_when_reordered,
    hazards: verdict.hazards,
    broken: verdict.breaches.map(reportedBreach),
    kindness: kindnessIn(engine, program, changes, verdict).map(({ kind, text }) => ({ kind, text })),
    exhaustive: verdict.exhaustive,
    ...(program.from === 'strace' && { program: program.text }),
    notes: program.notes,
    scope: SCOPE,
    ...(wanted.modes && { modes: MODES.map((mode) => judgeMode(engine, program, changes, mode)) }),
    ...(wanted.mend && { mend: reportedMending(engine, program, changes) }),
  };
}
