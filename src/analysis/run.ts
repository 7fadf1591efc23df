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

/** A run that is made a stride at a time, and can be given up on the way. */
export class Run {
  private readonly began = performance.now();
  private readonly survey: Survey;

  constructor(
    private readonly engine: Engine,
    private readonly scenario: Scenario,
  ) {
    this.survey = new Survey(engine, compile(scenario));
  }

  /** Works for about this long at most. True once the run is over. */
  work(ms = Infinity): boolean {
    const end = performance.now() + ms;
    while (!this.survey.stride()) if (performance.now() >= end) return false;
    return true;
  }

  /** Ends the run where it stands. */
  result(): RunResult {
    const { engine, scenario, survey } = this;
    const engineMs = performance.now() - this.began;
    if (engine.status === 'running') survey.close();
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
}

export function runScenario(engine: Engine, scenario: Scenario): RunResult {
  const run = new Run(engine, scenario);
  run.work();
  return run.result();
}
