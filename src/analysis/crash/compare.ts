/** Holds the states that the model leaves against those that a real ext4 left. docs/ext4.md gives the tolerances. */
import type { Engine } from '../../engine/engine';
import type { Comparison } from '../figure-beside';
import { round } from '../writer-log';
import { GARBAGE } from './program';
import { scenarioInMode, type RecordedMode, type RecordedProgram } from './recorded';
import { crashesOf, type Crashes, type Files } from './states';

/** Under data=writeback the allocator decides some states, so only this share of the programs must agree. */
const WRITEBACK_SHARE = 0.8;
const SEQUENCE = 'states in the same sequence';

const toleranceAt = (seconds: number): number => (seconds < 1 ? 0.1 : seconds < 20 ? 2 : 7);
const keyOf = (files: Files): string => JSON.stringify(Object.entries(files).sort());
const withGarbage = (states: readonly Files[]): string[] =>
  states.filter((files) => Object.values(files).join('').includes(GARBAGE)).map(keyOf);

type Figure = Omit<Comparison, 'case'>;

/** `allowed` is null for one that is only shown. */
const counted = (
  figure: string,
  recorded: number,
  simulated: number,
  ok: boolean,
  allowed: string | null,
): Figure => ({
  figure,
  recorded,
  simulated,
  error: simulated - recorded,
  unit: '',
  allowed,
  ok: ok || allowed === null,
});

/** Of the moments at which the state changes, the one that comes nearest to its tolerance. */
function worstTime({ timeline }: RecordedMode, model: Crashes, required: boolean): Figure[] {
  const times = timeline.slice(1).map(([recorded], at) => {
    const simulated = model.timeline[at + 1]?.from_s ?? 0;
    return { recorded, simulated, share: Math.abs(simulated - recorded) / toleranceAt(recorded) };
  });
  return times
    .sort((a, b) => b.share - a.share)
    .slice(0, 1)
    .map(({ recorded, simulated, share }) => ({
      figure: 'worst time of a state, s',
      recorded,
      simulated: round(simulated, 3),
      error: round((simulated - recorded) * 1000, 0),
      unit: 'ms',
      allowed: required ? `±${toleranceAt(recorded)} s` : null,
      ok: share <= 1 || !required,
    }));
}

function compareMode(mode: string, real: RecordedMode, model: Crashes): Figure[] {
  const journalled = !mode.includes('no-journal');
  const barriers = !mode.includes('barrier=0');
  const states = real.timeline.map(([, , files]) => keyOf(files));
  const simulated = model.timeline.map(({ files }) => keyOf(files));
  const same = states.join() === simulated.join();
  const agreeing = same
    ? states.length
    : Math.min(states.filter((state, at) => state === simulated[at]).length, states.length - 1);
  const [garbage, found] = [withGarbage(real.reordered), withGarbage(model.also_when_reordered)];
  const matched = garbage.filter((state) => found.includes(state)).length;
  const added = model.also_when_reordered.length;
  const repairs = real.repair.filter(Boolean).length;
  const repaired = Number(model.repair_in_order) + Number(model.repair_when_reordered);
  return [
    counted(
      SEQUENCE,
      states.length,
      agreeing,
      same,
      journalled && !mode.includes('data=writeback') ? 'exact' : null,
    ),
    ...(same ? worstTime(real, model, journalled) : []),
    journalled && barriers
      ? counted('states that reordering adds', real.reordered.length, added, added === 0, 'none')
      : counted(
          'reordered states with garbage',
          garbage.length,
          matched,
          matched === garbage.length,
          journalled ? 'all' : null,
        ),
    counted(
      'needs repair: 1 if reordered, 2 if in order too',
      repairs,
      repaired,
      journalled ? repaired === 0 : repaired >= repairs,
      journalled ? (barriers ? 'never' : null) : 'wherever it did',
    ),
  ];
}

export function compareCrashes(engine: Engine, programs: readonly RecordedProgram[]): Comparison[] {
  const runs = programs.flatMap(({ name, commands, modes }) =>
    Object.entries(modes).map(([mode, real]) => ({
      name,
      mode,
      figures: compareMode(mode, real, crashesOf(engine, scenarioInMode(commands, mode))),
    })),
  );
  const loose = [...new Set(runs.map(({ mode }) => mode))].filter((mode) => mode.includes('data=writeback'));
  return [
    ...runs.flatMap(({ name, mode, figures }) =>
      figures.map((figure) => ({ case: `crash ${name}`, ...figure, figure: `${mode}: ${figure.figure}` })),
    ),
    ...loose.map((mode) => {
      const own = runs.filter((run) => run.mode === mode);
      const exact = own.filter(({ figures }) => figures[0]?.error === 0).length;
      const figure = `${mode}: programs with their ${SEQUENCE}`;
      return {
        case: 'crash, all programs',
        ...counted(
          figure,
          own.length,
          exact,
          exact >= WRITEBACK_SHARE * own.length,
          `${100 * WRITEBACK_SHARE}% of them`,
        ),
      };
    }),
  ];
}
