/** Runs a scenario from start to end. */
import type { Engine } from '../engine/engine';
import { compile } from '../engine/orders';
import { Survey } from '../engine/survey';
import '../scenario/policy';
import type { Scenario } from '../scenario/scenario';
import { metricsOf, stoppedBecause, type Metrics } from './metrics';

/** What `run --json` prints. */
export interface RunResult {
  readonly scenario: Scenario;
  readonly metrics: Metrics;
  readonly trace_hash: string;
  readonly events: number;
  readonly engine_ms: number;
  readonly stopped?: string;
}

export function runScenario(engine: Engine, scenario: Scenario): RunResult {
  const began = performance.now();
  const survey = new Survey(engine, compile(scenario));
  while (!survey.stride());
  const engineMs = performance.now() - began;
  const report = engine.report();
  return {
    scenario,
    metrics: metricsOf(scenario, report, survey.series),
    trace_hash: engine.traceHash,
    events: report.run.events,
    engine_ms: Math.round(engineMs * 10) / 10,
    stopped: stoppedBecause(scenario, report),
  };
}
