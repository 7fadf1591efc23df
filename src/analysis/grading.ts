/** Marks a student's scenario. Only the teacher's start, goals and open settings count, never those in a hand-in. */
import type { Engine } from '../engine/engine';
import { compile } from '../engine/orders';
import { Survey } from '../engine/survey';
import type { Challenge } from '../scenario/challenge';
import { changesBetween, type Change } from '../scenario/changes';
import { attempt } from '../scenario/edit';
import { InputError, quote } from '../scenario/input-error';
import { parseLink, scenarioOf } from '../scenario/link';
import { slotsOf, suggestion } from '../scenario/names';
import type { Scenario } from '../scenario/scenario';
import { crashMetricsOf } from './crash/measures';
import { seriesColumns } from './csv';
import { EDITS, asksAboutCuts, namesIn, type Results } from './formula';
import { judgeGoal, lockedChanges, partsOfGoal, type Goal } from './goals';
import { metricNames } from './metric-names';
import { metricsOf, stoppedBecause } from './metrics';

export interface Mark {
  readonly result: 'pass' | 'fail' | 'locked' | 'unreadable' | 'missing';
  /** Only if it was run. */
  readonly goals?: readonly Goal[];
  readonly changes?: readonly Change[];
  readonly problem?: string;
}

const NAMES_LISTED = 8;

/** A run with its series, as formulas take it. With `crashing` it also has what power cuts leave. */
export function resultsOf(
  engine: Engine,
  scenario: Scenario,
  crashing = false,
): Required<Results> & { stopped?: string } {
  const survey = new Survey(engine, compile(scenario));
  while (!survey.stride());
  const [report, { series }] = [engine.report(), survey];
  return {
    scenario,
    series,
    metrics: { ...(crashing && crashMetricsOf(engine, scenario)), ...metricsOf(scenario, report, series) },
    stopped: stoppedBecause(scenario, report),
  };
}

/** A misspelt name would fail the whole class. */
export function requireKnownNames(
  goal: string,
  { scenario, metrics, series }: Required<Results>,
  noun = 'goal',
): void {
  const known = [
    EDITS,
    ...Object.keys(metrics),
    ...metricNames(scenario),
    ...slotsOf(scenario).map(({ name }) => name),
  ];
  const sampled = seriesColumns(scenario, series).map(([name]) => name);
  for (const { name, moment } of namesIn(partsOfGoal(goal)[1])) {
    const among = moment === undefined ? known : sampled;
    if (!among.includes(name))
      throw new InputError(
        `The ${noun} ${quote(goal)} names ${quote(name)}, which is no ${moment === undefined ? 'metric or setting' : 'column of the series'}.${suggestion(name, among)}`,
      );
  }
}

export class Grader {
  /** As the start meets or misses them. */
  readonly goals: readonly Goal[];
  private readonly start: Results;
  private readonly marks = new Map<string, Mark>();

  /** Throws if a goal cannot be read. */
  constructor(
    private readonly engine: Engine,
    private readonly challenge: Challenge,
  ) {
    const start = resultsOf(engine, scenarioOf(challenge.start), asksAboutCuts(challenge.goals));
    this.start = start;
    this.goals = this.judge(start);
    for (const goal of challenge.goals) requireKnownNames(goal, start);
  }

  mark(link: string): Mark {
    const mark = attempt(() => this.markScenario(scenarioOf(parseLink(link))));
    return mark instanceof InputError ? { result: 'unreadable', problem: mark.message } : mark;
  }

  private judge(own: Results): Goal[] {
    return this.challenge.goals.map((goal) =>
      judgeGoal(goal, (name) => (name === '' ? own : name === 'start' ? this.start : undefined)),
    );
  }

  /** One with a locked change is not run, so no hand-in can give itself a longer run or a larger budget. */
  private markScenario(scenario: Scenario): Mark {
    const locked = lockedChanges(this.challenge, scenario);
    const changes = changesBetween(this.start.scenario, scenario)?.filter(({ name }) => name !== 'title');
    if (locked.length > 0) {
      const names =
        locked.slice(0, NAMES_LISTED).join(', ') + (locked.length > NAMES_LISTED ? ' and more' : '');
      return { result: 'locked', changes, problem: `It changes what is locked: ${names}.` };
    }
    const key = JSON.stringify(changes);
    const mark = this.marks.get(key) ?? this.run(scenario, changes ?? []);
    this.marks.set(key, mark);
    return mark;
  }

  private run(scenario: Scenario, changes: readonly Change[]): Mark {
    const { stopped, ...own } = resultsOf(this.engine, scenario, asksAboutCuts(this.challenge.goals));
    const goals = this.judge(own);
    return {
      result: stopped === undefined && goals.every(({ met }) => met) ? 'pass' : 'fail',
      goals,
      changes,
      problem:
        stopped ??
        (changes.length === 0 ? 'It changes nothing. The link may have been cut short.' : undefined),
    };
  }
}
