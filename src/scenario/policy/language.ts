/** The words of the policy language, with what each means. docs/policy.md is its manual. */
import { formatBytes, formatNs, formatRate, threeDigits } from '../format';
import { POLICY_ONE } from '../limits';
import type { Member } from '../parts/declared';
import type { Kind } from './bytecode';

/** The setting that holds the rules. */
export const POLICY_SETTING = 'policy';

export type Gauge = Member<'gauge'>;

/** What a rule can see. Unless it says otherwise, it is about the rule's own device. */
export const GAUGES: Readonly<Record<Gauge, { kind: Kind; help: string; ofWriter?: true }>> = {
  dirty: { kind: 'size', help: 'Data that waits in memory, and has not been sent.' },
  queued: { kind: 'size', help: 'Data that has been sent, and that the device has yet to finish.' },
  unsaved: { kind: 'size', help: 'Both together: dirty + queued.' },
  all_unsaved: { kind: 'size', help: 'The same for all devices together.' },
  memory: { kind: 'size', help: 'The size of the cache, which all devices share.' },
  age: { kind: 'time', help: 'How long the oldest dirty data has waited.' },
  requests: { kind: 'number', help: 'Reads and writes in the queue or in the device.' },
  idle: { kind: 'time', help: 'How long the device has had nothing to do.' },
  busy: { kind: 'time', help: 'How long the device has spent writing since the start.' },
  completed: { kind: 'size', help: 'All that the device has written since the start.' },
  dirtied: { kind: 'size', help: 'All that programs have made dirty since the start.' },
  quiet: { kind: 'time', help: 'How long ago a program last wrote something.' },
  writers: { kind: 'number', help: 'Programs that are in write() now, paused or not.' },
  syncers: { kind: 'number', help: 'Programs that wait for their data in fsync() or sync().' },
  time: { kind: 'time', help: 'The time since the start.' },
  this_write: { kind: 'size', help: 'What the writer has just written, at most 1 MiB.', ofWriter: true },
  this_file: { kind: 'size', help: 'The unsaved data of the writer’s file.', ofWriter: true },
};

export const isGauge = (name: string): name is Gauge => Object.hasOwn(GAUGES, name);

export interface Phrase {
  readonly label: string;
  readonly example: string;
  readonly help: string;
}

const phrases = (...rows: [label: string, example: string, help: string][]): Phrase[] =>
  rows.map(([label, example, help]) => ({ label, example, help }));

export const TRIGGERS = phrases(
  ['when', 'when dirty > 20%: …', 'Does it whenever the condition holds.'],
  ['while', 'while dirty > 20%: …', 'Does it for just as long as the condition holds.'],
  ['every', 'every 5s: …', 'Does it at regular times.'],
);

export const ACTIONS = phrases(
  ['write', 'write 4MiB by place', 'Has the flusher send dirty data to the device.'],
  ['pause', 'pause 10ms', 'Makes the writer wait before its write() returns.'],
  ['set', 'set total = total + 1', 'Changes a variable that you remember.'],
);

export const DEFINITIONS = phrases(
  ['let', 'let high = 40%', 'Gives a name to a value or a formula.'],
  ['remember', 'remember total = 0', 'Makes a variable, with its first value.'],
);

export const PICKS: Readonly<Record<Member<'pick'>, Phrase>> = {
  oldest: {
    label: 'oldest first',
    example: 'write oldest first',
    help: 'In order of age. This is the default.',
  },
  place: { label: 'by place', example: 'write by place', help: 'In one sweep across the device.' },
  file: { label: 'by file', example: 'write by file', help: 'One whole file after another, oldest first.' },
};

export const EVERYTHING = phrases(['everything', 'write everything', 'As much as is dirty now.']);

export const UNTIL = phrases(['until', 'write until dirty < 5%', 'Goes on until the condition holds.']);

export const FUNCTIONS = phrases(
  ['min', 'min(dirty, 4MiB)', 'The smallest of some values.'],
  ['max', 'max(speed, 1MiB/s)', 'The largest of some values.'],
);

export const LINKS = phrases(
  ['and', 'dirty > 0 and idle > 1s', 'Both conditions hold.'],
  ['or', 'dirty > 20% or age > 5s', 'At least one holds.'],
  ['not', 'not syncers > 0', 'The condition does not hold.'],
  ['of', '10% of dirty', 'A share of something.'],
);

/** No name of the user's may be one of these. */
export const KEYWORDS: readonly string[] = [
  ...[TRIGGERS, ACTIONS, DEFINITIONS, EVERYTHING, UNTIL, FUNCTIONS, LINKS].flat().map(({ label }) => label),
  ...['oldest', 'by', 'for'],
];

/** A value as the engine holds it, for people. */
export const formatValue = (kind: Kind, value: number): string =>
  ({ size: formatBytes, time: formatNs, speed: formatRate, number: () => threeDigits(value / POLICY_ONE) })[
    kind
  ](value);
