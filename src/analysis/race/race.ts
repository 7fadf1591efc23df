/** The race: every policy runs every workload, and is measured in four ways. */
import type { Report } from '../../engine/abi';
import type { Engine } from '../../engine/engine';
import { compile } from '../../engine/orders';
import { Survey } from '../../engine/survey';
import { formatBytes, formatRate, formatSeconds, plural } from '../../scenario/format';
import { accountOfWait } from '../../scenario/policy/account';
import type { Scenario } from '../../scenario/scenario';
import { MiB } from '../../scenario/settings/types';
import { metricsOf, stoppedBecause } from '../metrics';
import { HEATS, SYNC_AT_S, scenarioOfHeat, type Heat } from './heats';

export interface Measure {
  /** The metric of a run that it is. */
  readonly key: 'throughput_mib_s' | 'worst_stall_ms' | 'mean_at_risk_bytes' | 'wear';
  readonly title: string;
  readonly help: string;
  readonly better: 'more' | 'less';
  readonly format: (value: number, heat: Heat) => string;
}

export const MEASURES: readonly Measure[] = [
  {
    key: 'throughput_mib_s',
    title: 'Throughput',
    help: 'What the programs wrote, over the time that they took.',
    better: 'more',
    format: (value) => formatRate(value * MiB),
  },
  {
    key: 'worst_stall_ms',
    title: 'Worst stall',
    help: 'The longest write() or fsync().',
    better: 'less',
    format: (value) => formatSeconds(value / 1000),
  },
  {
    key: 'mean_at_risk_bytes',
    title: 'Data at risk',
    help: 'What is not yet on the medium, on average over the minute.',
    better: 'less',
    format: formatBytes,
  },
  {
    key: 'wear',
    title: 'Wear',
    help: 'Seeks of a disk’s head, or erases of flash.',
    better: 'less',
    format: (value, { wear }) => plural(value, wear),
  },
];

/** One policy on one workload. If it is `stopped` it did not finish, and its figures do not count. */
export type Result = Readonly<Record<Measure['key'], number>> & {
  readonly trace_hash: string;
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
  const wait = accountOfWait(scenario, report);
  const done = `${formatBytes(late.moved_bytes)} of ${formatBytes(Number(scenario.tasks[late.task]?.size))}`;
  return `${opening} wrote only ${done} in a minute.${wait ? ` At the end, ${wait}.` : ''}`;
}

export function runHeat(engine: Engine, heat: Heat, policy: string): Result {
  const scenario = scenarioOfHeat(heat, policy);
  const survey = new Survey(engine, compile(scenario));
  while (!survey.stride());
  const report = engine.report();
  const metrics = metricsOf(scenario, report, survey.series);
  const stopped =
    report.run.status === 'event_budget'
      ? 'The policy takes too many steps, and too often, for the race to wait for it.'
      : (stoppedBecause(scenario, report) ?? lateness(scenario, report));
  const figures = Object.fromEntries(MEASURES.map(({ key }) => [key, metrics[key] ?? 0]));
  return {
    ...(figures as Record<Measure['key'], number>),
    trace_hash: engine.traceHash,
    ...(stopped !== undefined && { stopped }),
  };
}

export const runHeats = (engine: Engine, policy: string): Results =>
  Object.fromEntries(HEATS.map((heat) => [heat.name, runHeat(engine, heat, policy)]));

/** A figure this near the best is as good. */
const TIE = 0.02;

const finished = (results: readonly (Result | undefined)[]): Result[] =>
  results.flatMap((result) => (result && !result.stopped ? [result] : []));

/** Whether it finished, and no other in the field did clearly better. */
export function isBest(
  result: Result,
  field: readonly (Result | undefined)[],
  { key, better }: Measure,
): boolean {
  const beats = (other: Result): boolean =>
    better === 'more' ? other[key] > result[key] * (1 + TIE) : other[key] * (1 + TIE) < result[key];
  return !result.stopped && !finished(field).some(beats);
}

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
