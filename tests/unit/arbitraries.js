/** Random scenarios for property tests, made from the settings table. */
import fc from 'fast-check';
import { applyChanges } from '../../src/scenario/changes';
import { attempt } from '../../src/scenario/edit';
import { InputError } from '../../src/scenario/input-error';
import { slotsOf } from '../../src/scenario/names';
import '../../src/scenario/policy';
import { SHIPPED } from '../../src/scenario/policy/shipped';
import { readScenario } from '../../src/scenario/read';
import { groupNames } from '../../src/scenario/groups';
import { DEVICE_TYPES, KERNELS, TASK_TYPES, isNumeric } from '../../src/scenario/settings';

/** `FUZZ=50` makes every round 50 times as long, with a new seed unless `FUZZ_SEED` gives one. */
export function rounds(numRuns) {
  const { FUZZ, FUZZ_SEED } = process.env;
  const seed = FUZZ_SEED ?? (FUZZ ? Date.now() % 2 ** 31 : 1);
  return { numRuns: numRuns * Number(FUZZ ?? 1), seed: Number(seed), includeErrorInReport: true };
}

const AWKWARD = [
  '=',
  '+',
  '-',
  '@',
  '\n',
  '\r',
  '\t',
  '"',
  ',',
  ' ',
  '&',
  '#',
  '%',
  '?',
  '\\',
  '\u2028',
  '\ufeff',
  '\0',
];

export const titles = fc
  .string({
    unit: fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: 'binary', minLength: 1, maxLength: 1 })),
    maxLength: 20,
  })
  // At the start it is a byte order mark, and no part of the text.
  .filter((title) => !title.startsWith('\ufeff'));

/** Some are also keys of a link, settings or properties of every object. */
export const NAMES = [
  'disk',
  'dd',
  'a',
  'A',
  'a-b',
  'a_2',
  's',
  'preset',
  'kernel',
  'title',
  'constructor',
  'toString',
];
const SCRIPTS = ['write a 16KiB; fsync', 'w0:,, w1:😀\nr0', 'sleep 1ms, sync'];

function valueAt(setting, share, scenario) {
  const among = (list) => list[Math.min(Math.floor(share * list.length), list.length - 1)];
  if (setting.unit === 'script') return setting.language ? among(SHIPPED).text : among(SCRIPTS);
  if (setting.unit === 'device') return among(scenario.devices).name;
  if (setting.unit === 'group') return among(groupNames(scenario));
  if (!isNumeric(setting)) return among(setting.choices ?? [0, 1]);
  if (share === 0) return 0;
  const value = setting.min + (setting.max - setting.min) * share ** 6;
  if (setting.powerOfTwo) return 2 ** Math.round(Math.log2(value));
  const step = setting.multipleOf ?? 1;
  return setting.unit === 'seconds' ? value : Math.round(value / step) * step;
}

const shares = fc.oneof(
  fc.constantFrom(0, 1),
  fc.nat(1000).map((n) => n / 1000),
);

/** Without `when`, a change is made before the run. */
export const picks = fc.array(
  fc.record({ which: fc.nat(), share: shares, when: fc.option(shares, { freq: 2, nil: undefined }) }),
  { maxLength: 10 },
);

/** Those of the picked changes that the scenario accepts. */
export function changesFor(base, picked) {
  const changes = [];
  let scenario = base;
  for (const { which, share, when } of picked) {
    const slots = slotsOf(scenario).filter(({ name, setting }) =>
      when === undefined ? name !== 'kernel' : setting.live,
    );
    const slot = slots[which % slots.length];
    const at = ((when ?? 0) * scenario.duration).toFixed(6);
    const change =
      !slot || which % 16 === 15
        ? { name: 'power_cut', value: at }
        : {
            name: slot.name + (when === undefined ? '' : `@${at}`),
            value: String(valueAt(slot.setting, share, scenario)),
          };
    const next = attempt(() => applyChanges(scenario, [change]));
    if (next instanceof InputError) continue;
    changes.push(change);
    scenario = next;
  }
  return changes;
}

export const scenarios = fc
  .record({
    title: titles,
    kernel: fc.constantFrom(...KERNELS),
    names: fc.shuffledSubarray(NAMES, { minLength: 6 }),
    devices: fc.array(fc.constantFrom(...DEVICE_TYPES), { minLength: 1, maxLength: 3 }),
    tasks: fc.array(fc.constantFrom(...TASK_TYPES), { maxLength: 3 }),
    picked: picks,
  })
  .map(({ title, kernel, names, devices, tasks, picked }) => {
    const base = readScenario({
      version: 1,
      title,
      kernel,
      devices: devices.map((type, index) => ({ name: names[index], type })),
      tasks: tasks.map((type, index) => ({
        name: names[3 + index],
        type,
        ...(type === 'think' && { think: 1 }),
      })),
    });
    return applyChanges(base, changesFor(base, picked));
  });
