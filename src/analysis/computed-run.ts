/** A run that has been computed, with what is known of it as a whole. */
import type { Outcome } from '../engine/simulator';
import type { Recipe } from '../scenario/link';
import type { Scenario } from '../scenario/scenario';
import type { Clock, Cue } from './clock';
import type { Metrics } from './metrics';
import type { Highlight } from './pace';

export interface Run extends Outcome {
  readonly recipe: Recipe;
  readonly scenario: Scenario;
  readonly endNs: number;
  readonly metrics: Metrics;
  readonly busiest: number;
  /** What any pace must leave time for at the start. */
  readonly cues: readonly Cue[];
}

/** A run's automatic pace, and what that slows down for. */
export interface Pacing {
  readonly clock: Clock;
  readonly highlights: readonly Highlight[];
}

export interface PacedRun extends Run, Pacing {}

/** The task that moves the most, preferring those that write. */
export function busiestTask({ tasks }: Scenario, { report }: Outcome): number {
  const weights = tasks.map((task): number => (task.count === 0 ? -1 : 0));
  for (const { task, moved_bytes } of report.report_thread) {
    weights[task] =
      (weights[task] ?? 0) + (tasks[task]?.type === 'read' ? moved_bytes / 2 ** 40 : moved_bytes);
  }
  return weights.indexOf(Math.max(...weights));
}

export function followedTask({ scenario, busiest }: Run, following: string | undefined): number {
  const picked = scenario.tasks.findIndex((task) => task.name === following);
  return picked >= 0 ? picked : busiest;
}

/** -1 if none is picked, or the task no longer has that many copies. */
export function pickedThread(run: Run, { following, copy }: { following?: string; copy?: number }): number {
  const task = followedTask(run, following);
  const { report_thread } = run.report;
  if (copy === undefined || copy >= Number(run.scenario.tasks[task]?.count)) return -1;
  return report_thread.findIndex((row) => row.task === task) + copy;
}
