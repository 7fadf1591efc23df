/** How a part declares its metrics, and what it has to work them out from. */
import type { MachineDevice } from '../devices';
import type { Setup } from '../setup';
import type { Feature } from './features';
import type { Layouts } from './layout';
import type { REPORT, ROWS } from './totals';

type Lists<T> = {
  readonly [N in keyof T]: readonly { readonly [F in keyof T[N]]: T[N][F] extends 'int' ? number : string }[];
};

export type Totals = Lists<typeof REPORT> & { readonly run: Lists<typeof REPORT>['report_run'][number] };

export type LockFigure =
  'util_pct' | 'contention_pct' | 'hold_mean_us' | 'wait_mean_us' | 'spin_cpu_pct' | 'acquisitions';

/** A run that has ended. `Own` are the layouts of the part's own rows of the report. */
export interface Outcome<Own = unknown> {
  readonly setup: Setup;
  readonly report: Totals & Lists<Own>;
  /** Whether any of the run's parts has it. */
  readonly has: (feature: Feature) => boolean;
  readonly devices: readonly (MachineDevice & { readonly has: (feature: Feature) => boolean })[];
  /** One quantity through the run, of the machine, of a device or of a group. */
  readonly samples: (field: keyof typeof ROWS.sample_head) => number[];
  readonly deviceSamples: (device: number, field: keyof typeof ROWS.sample_device) => number[];
  readonly groupSamples: (group: number, field: keyof typeof ROWS.sample_group) => number[];
  /** Each lock's total, which has no site, and then its call sites. */
  readonly locks: readonly ({ lock: string; site?: string } & Partial<Record<LockFigure, number>>)[];
  readonly profile: readonly { name: string; runningNs: number; spinningNs: number }[];
}

/** A metric is left out if its figure is false, undefined or negative. */
type Figure = number | false | undefined;

export interface Measures {
  /** TASK, DEVICE, GROUP, CALL and FUNCTION stand for the name of each. */
  readonly names: readonly string[];
  readonly take: (outcome: Outcome) => (readonly [name: string, value: Figure])[];
}

/**
 * Metrics that belong together. Each figure is taken of each subject, so a run without subjects has
 * none. If a name has TASK or the like in it, the subject has a property of that name.
 */
export function measures<Subject extends object, Own extends Layouts | undefined = undefined>(
  subjectsOf: (outcome: Outcome<Own extends Layouts ? Own : unknown>) => readonly Subject[],
  figures: Readonly<Record<string, (subject: Subject) => Figure>>,
): Measures {
  return {
    names: Object.keys(figures),
    take: (outcome) =>
      subjectsOf(outcome as Parameters<typeof subjectsOf>[0]).flatMap((subject) =>
        Object.entries(figures).map(([name, figure]) => [
          name.replace(/[A-Z]+/g, (word) => String(Reflect.get(subject, word))),
          figure(subject),
        ]),
      ),
  };
}

export const always = (outcome: Outcome): Outcome[] => [outcome];
export const onceStarted = (outcome: Outcome): Outcome[] => (outcome.report.run.now_ns > 0 ? [outcome] : []);

export const sum = <T>(items: readonly T[], amount: (item: T) => number): number =>
  items.reduce((total, item) => total + amount(item), 0);

/** The mean of a sampled quantity over time, from the middle of the run to its end. */
export function lateMean({ samples, report }: Outcome, values: readonly number[]): number {
  const [time, middleNs] = [samples('at_ns'), report.run.now_ns / 2];
  let area = 0;
  for (let row = 1; row < time.length; row++) {
    const spanNs = Math.max((time[row] ?? 0) - Math.max(time[row - 1] ?? 0, middleNs), 0);
    area += (spanNs * ((values[row - 1] ?? 0) + (values[row] ?? 0))) / 2;
  }
  return area / middleNs;
}

/** A field of the report, summed over the devices. */
export const ofDevices = ({ report_device }: Totals, field: keyof typeof REPORT.report_device): number =>
  sum(report_device, (device) => device[field]);

export const counterIn = <Name extends string>(
  report: { readonly report_counter: readonly { counter: Name; value: number }[] },
  name: NoInfer<Name>,
): number | undefined => report.report_counter.find((row) => row.counter === name)?.value;

/** Nanoseconds of CPU time, as a percentage of all that the run had. */
export const percentOfCpus = ({ report, setup }: Outcome, ns: number): number =>
  (100 * ns) / report.run.now_ns / Number(setup.machine.cpus);
