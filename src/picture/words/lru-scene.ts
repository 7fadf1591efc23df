/** What Linux 2.4 adds to a scene: every thread on its own, the dirty list and the estimator. */
import type { Row, View } from '../../engine/abi';
import type { Run } from '../../analysis/computed-run';
import { BLUR_SPEED, actorOf, type Actor, type Viewing } from '../actor';
import { hasPart, initialOf, nameOfCopy } from './names';
import type { Scene } from '../scene';

export interface Player extends Actor {
  readonly name: string;
  readonly letter: string;
}

export interface LruScene {
  readonly row: Row<'view_lru'>;
  readonly cells: readonly Row<'view_lru_cell'>[];
  readonly everyone: readonly Player[];
  /** Those with a part in this run, in the order in which the stage finds room for them. */
  readonly players: readonly Player[];
  /** How many such there are, watched or not. */
  readonly threads: number;
  readonly estimators: readonly Row<'view_estimator'>[];
  /** The one that sizes the followed task's writes, and its polls. */
  readonly estimator?: Row<'view_estimator'>;
  readonly polls: readonly Row<'view_poll'>[];
}

/** A walk that steps over many buffers. */
export interface Walk {
  readonly thread: number;
  readonly device: number;
  readonly listed: number;
  readonly start: number;
  readonly steps: number;
  readonly done: number;
  readonly taken: number;
  /** It goes round twice, since there are too few to take. */
  readonly short: boolean;
  /** Such walks follow each other too fast to be seen, and this is the latest. */
  readonly repeated: boolean;
}

const DAEMON_LETTERS: Partial<Record<Row<'view_thread'>['role'], string>> = {
  kupdate: 'ku',
  bdflush: 'bd',
  kswapd: 'ks',
  driver: 'dk',
};

/** As /proc/bandwidth prints sectors per poll. */
export const kibPerSecond = (sectors: number): number => 5 * sectors;

function keepsWalking(
  { deep_thread, deep_ns, deep_steps, deep_listed, deep_taken }: Row<'view_lru'>,
  nowNs: number,
): boolean {
  return (
    deep_thread >= 0 && nowNs - deep_ns < 2e8 && deep_steps <= deep_listed && deep_steps > 10 * deep_taken
  );
}

export function lruSceneOf(view: View, run: Run, viewing: Viewing, focus: number): LruScene | undefined {
  const [row] = view.view_lru;
  if (!row) return undefined;
  // Whoever is shown walking the list is not also shown spinning for it.
  const walker = viewing.speed > BLUR_SPEED && keepsWalking(row, viewing.nowNs) ? row.deep_thread : -1;
  const everyone = view.view_thread.map((thread): Player => {
    const task = run.scenario.tasks[thread.task];
    return {
      ...(thread.thread === walker ? { thread, state: 'running', averaged: true } : actorOf(thread, viewing)),
      name: task ? nameOfCopy(run, thread.task, thread.copy) : thread.role,
      letter: !task
        ? (DAEMON_LETTERS[thread.role] ?? '')
        : task.count === 1
          ? initialOf(task.name)
          : String(thread.copy + 1),
    };
  });
  const daemons = everyone.filter(({ thread }) => thread.task < 0 && hasPart(run, thread));
  const copies = everyone.filter(({ thread }) => thread.task >= 0);
  const device = Math.max(copies.find(({ thread }) => thread.task === focus)?.thread.device ?? 0, 0);
  const index = view.view_estimator.findIndex(
    (other) => (other.device < 0 || other.device === device) && other.op !== 0,
  );
  const later = ({ thread }: Player): boolean => thread.copy >= 4;
  return {
    row,
    cells: view.view_lru_cell,
    everyone,
    players: [...copies.filter((copy) => !later(copy)), ...daemons, ...copies.filter(later)],
    threads: run.report.report_thread.length + daemons.length,
    estimators: view.view_estimator,
    estimator: view.view_estimator[index],
    polls: view.view_poll.filter(({ estimator }) => estimator === index),
  };
}

export function deepWalkOf({ blurred, nowNs }: Scene, { row }: LruScene): Walk | undefined {
  const deep = row.walking === 1 && row.deep_ns > nowNs;
  const short = row.deep_steps > row.deep_listed;
  const walk = {
    thread: row.deep_thread,
    device: row.deep_device,
    listed: row.deep_listed,
    start: row.deep_start,
    steps: row.deep_steps,
    taken: row.deep_taken,
    short,
  };
  if (!blurred) return deep ? { ...walk, done: row.walk_done, repeated: false } : undefined;
  return keepsWalking(row, nowNs) ? { ...walk, done: walk.steps, repeated: true } : undefined;
}

/** The sign on a device's cells: its number if it is one of several alike, and else its initial. */
export function markOfDevice({ devices }: Scene, device: number): string {
  const name = devices.find(({ row }) => row.device === device)?.name ?? '';
  return name.split('#')[1] ?? initialOf(name);
}
