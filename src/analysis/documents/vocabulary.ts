/** What one step or part may name: its machine's settings and results, and what is drawn. The file may have faults. */
import * as z from 'zod';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import { scenarioOf, type Link } from '../../scenario/link';
import { slotsOf, valueIn } from '../../scenario/names';
import { findShipped } from '../../scenario/policy/shipped';
import type { Scenario } from '../../scenario/scenario';
import type { Setting } from '../../scenario/settings';
import { writeValue } from '../../scenario/values';
import { drawShape, withValues, type Drawn } from '../assignments/draws';
import { valuesFor } from '../assignments/exercise';
import { sampleId } from '../assignments/sample';
import { withSettings } from '../assignments/kinds/machine';
import { underPolicy } from '../assignments/kinds/policy';
import { seriesColumns } from '../csv';
import type { Results } from '../formula';
import { formatQuantity, quantityOf } from '../metric-format';
import { plainName } from '../plain-names';
import { baseOfHeat, findHeat } from '../race/heats';
import { isRecord, valueAt } from './edit';
import { LIST_OF, type Kind } from './kind';
import { baseFrom, machineShape, settingsShape, type Settings } from './machine';

export interface Named {
  readonly name: string;
  readonly label: string;
  /** Its value in this run. */
  readonly now?: string;
}

export interface Vocabulary {
  readonly results: readonly Named[];
  /** Those of them that are moments of the run. */
  readonly moments: readonly Named[];
  /** These are named with a moment, as in `at_risk_bytes@8s`. */
  readonly sampled: readonly Named[];
  readonly settings: readonly (Named & { readonly setting?: Setting })[];
  readonly tasks: readonly string[];
}

const PARTS_LISTED = 16;
const MOMENTS = {
  elapsed_s: 'The end of the run',
  all_durable_s: 'When all data is safe',
  first_pause_s: 'The first pause',
};

const unlessRefused = <T>(action: () => T): T | undefined => {
  const result = attempt(action);
  return result instanceof InputError ? undefined : result;
};

/** The values of the sample's first variant, as an example. */
export function drawnIn(data: unknown): Drawn {
  const draws = z.record(z.string(), drawShape).safeParse(valueAt(data, ['draw'])).data ?? {};
  return (
    unlessRefused(() =>
      valuesFor({ name: String(valueAt(data, ['name'])), draw: draws }, { id: sampleId(1) }),
    ) ?? Object.fromEntries(Object.keys(draws).map((name) => [name, '']))
  );
}

/** The machine of the step or part at `index`, or without one the whole file's. A setting that it refuses is left out. */
export function scenarioAt(kind: Kind, data: unknown, index?: number): Scenario | undefined {
  const item = valueAt(data, [LIST_OF[kind], index ?? -1]);
  const owners = valueAt(item, ['machine']) === undefined ? [data, item] : [item];
  const drawn = drawnIn(data);
  const filled = (value: unknown): unknown =>
    kind === 'assignment' ? unlessRefused(() => withValues(value, drawn, [])) : value;
  const heat = findHeat(valueAt(item, ['workloads', 0]));
  if (heat) {
    // A policy part's figures are those of the policy that students start from.
    const [base, start] = [
      baseOfHeat(heat),
      z
        .string()
        .catch('')
        .parse(filled(valueAt(item, ['start']))),
    ];
    const link = (): Link =>
      underPolicy(
        withSettings({ base, changes: [] }, [
          [[], settingsShape.safeParse(filled(valueAt(item, ['changes', heat.name]))).data],
        ]),
        findShipped(start.trim())?.text ?? start,
      );
    return unlessRefused(() => scenarioOf(link())) ?? base;
  }
  const machine = machineShape.safeParse(filled(valueAt(owners[0], ['machine']))).data;
  const settings = owners.flatMap((owner) => {
    const set = valueAt(owner, ['set']);
    return Object.entries(isRecord(set) ? set : {}).flatMap(([name, value]): Settings[] => [
      settingsShape.safeParse({ [name]: filled(value) }).data ?? {},
    ]);
  });
  if (machine === undefined) return undefined;
  const onto = (link: Link, more: typeof settings): Link | undefined =>
    unlessRefused(() =>
      withSettings(
        link,
        more.map((one) => [[], one]),
      ),
    );
  return unlessRefused(() => {
    const bare = { base: baseFrom(machine, ''), changes: [] };
    return scenarioOf(
      onto(bare, settings) ??
        settings.slice(0, 40).reduce<Link>((link, one) => onto(link, [one]) ?? link, bare),
    );
  });
}

const inPlainWords = (names: readonly string[], kind?: 'sampled'): Named[] =>
  names.map((name) => ({ name, ...plainName(name, kind) })).sort((a, b) => a.rank - b.rank);

/** Without `run` it has no results yet. */
export function vocabularyOf(scenario: Scenario | undefined, run?: Results): Vocabulary {
  const slots = scenario ? slotsOf({ ...scenario, tasks: scenario.tasks.slice(0, PARTS_LISTED) }) : [];
  const columns = run?.series ? seriesColumns(run.scenario, run.series).slice(1) : [];
  const results = inPlainWords(Object.keys(run?.metrics ?? {})).map((result) => ({
    ...result,
    now: formatQuantity(quantityOf(result.name, run?.metrics[result.name])),
  }));
  return {
    results,
    moments: Object.entries(MOMENTS).map(([name, label]) => ({
      name,
      label,
      now: results.find((one) => one.name === name)?.now,
    })),
    sampled: inPlainWords(
      columns.map(([name]) => name),
      'sampled',
    ),
    settings: [
      { name: 'power_cut', label: 'Power cut' },
      ...slots.map((slot) => {
        const { name, setting } = slot;
        const owner = 'name' in slot.owner ? `${String(slot.owner.name)}: ` : '';
        return { name, setting, label: owner + setting.label, now: writeValue(setting, valueIn(slot)) };
      }),
    ],
    tasks: scenario?.tasks.slice(0, PARTS_LISTED).map(({ name }) => name) ?? [],
  };
}
