/**
 * Arithmetic on the results of runs, for the numbers and claims of lessons and the goals of challenges:
 * `dd.mib_s >= 0.8 * start:dd.mib_s`. docs/teaching.md describes it. Operators stand between spaces.
 */
import { rowAt, type Series } from '../engine/series';
import { InputError, quote } from '../scenario/input-error';
import { findSlot, valueIn } from '../scenario/names';
import type { Scenario } from '../scenario/scenario';
import { isNumeric } from '../scenario/settings';
import { parseQuantity } from '../scenario/units';
import { seriesColumns } from './csv';
import { quantityOf, type Quantity, type Unit } from './metric-format';
import type { Metrics } from './metrics';
import { editsBetween } from './script-edits';

export interface Results {
  readonly scenario: Scenario;
  readonly metrics: Metrics;
  readonly series?: Series;
}

/** The run that a prefix names. A name without one is looked up in the run called ''. */
export type Runs = (name: string) => Results | undefined;

/** The one result that needs two runs: this one and the start. */
export const EDITS = 'calls.edits';

const FORMULA_MAX = 300;
const NAME = /^(?:([\w-]+):)?([A-Za-z][\w.#-]*)(?:@(.+))?$/;
const RELATION = / ?([<>]=?|[=~]) ?/;

/** A number with its unit, as in `16MiB`. */
export function literal(word: string): Quantity {
  const unit = /^[\d.]+$/.test(word)
    ? 'plain'
    : word.endsWith('%')
      ? 'percent'
      : word.endsWith('/s')
        ? 'rate'
        : parseQuantity('seconds', word) === undefined
          ? 'bytes'
          : 'seconds';
  const value = parseQuantity(unit === 'plain' ? 'percent' : unit, word);
  if (value === undefined) throw new InputError(`${quote(word)} is not a number with a known unit.`);
  return { value, unit };
}

function settingIn(scenario: Scenario, name: string): Quantity | undefined {
  const slot = findSlot(scenario, name);
  if (!slot) return undefined;
  const value = Number(valueIn(slot));
  const unit = isNumeric(slot.setting) ? slot.setting.unit : 'plain';
  if (unit === 'centisecs') return { value: value / 100, unit: 'seconds' };
  return {
    value,
    unit: (['bytes', 'rate', 'seconds', 'percent'] as const).find((u) => u === unit) ?? 'plain',
  };
}

function operand(word: string, runs: Runs): Quantity {
  if (/^[\d.]/.test(word)) return literal(word);
  const [, prefix = '', name, moment] = NAME.exec(word) ?? [];
  if (name === undefined)
    throw new InputError(
      `${quote(word)} is neither a number nor a name. Operators need a space on each side.`,
    );
  const run = runs(prefix);
  if (!run) throw new InputError(`There is no run called ${quote(prefix)}.`);
  const { scenario, metrics, series } = run;
  if (name === EDITS && moment === undefined)
    return quantityOf(name, editsBetween(runs('start')?.scenario ?? scenario, scenario));
  if (moment === undefined)
    return Object.hasOwn(metrics, name)
      ? quantityOf(name, metrics[name])
      : (settingIn(scenario, name) ?? quantityOf(name));
  const seconds = parseQuantity('seconds', moment);
  if (seconds === undefined) throw new InputError(`${quote(moment)} is not a time.`);
  const column = series && seriesColumns(scenario, series).find(([heading]) => heading === name)?.[1];
  return quantityOf(name, series && column?.(rowAt(series, seconds * 1e9)));
}

export const UNIT_WORDS = {
  bytes: 'a size',
  rate: 'a speed',
  seconds: 'a time',
  percent: 'a percentage',
  plain: 'a bare number',
};

/** Zero is the same in any unit. */
function requireAlike(a: Quantity, b: Quantity, formula: string): void {
  if (a.unit !== b.unit && [a, b].every(({ value, unit }) => value !== 0 || unit !== 'plain'))
    throw new InputError(
      `${quote(formula)} sets ${UNIT_WORDS[a.unit]} against ${UNIT_WORDS[b.unit]}. Give numbers their units, as in 5s, 16MiB, 2MiB/s or 80%.`,
    );
}

const QUOTIENTS: Partial<Record<string, Unit>> = { 'bytes/rate': 'seconds', 'bytes/seconds': 'rate' };

function times(a: Quantity, b: Quantity): Quantity {
  const [x = a, y = b] = [a, b].map(({ value, unit }): Quantity =>
    unit === 'percent' && a.unit !== 'plain' && b.unit !== 'plain'
      ? { value: value / 100, unit: 'plain' }
      : { value, unit },
  );
  if (x.unit !== 'plain' && y.unit !== 'plain' && [x.unit, y.unit].sort().join() !== 'rate,seconds')
    throw new InputError(
      `A formula multiplies ${UNIT_WORDS[x.unit]} by ${UNIT_WORDS[y.unit]}, which has no meaning here.`,
    );
  const unit = x.unit === 'plain' ? y.unit : y.unit === 'plain' ? x.unit : 'bytes';
  return { value: x.value * y.value, unit };
}

function product(text: string, runs: Runs): Quantity {
  const [first = '', ...rest] = text.split(/ ([*/]) /);
  let result = operand(first, runs);
  for (let at = 0; at < rest.length; at += 2) {
    const next = operand(rest[at + 1] ?? '', runs);
    const unit = next.unit === 'plain' ? result.unit : (QUOTIENTS[`${result.unit}/${next.unit}`] ?? 'plain');
    result = rest[at] === '*' ? times(result, next) : { value: result.value / next.value, unit };
  }
  return result;
}

function tidy(formula: string): string {
  if (formula.length > FORMULA_MAX)
    throw new InputError(`A formula is over the limit of ${FORMULA_MAX} characters.`);
  // "5 s" is one word.
  return formula
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/(?<=(?:^|[ <>=])[\d.]+) (?=[A-Za-zµ%])/g, '');
}

export function evaluate(formula: string, runs: Runs): Quantity {
  const [first = '', ...rest] = tidy(formula).split(/ ([+-]) /);
  let result = product(first, runs);
  for (let at = 0; at < rest.length; at += 2) {
    const next = product(rest[at + 1] ?? '', runs);
    requireAlike(result, next, formula);
    result = { ...result, value: result.value + (rest[at] === '+' ? next.value : -next.value) };
  }
  return result;
}

const near = (a: number, b: number, share: number): boolean =>
  Number.isFinite(b) && Math.abs(a - b) <= share * Math.abs(b);

export const RELATIONS: Record<string, (a: number, b: number) => boolean> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b || near(a, b, 1e-9),
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b || near(a, b, 1e-9),
  '=': (a, b) => near(a, b, 1e-9),
  '~': (a, b) => near(a, b, 0.1),
};

export interface Verdict {
  readonly met: boolean;
  readonly left: Quantity;
  readonly relation: string;
  readonly right: Quantity;
}

/** A condition on a result that the run lacks is not met. */
export function judge(condition: string, runs: Runs): Verdict {
  const [a = '', relation = '', b = '', ...more] = tidy(condition).split(RELATION);
  const holds = RELATIONS[relation];
  if (!holds || more.length > 0)
    throw new InputError(`${quote(condition)} is not a condition. It needs one of <, <=, >, >=, = and ~.`);
  const [left, right] = [evaluate(a, runs), evaluate(b, runs)];
  requireAlike(left, right, condition);
  return { met: holds(left.value, right.value), left, relation, right: { ...right, unit: left.unit } };
}

/** The metrics and settings that a formula or a condition asks for. */
export function namesIn(formula: string): { name: string; moment?: string }[] {
  return tidy(formula)
    .split(RELATION)
    .flatMap((side) => side.split(' '))
    .flatMap((word) => {
      const [, , name, moment] = NAME.exec(word) ?? [];
      return name === undefined ? [] : [{ name, moment }];
    });
}

/** Whether any of these needs the results of crash/measures.ts, which are computed only then. */
export const asksAboutCuts = (formulas: readonly string[]): boolean =>
  formulas.some((formula) => /(?:^|[\s:<>=~|])(?:cuts?|verdict|calls)\.\S/.test(formula));
