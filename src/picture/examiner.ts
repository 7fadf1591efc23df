/** A studio that can also try every power cut of a run. The home page's worker goes without the weight of that. */
import { crashMetricsOf } from '../analysis/crash/measures';
import type { Metrics } from '../analysis/metrics';
import { Engine } from '../engine/engine';
import type { Scenario } from '../scenario/scenario';
import { Studio } from './studio';

export class Examiner extends Studio {
  private crasher?: Promise<Engine>;

  async crash(scenario: Scenario): Promise<Metrics> {
    return crashMetricsOf(await (this.crasher ??= Engine.create()), scenario);
  }
}
