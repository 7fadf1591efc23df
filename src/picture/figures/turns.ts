/**
 * When the turns with Linux 2.4's lru_list_lock are seen, in seconds of watching.
 *
 * After a long walk the lock goes round the other CPUs in microseconds. Those turns are drawn longer than they lasted,
 * at the cost of the start of the next. Every turn that can be seen by itself ends when the engine says.
 */
import type { Row } from '../../engine/abi';
import type { Scene } from '../scene';
import type { Moment } from '../stage/figure';

export interface Turn extends Row<'view_turn'> {
  readonly from: number;
  readonly to: number;
}

export interface Turns {
  /** Those that last long enough to be seen, and have begun. */
  readonly seen: readonly Turn[];
  /** The last of them, unless it is long over. */
  readonly latest?: Turn;
  /** Where single turns are too quick, the long walk that is made again and again. */
  readonly usual?: Turn;
  /** The thread that is seen to have the lock. */
  readonly holder?: number;
}

const [SEEN_S, SHORT_TURN_S, LINGER_S] = [0.12, 0.3, 0.9];

/** At this speed one pass can be told from the next, even if it steps over nothing. */
const PASSES_SPEED = 0.001;

export const isLong = ({ steps, taken }: Row<'view_turn'>): boolean => steps > 10 * Math.max(taken, 32);

/** The thread whose long walk has just ended, while the turns after it are drawn for long enough to have a caption. */
export function passingRoundFrom({ view, run, nowNs, speed }: Scene): number | undefined {
  const roundNs = (Number(run.scenario.machine.cpus) - 1) * SHORT_TURN_S * speed * 1e9;
  const walk = view.view_turn.findLast((turn) => isLong(turn) && turn.ends_ns <= nowNs);
  const told = walk && walk.ends_ns - walk.began_ns > 2 * roundNs && nowNs < walk.ends_ns + roundNs;
  return told && run.scenario.fix === 'none' ? walk.thread : undefined;
}

export function turnsOf({ scene, now, secondsAt }: Moment): Turns {
  const others = Number(scene.run.scenario.machine.cpus) - 1;
  let round = { began: -Infinity, each: 0, count: 0 };
  const turns = scene.view.view_turn.map((row): Turn => {
    const [began, ends] = [secondsAt(row.began_ns), secondsAt(row.ends_ns)];
    const from = Math.max(began, round.began + Math.min(round.count, others) * round.each);
    const least = Math.max(
      round.count++ < others ? round.each : 0,
      row.steps > 0 && scene.speed <= PASSES_SPEED ? SHORT_TURN_S : 0,
    );
    if (ends - began < 4 * SEEN_S) return { ...row, from, to: Math.max(ends, from + least) };
    round = { began: ends, each: Math.min(SHORT_TURN_S, (ends - began) / (2 * others + 2)), count: 0 };
    return { ...row, from: Math.min(from, (began + ends) / 2), to: ends };
  });
  const seen = turns.filter(({ from, to }) => to - from >= SEEN_S && from <= now);
  const last = seen.at(-1);
  if (last && now < last.to + LINGER_S)
    return { seen, latest: last, holder: now < last.to ? last.thread : undefined };
  const usual = turns.findLast((turn) => isLong(turn) && now < turn.to + SEEN_S);
  return { seen, usual, holder: usual?.thread };
}
