/** The machine of a part, its runs, and the formulas that are worked out on them. */
import * as z from 'zod';
import type { Change } from '../../../scenario/changes';
import { requireAtMost } from '../../../scenario/check';
import { attempt } from '../../../scenario/edit';
import { InputError, quote } from '../../../scenario/input-error';
import { scenarioOf, withChanges, type Link } from '../../../scenario/link';
import { findSlot } from '../../../scenario/names';
import type { Scenario } from '../../../scenario/scenario';
import { isNumeric } from '../../../scenario/settings';
import { writeQuantity } from '../../../scenario/units';
import type { Path } from '../../documents/finding';
import { baseFrom, changesOf, machineShape, PLACEHOLDER, settingsShape } from '../../documents/machine';
import { asksAboutCuts, evaluate, type Runs } from '../../formula';
import { requireKnownNames } from '../../grading';
import { formatQuantity, type Quantity } from '../../metric-format';
import { Fault, within } from '../fault';
import { ASSIGNMENT_LIMITS } from '../limits';
import type { Outcome, Runner } from '../runner';

type Settings = z.infer<typeof settingsShape>;

export const machineKeys = { machine: machineShape.optional(), set: settingsShape.optional() };
export const runKeys = { ...machineKeys, runs: z.record(z.string(), settingsShape).optional() };

export type MachineKeys = z.infer<z.ZodObject<typeof machineKeys>>;
type RunKeys = z.infer<z.ZodObject<typeof runKeys>>;

const NO_RUNS: Runs = () => {
  throw new InputError('A formula here can have only numbers, and what is drawn.');
};

export function figureOf(formula: string, runs = NO_RUNS): Quantity {
  const quantity = evaluate(formula, runs);
  if (Number.isFinite(quantity.value)) return quantity;
  throw new InputError(`${quote(formula)} has no value in this run.`);
}

export const withFigures = (text: string, figure: (formula: string) => Quantity = figureOf): string =>
  text.replace(PLACEHOLDER, (_, formula: string) => formatQuantity(figure(formula)).replace(' ', '\u00a0'));

/** A value that is a `{formula}` is worked out, and rounded to what its setting takes. */
function workedOut({ name, value }: Change, scenario: Scenario, runs?: Runs): Change {
  const formula = /^\{([^{}]+)\}$/.exec(value.trim())?.[1];
  if (formula === undefined) return { name, value };
  const { value: amount, unit } = figureOf(formula, runs);
  const setting = findSlot(scenario, name.split('@')[0] ?? '')?.setting;
  if (unit === 'seconds')
    return {
      name,
      value: writeQuantity(unit, Number(amount.toFixed(setting?.unit === 'centisecs' ? 2 : 6))),
    };
  const step = (setting && isNumeric(setting) ? setting.multipleOf : undefined) ?? 1;
  return { name, value: writeQuantity(unit === 'plain' ? 'count' : unit, Math.round(amount / step) * step) };
}

/** The link with these settings on top. A refusal is placed at the setting that causes it. */
export function withSettings(link: Link, groups: readonly [Path, Settings | undefined][], runs?: Runs): Link {
  const scenario = scenarioOf(link);
  const placed = groups.flatMap(([path, settings = {}]) =>
    changesOf(settings).map((change) => {
      const place = [...path, change.name];
      return { place, change: within(place, () => workedOut(change, scenario, runs)) };
    }),
  );
  const upTo = (count: number): Link =>
    withChanges(
      link,
      placed.slice(0, count).map(({ change }) => change),
    );
  const refusal = (count: number): string | undefined => {
    const result = attempt(() => scenarioOf(upTo(count)));
    return result instanceof InputError ? result.message : undefined;
  };
  const problem = refusal(placed.length);
  if (problem === undefined) return upTo(placed.length);
  let [accepted, refused] = [0, placed.length];
  while (refused - accepted > 1) {
    const middle = (accepted + refused) >> 1;
    if (refusal(middle) === problem) refused = middle;
    else accepted = middle;
  }
  throw new Fault(placed[refused - 1]?.place ?? [], problem);
}

export class Machine {
  readonly start: Link;
  readonly scenario: Scenario;
  /** As it was written, so that a setting which a later release adds does not change it. */
  readonly pinned: unknown;
  private readonly scenarios: ReadonlyMap<string, Scenario>;
  private readonly path: Path;

  /** A part with a machine of its own takes none of the assignment's settings. */
  constructor(part: RunKeys, around: MachineKeys & { readonly path: Path; readonly title: string }) {
    const { path, title } = around;
    const own = part.machine !== undefined;
    const [machine, shared] = own ? [part.machine] : [around.machine, around.set];
    if (machine === undefined)
      throw new Fault(path, 'This part needs a machine, of its own or of the whole assignment.');
    const bare = within([...(own ? path : []), 'machine'], () => {
      const link = { base: baseFrom(machine, title), changes: [] };
      scenarioOf(link);
      return link;
    });
    const runs = Object.entries(part.runs ?? {});
    within([...path, 'runs'], () => requireAtMost('further runs', runs.length, ASSIGNMENT_LIMITS.runs));
    this.path = path;
    this.pinned = [machine, shared, part.set, part.runs];
    this.start = withSettings(bare, [
      [['set'], shared],
      [[...path, 'set'], part.set],
    ]);
    this.scenario = scenarioOf(this.start);
    this.scenarios = new Map([
      ...runs.map(([name, more]): [string, Scenario] => [
        name,
        scenarioOf(withSettings(this.start, [[[...path, 'runs', name], more]])),
      ]),
      ['start', this.scenario],
    ]);
  }

  /** Each is made when a formula first names it. A name without a prefix means `own`, or else the start. */
  runs(runner: Runner, formulas: readonly string[], own?: Outcome): Runs {
    return (name) =>
      name === '' && own ? own : this.whole(runner, name || 'start', asksAboutCuts(formulas));
  }

  /** Refuses a formula that names what the machine cannot have. */
  requireKnown(runner: Runner, formula: string): void {
    const start = this.whole(runner, 'start', asksAboutCuts([formula]));
    if (start) requireKnownNames(formula, start, 'formula');
  }

  figure(runner: Runner, formula: string): Quantity {
    const quantity = attempt(() => figureOf(formula, this.runs(runner, [formula])));
    if (!(quantity instanceof InputError)) return quantity;
    this.requireKnown(runner, formula);
    throw quantity;
  }

  readonly fill = (runner: Runner, text: string): string =>
    withFigures(text, (formula) => this.figure(runner, formula));

  /** The machine, with its run cut short at the moment up to which a student may watch it. */
  glimpse(runner: Runner, watch: string | undefined): Link | undefined {
    if (watch === undefined) return undefined;
    return within([...this.path, 'watch'], () => {
      const { value, unit } = this.figure(runner, watch);
      if (unit !== 'seconds') throw new InputError(`${quote(watch)} is not a time. Write it as in 5s.`);
      const link = withChanges(this.start, [{ name: 'duration', value: writeQuantity(unit, value) }]);
      scenarioOf(link);
      return link;
    });
  }

  private whole(runner: Runner, name: string, crashing: boolean): Outcome | undefined {
    const scenario = this.scenarios.get(name);
    const outcome = scenario && runner.results(scenario, crashing);
    if (outcome?.stopped !== undefined) throw new Fault(this.path, outcome.stopped);
    return outcome;
  }
}
