/** What to show of a thread: what it is doing, or what it mostly does when that changes too fast to see. */
import type { Member, Row, View } from '../engine/abi';

export type ThreadState = Member<'thread_state'>;

/** A rule of the engine, and what it compared. */
export type Cause = Pick<
  Row<'view_wait'>,
  'rule' | 'cause_actor' | 'cause_object' | 'cause_value' | 'cause_limit'
>;

/** A stretch of time that a thread spends in one state for one cause. All words about the thread come from it. */
export interface Spell extends Cause, Pick<Row<'view_wait'>, 'thread' | 'state' | 'call' | 'work'> {
  /** The engine's record of it, if it is going on now and lasts long enough to be seen. */
  readonly live?: Row<'view_wait'>;
  /** It stands for many like it, each too short to be seen. */
  readonly repeated: boolean;
  /** How long such spells have lately been, and the share of the thread's time that went to this state. */
  readonly usualNs: number;
  readonly share: number;
}

export interface Actor {
  /** As it is at this very instant. */
  readonly thread: Row<'view_thread'>;
  /** What it is doing; or, when that changes too fast to see, what it mostly does. */
  readonly state: ThreadState;
  readonly spell: Spell;
  /** The spell is not one that `thread` describes. */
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

export const liveSpell = (wait: Row<'view_wait'>): Spell => ({
  ...wait,
  live: wait,
  repeated: false,
  usualNs: 0,
  share: 1,
});

const isOfSort = (habit: Row<'view_habit'>, wait: Row<'view_wait'>): boolean =>
  habit.state === wait.state &&
  habit.rule === wait.rule &&
  (wait.rule === 'none' ||
    (habit.work === wait.work && habit.call === wait.call && habit.cause_object === wait.cause_object));

/** The spells that a thread has been in during the last `spanNs`, the one most worth showing first. */
function spellsOf(view: View, wait: Row<'view_wait'>, spanNs: number): [Spell, ...Spell[]] {
  const nowNs = view.machine.now_ns;
  const within = (ns: number, habit: Row<'view_habit'>): boolean =>
    nowNs - habit.ended_ns < ns || isOfSort(habit, wait);
  const habits = view.view_habit.filter(
    (habit) =>
      habit.thread === wait.thread && habit.state !== 'unborn' && within(Math.max(spanNs, 1e9), habit),
  );
  const timeIn = (some: readonly Row<'view_habit'>[]): number =>
    some.reduce((ns, habit) => ns + habit.lately_ns, 0);
  const spellOf = (habit: Row<'view_habit'>): Spell => ({
    ...habit,
    repeated: habit.usual_ns < spanNs,
    usualNs: habit.usual_ns,
    share: timeIn(habits.filter(({ state }) => state === habit.state)) / Math.max(timeIn(habits), 1),
  });

  const usual = habits.find((habit) => isOfSort(habit, wait));
  const lengthNs = Math.max(wait.until_ns, nowNs) - wait.since_ns;
  const oneOfMany = usual && usual.usual_ns < spanNs && lengthNs < 2 * spanNs;
  const present = oneOfMany ? spellOf(usual) : { ...(usual && spellOf(usual)), ...liveSpell(wait) };
  const expectedNs = usual ? Math.min(usual.usual_ns, usual.ended_ns - usual.began_ns) : 0;
  const lasting = nowNs - wait.since_ns >= spanNs || (!oneOfMany && Math.max(lengthNs, expectedNs) >= spanNs);
  if (lasting || wait.state === 'unborn' || wait.state === 'finished') return [present];

  const seen = habits
    .filter((habit) => within(spanNs, habit))
    .map((habit) => (habit === usual ? present : spellOf(habit)));
  const outlasts = habits.every((habit) => !within(spanNs, habit) || habit.lately_ns < nowNs - wait.since_ns);
  const [first = present, ...rest] = outlasts ? [present, ...seen] : usual ? seen : [...seen, present];
  // A writer that is paused at all has its speed set by the pauses, however little time they take.
  const atWork = first.rule === 'none' || first.call === 'read';
  const pause = atWork && rest.find(({ state }) => state === 'paused');
  return pause ? [pause, first] : [first, ...rest];
}

const isOnCpu = ({ state }: Spell): boolean => state === 'running' || state === 'spinning';

/** Every watched thread. No more of them are shown on a CPU than there are CPUs. */
export function actorsOf(view: View, cpus: number, spanNs: number): Actor[] {
  const waits = new Map(view.view_wait.map((wait) => [wait.thread, wait]));
  const choices = view.view_thread.flatMap((thread) => {
    const wait = waits.get(thread.thread);
    return wait ? [{ thread, spells: spellsOf(view, wait, spanNs) }] : [];
  });
  const claim = ([first, second]: readonly [Spell, ...Spell[]]): number => (second ? first.share : 2);
  const runners = choices
    .filter(({ spells }) => isOnCpu(spells[0]))
    .sort((a, b) => claim(b.spells) - claim(a.spells))
    .slice(0, cpus);
  return choices.map((choice) => {
    const { thread, spells } = choice;
    const spell =
      (runners.includes(choice) ? undefined : spells.find((other) => !isOnCpu(other))) ?? spells[0];
    return { thread, state: spell.state, spell, averaged: !spell.live };
  });
}
