/** A cgroup's part of the overview: how much of the level is its own, and its own hard limit. */
import type { Run } from '../../analysis/computed-run';
import { groupColumn } from '../../engine/series';
import type { Paint, Pen } from '../../picture/draw/pen';
import { groupNumberOf, groupsOf } from '../../scenario/groups';
import { drawCurve, rowsIn, thinned } from './curves';
import type { Scale } from './geometry';

const LEVEL: Paint = { stroke: 'text', width: 1.4 };
const LIMIT: Paint = { stroke: 'text', width: 1, dash: [2, 3] };

/** Draws the first task's group that has a memory limit, and returns its entries for the key. */
export function drawLimitedGroup(pen: Pen, { scenario, series }: Run, x: Scale, y: Scale): [Paint, string][] {
  const groups = groupsOf(scenario);
  const number = scenario.tasks
    .map((task) => groupNumberOf(scenario, task))
    .find((group) => groups[group - 1]?.memory_max);
  if (!number) return [];
  const rows = thinned(rowsIn(series, x), x);
  const level = groupColumn(series, number, 'level_bytes');
  const limit = groupColumn(series, number, 'limit_bytes');
  drawCurve(pen, series, rows, x, (row) => y(limit(row)), LIMIT);
  drawCurve(pen, series, rows, x, (row) => y(level(row)), LEVEL);
  return [
    [LIMIT, 'its limit'],
    [LEVEL, `in ${groups[number - 1]?.name ?? ''}`],
  ];
}
