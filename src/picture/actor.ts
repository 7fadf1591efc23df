/** What to show of a thread: its state, or what it mostly does when that changes too fast to see. */
import type { Member, Row, View } from '../engine/abi';

export type ThreadState = Member<'thread_state'>;

/** Above this speed a pause is over in a flash, so the picture shows averages of the last second. */
export const BLUR_SPEED = 0.07;

export interface Actor {
  readonly thread: Row<'view_thread'>;
  /** What it is doing; or, when that changes too fast to see, what it mostly does. */
  readonly state: ThreadState;
  readonly averaged: boolean;
  /** Seen from afar, a copy that waits only for its source is simply at work. */
  readonly streaming?: boolean;
}

/** The share of the last second that a thread spent in each state. */
export function sharesOf(thread: Row<'view_thread'>): [ThreadState, number][] {
  const times: [ThreadState, number][] = [
    ['running', thread.recent_running_ns],
    ['spinning', thread.recent_spin_ns],
    ['runnable', thread.recent_runnable_ns],
    ['paused', thread.recent_paused_ns],
    ['waiting_io', thread.recent_io_ns],
    ['waiting_lock', thread.recent_lock_ns],
  ];
  const shares = times.map(([state, ns]): [ThreadState, number] => [
    state,
    ns / Math.max(thread.recent_ns, 1),
  ]);
  return [...shares, ['sleeping', Math.max(1 - shares.reduce((total, [, share]) => total + share, 0), 0)]];
}

/** How the moment is being watched. */
export interface Viewing {
  readonly nowNs: number;
  /** Simulated seconds per second. 0 while paused. */
  readonly speed: number;
  /** The threads that may be shown on a CPU. There are no more of them than CPUs. */
  readonly runners: ReadonlySet<number>;
}

/** Whether its present state lasts long enough on the screen to be taken in. */
function isLasting(
  { since_ns, until_ns, recent_ns }: Row<'view_thread'>,
  nowNs: number,
  speed: number,
): boolean {
  return nowNs - since_ns >= recent_ns || Math.max(until_ns, nowNs) - since_ns > speed * 4e8;
}

export function actorOf(thread: Row<'view_thread'>, { nowNs, speed, runners }: Viewing): Actor {
  const exact = { thread, state: thread.state, averaged: false };
  if (speed <= BLUR_SPEED || thread.state === 'unborn' || thread.state === 'finished') return exact;
  // A nap that is over within a second of viewing, or a flash of work between two long ones.
  const napNs = thread.state === 'sleeping' ? thread.until_ns - thread.since_ns : 0;
  const justWoken = speed > 0.5 && thread.recent_ns < 1e8 && thread.slept_ns > 1e9;
  if ((napNs > 5e8 && napNs < speed * 1e9) || justWoken) return { thread, state: 'sleeping', averaged: true };
  if (isLasting(thread, nowNs, speed)) return exact;
  const shares = sharesOf(thread).filter(
    ([state]) => (state !== 'running' && state !== 'spinning') || runners.has(thread.thread),
  );
  const [state] = shares.reduce((most, next) => (next[1] > most[1] ? next : most));
  return { thread, state, averaged: true };
}

/** A CPU goes to a thread that has it for long enough to be seen, or else to the one that has had it most. */
export function viewingOf(view: View, cpus: number, speed: number): Viewing {
  const nowNs = view.machine.now_ns;
  const claim = (thread: Row<'view_thread'>): number =>
    isLasting(thread, nowNs, speed)
      ? 2 * Number(thread.cpu >= 0)
      : (thread.recent_running_ns + thread.recent_spin_ns) / thread.recent_ns;
  const runners = [...view.view_thread].sort((a, b) => claim(b) - claim(a)).slice(0, cpus);
  return { nowNs, speed, runners: new Set(runners.map(({ thread }) => thread)) };
}
