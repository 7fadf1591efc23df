/** The task whose calls wait on a device's queue, and how far its present call has got. */
import type { Run } from '../../../analysis/computed-run';
import type { Row } from '../../../engine/abi';
import type { Values } from '../../../scenario/scenario';
import { isSyncing, type DeviceScene, type Scene } from '../../scene';

export interface Sufferer {
  readonly task: number;
  readonly name: string;
  /** Otherwise it reads. */
  readonly commits: boolean;
}

const CLAIMS: readonly [commits: boolean, test: (task: Values) => boolean][] = [
  [true, ({ fsync_every, o_sync }) => Boolean(fsync_every) || o_sync === true],
  [false, ({ type }) => type === 'read'],
];

/** The followed task if it commits or reads there, and otherwise the first that does. */
export function suffererOn({ scenario, opening }: Run, device: number, focus: number): Sufferer | undefined {
  const all = CLAIMS.flatMap(([commits, test]) =>
    scenario.tasks.flatMap((settings, task) =>
      test(settings) && opening.view_thread.some((thread) => thread.task === task && thread.device === device)
        ? [{ task, name: settings.name, commits }]
        : [],
    ),
  );
  return all.find(({ task }) => task === focus) ?? all[0];
}

export const TRIPS = ['data', 'log', 'flush', 'commit block'] as const;

/** One of a commit's trips through the queue. Times that are still to come are Infinity. */
export interface Leg {
  readonly fromNs: number;
  readonly toNs: number;
  /** Its place among the trips that this commit makes, from 1. A trip that it does not need has none. */
  readonly number?: number;
}

export interface Commit {
  readonly beganNs: number;
  readonly endedNs: number;
  /** One for each of TRIPS. */
  readonly legs: readonly Leg[];
}

type Times = Pick<
  Row<'view_fsync'>,
  'began_ns' | 'data_ns' | 'log_ns' | 'flush_ns' | 'ended_ns' | 'commits' | 'flushes'
>;

function commitOf({ began_ns, data_ns, log_ns, flush_ns, ended_ns, commits, flushes }: Times): Commit {
  const times = [began_ns, data_ns, log_ns, flush_ns, ended_ns].map((ns) => (ns < 0 ? Infinity : ns));
  let count = 0;
  const legs = [1, commits, flushes, commits].map((needed, at) => ({
    fromNs: times[at] ?? Infinity,
    toNs: times[at + 1] ?? Infinity,
    number: needed ? ++count : undefined,
  }));
  return { beganNs: began_ns, endedNs: times.at(-1) ?? Infinity, legs };
}

export interface Call {
  readonly wait?: Row<'view_wait'>;
  /** The commit that it is in, and the last that returned. */
  readonly present?: Commit;
  readonly last?: Commit;
}

/** Until its data is written, a commit is expected to make the trips that the last one did. */
export function callOf({ view, tasks }: Scene, { row }: DeviceScene, { task, commits }: Sufferer): Call {
  const rows = view.view_fsync.filter((at) => at.task === task && at.device === row.device);
  const own = tasks.find(({ totals }) => totals.task === task);
  const wait = view.view_wait.find(({ thread }) => thread === (rows[0]?.thread ?? own?.thread.thread));
  if (!commits) return { wait };
  const last = rows.find(({ ended_ns }) => ended_ns >= 0);
  const syncing = wait && (isSyncing(wait) || (wait.call === 'write' && own?.settings.o_sync === true));
  const begun = syncing && {
    ...(last ?? { commits: 1, flushes: 1 }),
    began_ns: wait.call_since_ns,
    data_ns: -1,
    log_ns: -1,
    flush_ns: -1,
    ended_ns: -1,
  };
  const present = rows.find(({ ended_ns }) => ended_ns < 0) ?? begun;
  return { wait, present: present ? commitOf(present) : undefined, last: last && commitOf(last) };
}
