/** Every value that a run uses, in the form's order, each with where it came from. */
import { slotsOf, valueIn, type Slot } from '../../scenario/names';
import { isNumeric } from '../../scenario/settings';
import { writeValue } from '../../scenario/values';
import type { Question } from './draft';
import { GROUP_LIMITS, taskNamed, type Patient } from './patient';
import { deviceOf } from './roles';

export interface Field extends Question {
  /** What a host calls it. */
  readonly knownAs?: string;
  readonly help?: string;
  /** What 0 stands for, while that is its value. */
  readonly zero?: string;
}

export interface Section {
  readonly title: string;
  readonly fields: readonly Field[];
}

export interface Form {
  /** The few that everybody should look at. */
  readonly symptom?: Field;
  readonly front: readonly Field[];
  readonly sections: readonly Section[];
  /** The model's constants, and whatever else is seldom changed. */
  readonly rest: readonly Field[];
}

const HOST_NAMES = new Map([
  ['scheduler', 'scheduler'],
  ['queue_slots', 'nr_requests'],
  ['queue_depth', 'queue_depth'],
  ['max_request', 'max_sectors_kb'],
  ['wbt_latency', 'wbt_lat_usec'],
  ['read_ahead', 'read_ahead_kb'],
]);
const TASK_KEYS = [
  'count',
  'size',
  'block',
  'buffer',
  'pace',
  'think',
  'start',
  'pattern',
  'fsync_every',
  'sync_call',
  'finish',
  'o_direct',
  'prewritten',
  'file_size',
];

const SWITCH = [
  ['0', 'No'],
  ['1', 'Yes'],
] as const;

function fieldOf({ origins, usual }: Patient, slot: Slot): Field {
  const { name, setting } = slot;
  const numeric = isNumeric(setting);
  return {
    name,
    label: setting.label,
    knownAs: setting.scope === 'sysctl' ? name : (setting.knownAs ?? HOST_NAMES.get(setting.key)),
    help: setting.help,
    value: writeValue(setting, valueIn(slot), ' '),
    origin: origins.get(name) ?? usual,
    zero: numeric && valueIn(slot) === 0 ? (setting.zero ?? (setting.twin && 'not in use')) : undefined,
    choices:
      setting.unit === 'choice'
        ? setting.choices.map((choice) => [choice, choice])
        : setting.unit === 'switch'
          ? SWITCH
          : undefined,
  };
}

export function formOf(patient: Patient): Form {
  const { editable: scenario, roles, questions } = patient;
  const left = new Map<string, Field>([
    ...questions.map((question) => [question.name, question] as const),
    ...slotsOf(scenario).map((slot) => [slot.name, fieldOf(patient, slot)] as const),
  ]);
  /** Each field stands in the first place that asks for it. */
  const take = (names: readonly string[]): Field[] =>
    names.flatMap((name) => {
      const field = left.get(name);
      left.delete(name);
      return field ?? [];
    });
  const under = (owner: unknown, keys: readonly string[]): string[] =>
    keys.map((key) => `${String(owner)}.${key}`);
  const device = deviceOf(scenario, taskNamed(scenario, roles.bulk));
  const workload = (role: 'victim' | 'bulk'): Section => ({
    title: `${role === 'bulk' ? 'The bulk writer' : 'The one who waits'}, ${roles[role]}`,
    fields: take([
      ...under(roles[role], TASK_KEYS),
      ...under(taskNamed(scenario, roles[role]).group, GROUP_LIMITS),
      `${role}_cgroup`,
      `${role}_job`,
    ]),
  });
  const [symptom] = take(['symptom']);
  const speed = under(device.name, device.rate_cap ? ['rate_cap', 'iops'] : ['rate']);
  const front = take(['victim', 'bulk', 'mount', 'device', 'drive', ...speed]);
  const sections = [
    {
      title: 'Memory',
      fields: take(['machine.dirtyable', 'machine.cpus', ...Object.keys(scenario.sysctls)]),
    },
    { title: 'The queue', fields: take(under(device.name, [...HOST_NAMES.keys(), 'rate_cap', 'iops'])) },
    {
      title: 'Kernel and file system',
      fields: take(['kernel', ...under('fs', ['type', 'data', 'delalloc', 'barrier', 'commit_interval'])]),
    },
    ...(roles.victim === roles.bulk ? [] : [workload('victim')]),
    workload('bulk'),
  ];
  return {
    symptom,
    front,
    sections: sections.filter(({ fields }) => fields.length > 0),
    rest: [...left.values()],
  };
}

export const fieldsIn = ({ symptom, front, sections, rest }: Form): Field[] => [
  ...(symptom ? [symptom] : []),
  ...front,
  ...sections.flatMap(({ fields }) => fields),
  ...rest,
];
