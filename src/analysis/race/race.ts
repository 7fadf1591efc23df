/** The race: every policy runs every workload, and is measured in four ways. */
import type { Report } from '../../engine/abi';
import type { Engine } from '../../engine/engine';
import { compile } from '../../engine/orders';
import type { Series } from '../../engine/series';
import { Survey } from '../../engine/survey';
import { formatBytes, formatRate, formatSeconds, plural } from '../../scenario/format';
import { ruleHolding } from '../../scenario/policy/account';
import type { Scenario } from '../../scenario/scenario';
import { MiB } from '../../scenario/settings/types';
import { metricsOf, stoppedBecause } from '../metrics';
import { HEATS, SYNC_AT_S, scenarioOfHeat, type Heat } from './heats';

export interface Measure {
  /** The metric of a run that it is. */
  readonly key: 'throughput_mib_s' | 'worst_stall_ms' | 'mean_at_risk_bytes' | 'wear';
  readonly title: string;
  /** For a narrow column. */
  readonly brief: string;
  readonly help: string;
  readonly better: 'more' | 'less';
  readonly format: (value: number, heat: Heat) => string;
}

export const MEASURES: readonly Measure[] = [
  {
    key: 'throughput_mib_s',
    title: 'Throughput',
    brief: 'Rate',
    help: 'What the programs wrote, over the time that they took.',
    better: 'more',
    format: (value) => formatRate(value * MiB),
  },
  {
    key: 'worst_stall_ms',
    title: 'Worst stall',
    brief: 'Stall',
    help: 'The longest write() or fsync().',
    better: 'less',
    format: (value) => formatSeconds(value / 1000),
  },
  {
    key: 'mean_at_risk_bytes',
    title: 'Data at risk',
    brief: 'Risk',
    help: 'What is not yet on the medium, on average over the minute.',
    better: 'less',
    format: formatBytes,
  },
  {
    key: 'wear',
    title: 'Wear',
    brief: 'Wear',
    help: 'Seeks of a disk’s head, or erases of flash.',
    better: 'less',
    format: (value, { wear }) => plural(value, wear),
  },
];

/** One policy on one workload. If it is `stopped` it did not finish, and its figures do not count. */
export type Result = Readonly<Record<Measure['key'], number>> & {
  readonly trace_hash?: string;
  readonly stopped?: string;
};

/** By the names of the workloads. */
export type Results = Readonly<Record<string, Result>>;

/** What a program writes after the closing sync would never have to be saved, so it must be done by then. */
function lateness(scenario: Scenario, report: Report): string | undefined {
  const late = report.report_thread.find(
    ({ task, finished_ns }) =>
      scenario.tasks[task]?.type === 'write' && (finished_ns < 0 || finished_ns > SYNC_AT_S * 1e9),
  );
  if (!late) return undefined;
  const opening = `The work must be done in ${SYNC_AT_S} s, and ${scenario.tasks[late.task]?.name ?? ''}`;
  if (late.finished_ns >= 0) return `${opening} finished only at ${formatSeconds(late.finished_ns / 1e9)}.`;
  const rule = ruleHolding(scenario, report);
  const done = `${formatBytes(late.moved_bytes)} of ${formatBytes(Number(scenario.tasks[late.task]?.size))}`;
  return `${opening} wrote only ${done} in a minute.${rule ? ` It is held back by ${rule}.` : ''}`;
}

/** Why a run of a workload does not count, if it does not. */
const failureOf = (scenario: Scenario, report: Report): string | undefined =>
  report.run.status === 'event_budget'
    ? 'The policy takes too many steps, and too often, for the race to wait for it.'
    : (stoppedBecause(scenario, report) ?? lateness(scenario, report));

export function resultOf(scenario: Scenario, report: Report, series: Series): Result {
  const metrics = metricsOf(scenario, report, series);
  const stopped = failureOf(scenario, report);
  const figures = Object.fromEntries(MEASURES.map(({ key }) => [key, metrics[key] ?? 0]));
  return { ...(figures as Record<Measure['key'], number>), ...(stopped !== undefined && { stopped }) };
}

function runHeat(engine: Engine, heat: Heat, policy: string): Result {
  const scenario = scenarioOfHeat(heat, policy);
  const survey = new Survey(engine, compile(scenario));
  while (!survey.stride());
  return { ...resultOf(scenario, engine.report(), survey.series), trace_hash: engine.traceHash };
}

export const runHeats = (engine: Engine, policy: string): Results =>
  Object.fromEntries(HEATS.map((heat) => [heat.name, runHeat(engine, heat, policy)]));

/** A figure this near the best is as good. */
const TIE = 0.02;

const finished = (results: readonly (Result | undefined)[]): Result[] =>
  results.flatMap((result) => (result && !result.stopped ? [result] : []));

/** Those in the field that did clearly better, the best first. */
function ahead(result: Result, field: readonly (Result | undefined)[], { key, better }: Measure): Result[] {
  const sign = better === 'more' ? -1 : 1;
  const beats = (other: Result): boolean =>
    better === 'more' ? other[key] > result[key] * (1 + TIE) : other[key] * (1 + TIE) < result[key];
  return finished(field)
    .filter(beats)
    .sort((a, b) => sign * (a[key] - b[key]));
}

/** Whether it finished, and no other in the field did clearly better. */
export const isBest = (result: Result, field: readonly (Result | undefined)[], measure: Measure): boolean =>
  !result.stopped && ahead(result, field, measure).length === 0;

/** The largest figure among those that finished. */
export const largest = (field: readonly (Result | undefined)[], { key }: Measure): number =>
  Math.max(0, ...finished(field).map((result) => result[key]));

export const CONTESTS = HEATS.length * MEASURES.length;

/** In how many of the contests it is best, alone or not. */
export function winsOf(own: Partial<Results>, field: readonly Partial<Results>[]): number {
  return HEATS.flatMap(({ name }) => {
    const [result, others] = [own[name], field.map((results) => results[name])];
    return MEASURES.filter((measure) => result && isBest(result, others, measure));
  }).length;
}

/** A contest that a policy loses: to how many, and its figure beside that of the nearest of them. */
export interface Defeat {
  readonly heat: Heat;
  readonly measure: Measure;
  readonly beatenBy: number;
  readonly own: number;
  readonly nearest: number;
}

/** The contest in which most rivals are ahead. Among such, the one in which they are furthest ahead. */
export function worstDefeatOf(own: Results, rivals: readonly Results[]): Defeat | undefined {
  const defeats = HEATS.flatMap((heat) =>
    MEASURES.flatMap((measure) => {
      const [result, field] = [own[heat.name], rivals.map((results) => results[heat.name])];
      const winners = result && !result.stopped ? ahead(result, field, measure) : [];
      const nearest = winners.at(-1)?.[measure.key];
      return result && nearest !== undefined
        ? [{ heat, measure, beatenBy: winners.length, own: result[measure.key], nearest }]
        : [];
    }),
  );
  const gap = (defeat: Defeat): number =>
    Math.abs(defeat.own - defeat.nearest) / (defeat.own + defeat.nearest);
  return defeats.sort((a, b) => b.beatenBy - a.beatenBy || gap(b) - gap(a))[0];
}
