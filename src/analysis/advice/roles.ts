/** Who suffers in a scenario, and who does the bulk of the writing, as far as its settings tell. */
import type { Part, Scenario } from '../../scenario/scenario';
import { speedOf } from './drives';

/** What a call that waits for the device is taken to cost. */
const SYNC_SECONDS = 0.005;

export const tasksWithFiles = ({ tasks }: Scenario): Part[] =>
  tasks.filter((task) => task.count !== 0 && 'device' in task);

export const deviceOf = ({ devices }: Scenario, task: Part): Part =>
  devices.find(({ name }) => name === task.device) ?? (devices[0] as Part);

export const blockOf = (task: Part): number => Number(task.block ?? task.buffer ?? task.write_size ?? 1);

/** Roughly how much it moves in the run. */
function weightOf(scenario: Scenario, task: Part): number {
  const of = (key: string): number => Number(task[key] ?? 0);
  const syncs = task.o_sync ? 1 : of('fsync_every') && 1 / of('fsync_every');
  const rest = of('think') / (of('think_every') || 1) + syncs * SYNC_SECONDS;
  const speed = Math.min(
    speedOf(deviceOf(scenario, task)),
    of('pace') || of('feed') || Infinity,
    blockOf(task) / rest,
  );
  return (
    of('count') *
    Math.min('commands' in task ? 1 : of('size') || Infinity, speed * Math.min(scenario.duration, 600))
  );
}

/** The heaviest writer, and the lightest of the others. A task that is alone has both roles. */
export function likeliestRoles(scenario: Scenario): { victim: Part; bulk: Part } | undefined {
  const byWeight = tasksWithFiles(scenario)
    .map((task) => ({ task, weight: weightOf(scenario, task) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ task }) => task);
  const bulk = byWeight.find(({ type }) => type !== 'read') ?? byWeight[0];
  const others = byWeight.filter((task) => task !== bulk && task.phase === bulk?.phase);
  return bulk && { bulk, victim: others.findLast((task) => task.fsync_every) ?? others.at(-1) ?? bulk };
}
