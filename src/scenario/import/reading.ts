/** What the importers make of pasted text. */
import type { FioJob } from './fio-options';
import type { LineNote, Verdict } from './lines';

export type { LineNote, Verdict };

/** One value that a host took or showed. */
export interface Step {
  /** A sysctl, or the path of a device's file. */
  readonly name: string;
  readonly values: readonly number[];
  /** It was read from the host, so it has none of a write's side effects. */
  readonly shown: boolean;
  /** tuned's `=>` and `=<`: the value is written only if the host's is beyond it. */
  readonly bound?: 'at least' | 'at most';
}

/** Whether a bound leaves the current value as it is. */
export const isWithin = (current: unknown, bound: Step['bound'], value: number): boolean =>
  bound !== undefined && (bound === 'at least' ? Number(current) >= value : Number(current) <= value);

export interface Reading {
  /** `fio` if it holds jobs and no settings. */
  kind: 'settings' | 'fio';
  /** In order, and at most one for a line. */
  notes: LineNote[];
  /** What `settings --json` prints. */
  result: Record<string, unknown>;
  /** Empty for a fio file. */
  steps: Step[];
  /** Empty if the text has only settings. */
  jobs: FioJob[];
}

const GRAVITY: readonly Verdict[] = ['ignored', 'understood', 'warning', 'refused'];

/** One note for each line, with the gravest verdict among those it got. */
export function byLine(notes: LineNote[]): LineNote[] {
  const merged: LineNote[] = [];
  for (const note of notes.sort((a, b) => a.line - b.line)) {
    const last = merged.at(-1);
    if (last?.line !== note.line) merged.push({ ...note });
    else if (last.verdict === 'ignored') Object.assign(last, note);
    else if (note.verdict !== 'ignored' && !last.note.includes(note.note)) {
      const graver = GRAVITY.indexOf(note.verdict) > GRAVITY.indexOf(last.verdict);
      last.note = graver ? `${note.note} ${last.note}` : `${last.note} ${note.note}`;
      if (graver) last.verdict = note.verdict;
    }
  }
  return merged;
}
