/** The runs of one exercise. Parts that share a machine share its run. */
import type { Engine } from '../../engine/engine';
import { formatCount } from '../../scenario/format';
import type { Scenario } from '../../scenario/scenario';
import { resultsOf } from '../grading';
import { ASSIGNMENT_LIMITS } from './limits';

export type Outcome = ReturnType<typeof resultsOf>;

/** A student who drags a slider asks for runs without end. */
const RUNS_KEPT = 32;

export class Runner {
  private readonly known = new Map<string, Outcome>();

  constructor(readonly engine: Engine) {}

  /** With `crashing` it also has what power cuts leave. */
  results(scenario: Scenario, crashing: boolean): Outcome {
    const key = JSON.stringify([scenario, crashing]);
    const outcome = this.known.get(key) ?? this.run(scenario, crashing);
    // The latest goes last, and the one that has been unused for longest makes room.
    this.known.delete(key);
    this.known.set(key, outcome);
    const [oldest = key] = this.known.keys();
    if (this.known.size > RUNS_KEPT) this.known.delete(oldest);
    return outcome;
  }

  private run(scenario: Scenario, crashing: boolean): Outcome {
    const { events } = ASSIGNMENT_LIMITS;
    const bounded = { ...scenario, event_budget: Math.min(scenario.event_budget, events) };
    const { stopped, ...results } = resultsOf(this.engine, bounded, crashing);
    const tooLong = `The run is over the limit of ${formatCount(events)} events for an assignment.`;
    return { ...results, scenario, stopped: stopped && (this.engine.events >= events ? tooLong : stopped) };
  }
}
