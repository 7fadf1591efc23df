/** What power cuts leave of a script's files, as numbers that formulas can name. docs/teaching.md lists them. */
import type { Engine } from '../../engine/engine';
import { applyChanges } from '../../scenario/changes';
import { textIn, type Program } from '../../scenario/crash/language';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import type { Scenario } from '../../scenario/scenario';
import type { Script } from '../../scenario/script';
import type { Metrics } from '../metrics';
import { scriptIn } from '../script-edits';
import { hazardIn } from './hazards';
import { filesAfter } from './program';
import { crashesOf } from './states';
import type { Crashes, Files } from './types';
import { BUSY } from './verdict';

type Ends = Pick<Program, 'before' | 'after'>;
type Measure = [name: string, value: number];

const FATES = ['old', 'new', 'missing', 'empty', 'zeros', 'garbage', 'mixed'] as const;
type Fate = (typeof FATES)[number];

/** A file that the program makes is both `old` and `missing` until its name is saved. */
function hasFate(ends: Ends, files: Files, file: string, fate: Fate): boolean {
  const found = textIn(files, file);
  if (fate === 'missing') return found === undefined;
  if (fate === 'old' || fate === 'new')
    return found === textIn(fate === 'old' ? ends.before : ends.after, file);
  return hazardIn(ends, files, file) === fate;
}

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

const byFate = (ends: Ends, measure: (file: string, fate: Fate) => Measure): Measure[] =>
  Object.keys({ ...ends.before, ...ends.after }).flatMap((file) => FATES.map((fate) => measure(file, fate)));

/** The scenario's own power cut, or else one at its end. */
function ofTheCut({ events }: Scenario, ends: Ends, run: Crashes): Measure[] {
  const at = events.find(({ type }) => type === 'power_cut')?.at ?? run.end_s;
  const { files, repairs, transactions } = run.account(run.cutAt(at));
  const replayed = transactions.filter(({ fate }) => fate === 'replayed').length;
  return [
    ...byFate(ends, (file, fate) => [`cut.${file}.${fate}`, Number(hasFate(ends, files, file, fate))]),
    ['cut.repairs', repairs.length],
    ['cut.replayed', replayed],
    ['cut.discarded', transactions.length - replayed],
  ];
}

/** Every moment of this run, with a drive that stores whole writes in order. */
function ofTheRun(
  { steps }: Script,
  ends: Ends,
  { timeline, end_s, calls_s, repair_in_order }: Crashes,
): Measure[] {
  const lasting = (holds: (files: Files) => boolean): number =>
    sum(
      timeline.map(({ from_s, files }, at) =>
        holds(files) ? (timeline[at + 1]?.from_s ?? end_s) - from_s : 0,
      ),
    );
  const waits = calls_s.map(([began, returned], at) => (steps[at]?.call === 'none' ? 0 : returned - began));
  return [
    ...byFate(ends, (file, fate) => [
      `cuts.${file}.${fate}_s`,
      lasting((files) => hasFate(ends, files, file, fate)),
    ]),
    ['cuts.repair', Number(repair_in_order)],
    ['calls.waited_s', sum(waits)],
  ];
}

/** Every moment under every value of `fs.busy`, with reordered writes and torn ones. */
function ofEveryRun({ steps }: Script, ends: Ends, runs: readonly Crashes[]): Measure[] {
  const states = runs.flatMap((run) => run.states);
  const late = states.filter(({ last }) => last.calls_returned >= steps.length);
  const count = (holds: (file: string) => boolean): number => Object.keys(ends.after).filter(holds).length;
  return [
    ...byFate(ends, (file, fate) => [
      `verdict.${file}.${fate}`,
      Number(states.some(({ files }) => hasFate(ends, files, file, fate))),
    ]),
    [
      'verdict.damaged',
      count((file) => states.some(({ files }) => hazardIn(ends, files, file) !== undefined)),
    ],
    ['verdict.unsaved', count((file) => late.some(({ files }) => !hasFate(ends, files, file, 'new')))],
    ['verdict.repair', Number(runs.some((run) => run.repair_when_reordered))],
  ];
}

/** A scenario that cannot be crashed has none, so no condition on them is met. */
export function crashMetricsOf(engine: Engine, scenario: Scenario): Metrics {
  const script = scriptIn(scenario);
  if (!script) return {};
  const measures = attempt(() => {
    const run = crashesOf(engine, scenario);
    const runs = BUSY.map((value) =>
      value === scenario.fs.busy
        ? run
        : crashesOf(engine, applyChanges(scenario, [{ name: 'fs.busy', value }])),
    );
    const ends = { before: filesAfter(script, 0), after: filesAfter(script, script.steps.length) };
    return [
      ...ofTheCut(scenario, ends, run),
      ...ofTheRun(script, ends, run),
      ...ofEveryRun(script, ends, runs),
    ];
  });
  return measures instanceof InputError ? {} : Object.fromEntries(measures);
}
