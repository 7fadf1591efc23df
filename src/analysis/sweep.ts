/** A sweep: one scenario run for every value of some settings. */
import { kernelFirst, type Change } from '../scenario/changes';
import { requireAtMost } from '../scenario/check';
import { attempt, withChange } from '../scenario/edit';
import { InputError, quote } from '../scenario/input-error';
import { scenarioOf, type Recipe } from '../scenario/link';
import { namesFor, requireSlot, type Slot } from '../scenario/names';
import { sameScenario, type Scenario } from '../scenario/scenario';
import { isNumeric } from '../scenario/settings';
import { MOMENT, readValue, writeValue } from '../scenario/values';
import type { Metrics } from './metrics';
import { spaced } from './spacing';

const POINTS_MAX = 1024;
const USUAL_STEPS = 9;

export interface Axis {
  readonly name: string;
  /** As `--set` takes them. */
  readonly values: readonly string[];
}

export interface Point {
  readonly changes: readonly Change[];
  /** Its place on each axis. */
  readonly place: readonly number[];
}

/** A point has no metrics if its settings were refused. One that was cut short has both. */
export interface Measurement {
  readonly metrics?: Metrics;
  readonly problem?: string;
}

/** The text that stands for all of a choice, or for the stretch that a slider covers. */
export function usualValues({ setting }: Pick<Slot, 'setting'>, scenario: Scenario): string {
  if (setting.unit === 'device' || setting.unit === 'group') return namesFor(setting, scenario).join(', ');
  if (!isNumeric(setting)) return setting.unit === 'choice' ? setting.choices.join(', ') : '0, 1';
  return `${(setting.slider ?? [setting.min, setting.max]).map((value) => writeValue(setting, value)).join('..')}:${USUAL_STEPS}`;
}

/** `text` is a list with commas, or FROM..TO, or FROM..TO:STEPS. Left empty, it is the usual values. */
export function readAxis(scenario: Scenario, name: string, text: string): Axis {
  const slot =
    name === 'power_cut' ? { setting: { ...MOMENT, max: scenario.duration } } : requireSlot(scenario, name);
  const { setting } = slot;
  if (setting.unit === 'script')
    throw new InputError(
      `${name} is ${setting.language ? 'a list of rules' : 'a list of calls'}, which cannot be swept.`,
    );
  const read = (word: string): ReturnType<typeof readValue> =>
    readValue(setting, name, word.trim(), namesFor(setting, scenario));
  const given = text.trim() || usualValues(slot, scenario);
  const [, from, to = '', steps = String(USUAL_STEPS)] =
    /^([^,]+?)\.\.(?!\.)([^,:]+)(?::(.*))?$/.exec(given) ?? [];
  if (from === undefined || !isNumeric(setting)) {
    const words = given.split(',').filter((word) => word.trim() !== '');
    requireAtMost('runs in a sweep', words.length, POINTS_MAX);
    if (words.length === 0) throw new InputError(`${name} has no values to take.`);
    return { name, values: [...new Set(words.map((word) => writeValue(setting, read(word))))] };
  }
  if (!/^\s*\d+\s*$/.test(steps) || Number(steps) < 2)
    throw new InputError(
      `The steps of ${name} cannot be ${quote(steps)}. Write FROM..TO:STEPS with at least 2.`,
    );
  requireAtMost('runs in a sweep', Number(steps), POINTS_MAX);
  return {
    name,
    values: spaced(setting, Number(read(from)), Number(read(to)), Number(steps)).map((value) =>
      writeValue(setting, value),
    ),
  };
}

/** The first axis changes fastest. */
export function pointsOf(axes: readonly Axis[]): Point[] {
  if (new Set(axes.map(({ name }) => name)).size < axes.length)
    throw new InputError('A sweep cannot have the same setting twice.');
  requireAtMost(
    'runs in a sweep',
    axes.reduce((total, { values }) => total * values.length, 1),
    POINTS_MAX,
  );
  return axes.reduce<Point[]>(
    (points, { name, values }) =>
      values.flatMap((value, index) =>
        points.map(({ changes, place }) => ({
          changes: [...changes, { name, value }],
          place: [...place, index],
        })),
      ),
    [{ changes: [], place: [] }],
  );
}

export function recipeAt(recipe: Recipe, { changes }: Pick<Point, 'changes'>): Recipe {
  const edited = attempt(() => kernelFirst(changes).reduce(withChange, recipe));
  if (!(edited instanceof InputError)) return edited;
  // Settings that limit each other may be acceptable only together.
  const together = { base: recipe.base, changes: [...recipe.changes, ...changes] };
  scenarioOf(together);
  return together;
}

export function scenarioAtPoint(recipe: Recipe, point: Pick<Point, 'changes'>): Scenario | InputError {
  return attempt(() => scenarioOf(recipeAt(recipe, point)));
}

/** Whether a sweep of either recipe would make the same runs. They may differ in the settings that are swept. */
export function sameRuns(a: Recipe, b: Recipe, points: readonly Point[]): boolean {
  if (sameScenario(scenarioOf(a), scenarioOf(b))) return true;
  const point = points.find((other) => !(scenarioAtPoint(a, other) instanceof InputError));
  const other = point && scenarioAtPoint(b, point);
  return (
    point !== undefined &&
    other !== undefined &&
    !(other instanceof InputError) &&
    sameScenario(scenarioOf(recipeAt(a, point)), other)
  );
}

export const higherIsBetter = (metric: string): boolean =>
  /(mib_s|kib_s|\.\w+_count|safe_bytes|^bytes_written)$/.test(metric);

/** For each result, whether no other is as good in both metrics and better in one. A run that was cut short is not. */
export function unbeaten(
  results: readonly (Measurement | undefined)[],
  ...pair: [string, string]
): boolean[] {
  const scores = results.map((result) => {
    const values = pair.map(
      (metric) => (result?.metrics?.[metric] ?? NaN) * (higherIsBetter(metric) ? 1 : -1),
    );
    return result?.problem === undefined && !values.some(Number.isNaN)
      ? (values as [number, number])
      : undefined;
  });
  return scores.map(
    (own) =>
      own !== undefined &&
      !scores.some(
        (other) =>
          other && other[0] >= own[0] && other[1] >= own[1] && (other[0] > own[0] || other[1] > own[1]),
      ),
  );
}
