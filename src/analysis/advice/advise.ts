/** From a patient to advice: the symptom as it is, and then every cure, ranked. */
import { InputError } from '../../scenario/input-error';
import type { Scenario } from '../../scenario/scenario';
import { candidatesFor, type Candidate } from './cures';
import { taskNamed, type Patient, type Roles } from './patient';
import { SYMPTOMS, type Measure, type Symptom } from './symptoms';
import { NUDGES, type Figures, type Order, type Trial } from './trial';

/** The least, the middle and the greatest of a figure over the nudged copies. */
export interface Range {
  readonly low: number;
  readonly mid: number;
  readonly high: number;
}

export type Ranges = Readonly<Record<keyof Figures, Range>>;

export interface Examined {
  readonly scenario: Scenario;
  readonly trial: Trial;
  readonly ranges: Ranges;
}

/** `stall`: the symptom appears. `slow-anyway`: it does, but without the bulk writer too. */
export type Finding = 'stall' | 'slow-anyway' | 'absent';

export interface Diagnosis extends Examined {
  readonly finding: Finding;
  /** Without the bulk writer, if that is another task. */
  readonly alone?: Ranges;
}

/** `unsure`: it does not better every measure, or not in every copy. */
export type Verdict = 'helps' | 'unsure' | 'no-help' | 'worse';

export interface Tried extends Candidate, Examined {
  readonly verdict: Verdict;
  /** How many times better the symptom is, and the share of its speed that the bulk writer keeps. */
  readonly gain: number;
  readonly kept: number;
}

export interface Advice {
  readonly now: Diagnosis;
  /** Those that help come first, the best first, and those that need hardware after the rest. */
  readonly cures: readonly Tried[];
  readonly untried: readonly { readonly title: string; readonly reason: string }[];
}

export interface Progress {
  readonly now: Diagnosis;
  readonly done: number;
  readonly total: number;
}

/** A run is cut to the first of these numbers of events that shows the symptom. A cure may use some times more. */
const EVENTS = [130_000, 500_000, 3_000_000] as const;
const CURE_EVENTS = 3;
/** A smaller change than this factor is taken for none. */
const CHANGE = 1.3;
/** To all but stop the bulk writer is no cure. */
const KEPT_LEAST = 0.1;
/** A stall is this many times longer than a call takes without the bulk writer. */
const STALL = 3;

function rangesOf({ copies }: Trial): Ranges {
  const of = (figure: keyof Figures): Range => {
    const values = copies.map((copy) => copy[figure]).sort((a, b) => a - b);
    return { low: values[0] ?? 0, mid: values[values.length >> 1] ?? 0, high: values.at(-1) ?? 0 };
  };
  return {
    worst_s: of('worst_s'),
    mean_s: of('mean_s'),
    at_risk_bytes: of('at_risk_bytes'),
    bulk_bytes_s: of('bulk_bytes_s'),
  };
}

/** The geometric mean of some measures, so that a cure must do something for the tail and for the average. */
const harmOf = (measures: readonly Measure[], ranges: Ranges, end: keyof Range): number =>
  measures.reduce((product, measure) => product * Math.max(ranges[measure][end], 1e-9), 1) **
  (1 / measures.length);

export const isBettered = (now: Range, then: Range): boolean =>
  then.mid * CHANGE <= now.mid && then.high < now.low;

function judged(
  roles: Roles,
  { ranges: now, alone, scenario }: Diagnosis,
  then: Ranges,
): Pick<Tried, 'verdict' | 'gain' | 'kept'> {
  const { measures: all }: Symptom = SYMPTOMS[roles.symptom];
  // Rare stalls leave the average as it is without the bulk writer, and then no cure can better that.
  const measures = all.filter(
    (measure, index) => index === 0 || now[measure].mid >= CHANGE ** 2 * (alone?.[measure].mid ?? 0),
  );
  const kept = now.bulk_bytes_s.mid > 0 ? then.bulk_bytes_s.mid / now.bulk_bytes_s.mid : 1;
  // A burst that waits between its writes, and no longer in them, crawls as before.
  const { pace, feed } = taskNamed(scenario, roles.bulk);
  const keepsUp = [pace, feed].some(Boolean) && kept > 0.97;
  const most = roles.symptom === 'crawl' && roles.victim === roles.bulk && !keepsUp ? kept : Infinity;
  const gain = Math.min(harmOf(measures, now, 'mid') / harmOf(measures, then, 'mid'), most);
  const betters = (measure: Measure): boolean => isBettered(now[measure], then[measure]);
  if (gain >= CHANGE)
    return { gain, kept, verdict: kept >= KEPT_LEAST && measures.every(betters) ? 'helps' : 'unsure' };
  const worse = gain <= 1 / CHANGE && harmOf(measures, then, 'low') > harmOf(measures, now, 'high');
  return { gain, kept, verdict: worse ? 'worse' : 'no-help' };
}

/** To halve the bulk writer's speed, a cure must make the symptom four times better. */
const scoreOf = ({ gain, kept }: Tried): number => gain * Math.min(kept, 1) ** 2;

const VERDICTS: readonly Verdict[] = ['helps', 'unsure', 'no-help', 'worse'];
const placeOf = ({ verdict, side }: Tried): number =>
  2 * VERDICTS.indexOf(verdict) + Number(verdict === 'helps' && side === 'hardware');

export type Runner = (order: Order) => Promise<Trial>;

async function diagnose(
  { scenario: whole, roles }: Patient,
  run: Runner,
  events: number,
): Promise<Diagnosis> {
  const symptom: Symptom = SYMPTOMS[roles.symptom];
  let scenario = whole;
  let trial = await run({ scenario, roles, events, nudges: 0 });
  // Every run gets the same stretch of time, so that they can be compared.
  if (trial.cutShort) scenario = { ...whole, duration: Math.max(Number(trial.endS.toPrecision(2)), 1e-3) };
  const tasks = whole.tasks.map((task) => (task.name === roles.bulk ? { ...task, count: 0 } : task));
  const without = { ...scenario, tasks, until: 'duration' as const, duration: Math.max(trial.endS, 1e-3) };
  const [copies, quiet] = await Promise.all([
    run({ scenario, roles, events: CURE_EVENTS * events, nudges: NUDGES.length }),
    roles.victim === roles.bulk ? undefined : run({ scenario: without, roles, events, nudges: 0 }),
  ]);
  trial = { ...copies, cutShort: trial.cutShort };
  const [ranges, alone] = [rangesOf(trial), quiet && rangesOf(quiet)];
  const waited =
    symptom.measures[0] === 'at_risk_bytes'
      ? ranges.at_risk_bytes.mid > 0
      : ranges.worst_s.mid >= symptom.noticeable;
  const slowed =
    !alone || symptom.measures.some((measure) => ranges[measure].mid >= STALL * alone[measure].mid);
  const slow = ranges.worst_s.mid >= 5 * symptom.noticeable;
  return {
    scenario,
    trial,
    ranges,
    alone,
    finding: waited && slowed ? 'stall' : waited && slow ? 'slow-anyway' : 'absent',
  };
}

/** A hang comes at the very end, and a size that somebody has typed is meant. Our own workloads are short enough. */
function firstBudget({ roles, origins, usual }: Patient): number {
  const originOf = (name: string): string => origins.get(name) ?? usual;
  if (roles.symptom === 'end' || originOf(`${roles.bulk}.size`) === 'typed') return EVENTS[2];
  return EVENTS[originOf(`${roles.victim}.think`) === 'assumed' ? 1 : 0];
}

/** `run` may work on several orders at once. */
export async function advise(
  patient: Patient,
  run: Runner,
  onProgress?: (progress: Progress) => void,
): Promise<Advice> {
  const [problem] = patient.problems.values();
  if (problem) throw new InputError(problem);
  const { roles } = patient;
  let events = firstBudget(patient);
  let now = await diagnose(patient, run, events);
  for (const more of EVENTS)
    if (more > events && now.trial.cutShort && now.finding === 'absent')
      now = await diagnose(patient, run, (events = more));
  if (now.finding === 'absent') return { now, cures: [], untried: [] };

  const { candidates, untried } = candidatesFor({ ...patient, scenario: now.scenario });
  const nudges = now.trial.events > EVENTS[0] / 1.5 ? 1 : 2;
  let done = 0;
  const report = (): void => onProgress?.({ now, done, total: candidates.length });
  report();
  const tried = await Promise.all(
    candidates.map(async (candidate): Promise<Tried> => {
      const trial = await run({ scenario: candidate.scenario, roles, events: CURE_EVENTS * events, nudges });
      const ranges = rangesOf(trial);
      done++;
      report();
      return { ...candidate, trial, ranges, ...judged(roles, now, ranges) };
    }),
  );
  // A run that ended before the victim had its turn says nothing.
  const failed = ({ trial }: Tried): boolean =>
    trial.count === 0 || (trial.stopped !== undefined && !now.trial.stopped);
  return {
    now,
    cures: tried
      .filter((cure) => !failed(cure))
      .sort((a, b) => placeOf(a) - placeOf(b) || scoreOf(b) - scoreOf(a)),
    untried: [
      ...untried,
      ...tried.filter(failed).map(({ title, trial }) => ({
        title,
        reason: trial.stopped ?? `${roles.victim} made no call in this run.`,
      })),
    ],
  };
}
