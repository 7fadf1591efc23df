/** Runs policies over the five workloads, in a worker. */
import { HEATS, scenarioOfHeat } from '../../analysis/race/heats';
import { resultOf, type Result, type Results } from '../../analysis/race/race';
import { compile } from '../../engine/orders';
import { Clerk } from '../../lab/clerk';
import type { Studio } from '../../picture/studio';
import EngineWorker from '../../picture/worker?worker&inline';

export class Starter {
  private readonly clerk: Clerk<Studio>;

  constructor(onFailure: (message: string) => void) {
    this.clerk = new Clerk(EngineWorker, onFailure);
  }

  /** Undefined if the worker failed, or the policy ceased to be wanted on the way. */
  async run(policy: string, isWanted: () => boolean): Promise<Results | undefined> {
    const results: Record<string, Result> = {};
    for (const heat of HEATS) {
      const scenario = scenarioOfHeat(heat, policy);
      const outcome = isWanted() && (await this.clerk.ask((studio) => studio.measure(compile(scenario))));
      if (!outcome) return undefined;
      results[heat.name] = resultOf(scenario, outcome.report, outcome.series);
    }
    return results;
  }

  dismiss(): void {
    this.clerk.dismiss();
  }
}
