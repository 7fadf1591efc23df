/** The levels that the kernel compares with thresholds: the machine's, and each cgroup's. */
import type { Row } from '../engine/abi';
import { groupNumbered, groupNumberOf } from '../scenario/groups';
import type { Scene, TaskScene } from './scene';

export interface Gauge {
  /** Undefined for the machine's. */
  readonly group?: string;
  /** A group's is that of the last count. */
  readonly level: number;
  readonly marks: Scene['marks'];
}

/** From the lowest up. */
export const marksOfGroup = (row: Row<'view_group'>): Row<'view_mark'>[] =>
  (['background', 'freerun', 'setpoint', 'limit'] as const).map((mark) => ({
    mark,
    bytes: row[`${mark}_bytes`],
  }));

export function gaugeOfGroup(scene: Scene, group: number): Gauge {
  const row = scene.view.view_group[group - 1];
  if (!row) return { level: scene.level, marks: scene.marks };
  return {
    group: groupNumbered(scene.run.scenario, group)?.name,
    level: row.counted_bytes,
    marks: Object.fromEntries(marksOfGroup(row).map(({ mark, bytes }) => [mark, bytes])),
  };
}

/** The one that will slow a task first. A group with no memory limit has much the same marks as the machine. */
export function gaugeOfTask(scene: Scene, task: TaskScene | undefined): Gauge {
  const group = groupNumberOf(scene.run.scenario, task?.settings);
  const [machine, own] = [gaugeOfGroup(scene, 0), gaugeOfGroup(scene, group)];
  const room = ({ level, marks }: Gauge): number => (marks.freerun ?? Infinity) - level;
  return scene.view.view_group[group - 1]?.max_bytes && room(own) < room(machine) ? own : machine;
}
