/** One block's way from write() to the medium, found by replaying the run with that block watched. */
import { MEMBERS, type Member, type TraceRecord } from './abi';
import type { Replay, Work } from './replay';

export interface PageStep {
  readonly stage: Exclude<Member<'page_stage'>, 'rewritten' | 'superseded' | 'taken' | 'cleaned'>;
  readonly atNs: number;
  version: number;
  /** Who submitted it, by which rule, and the numbers that the rule compared. */
  readonly thread: number;
  readonly rule: Member<'rule'>;
  value: number;
  limit: number;
  /** How many writes a `written` stands for. */
  writes: number;
}

/** From the first write that a request takes along, until that request's data is safe. */
type Trip = PageStep[];

const has = (trip: Trip | undefined, ...stages: PageStep['stage'][]): boolean =>
  trip?.some(({ stage }) => stages.includes(stage)) ?? false;

const isOver = (trip: Trip | undefined): boolean =>
  has(trip, 'deleted') || (has(trip, 'stored') && has(trip, 'completed'));

/** The trip of the last write up to `atNs`, or else of the first after it. Empty if there is none. */
export function* journeyOf(replay: Replay, file: number, block: number, atNs: number): Work<PageStep[]> {
  let trip: Trip | undefined;
  let latest: PageStep | undefined;
  const onRecord = ({ kind, at_ns, actor, a, b, c }: TraceRecord): void => {
    if (kind !== 'page_step') {
      if (latest) Object.assign(latest, { value: actor, limit: a });
      latest = undefined;
      return;
    }
    const stage = MEMBERS.page_stage[a] ?? 'written';
    if (stage === 'superseded' || stage === 'rewritten' || stage === 'taken' || stage === 'cleaned') return;
    const step = {
      stage,
      atNs: at_ns,
      version: b,
      thread: actor,
      rule: MEMBERS.rule[c] ?? 'none',
      value: 0,
      limit: 0,
      writes: 1,
    };
    const [first] = trip ?? [];
    if (stage !== 'written') {
      if (first && b >= first.version && !isOver(trip) && !has(trip, stage)) trip?.push((latest = step));
    } else if (first && trip?.length === 1) {
      Object.assign(first, { version: b, writes: first.writes + 1 });
    } else if (!first || at_ns <= atNs) {
      trip = [step];
    }
  };
  const { engine, program } = replay;
  yield* replay.seek(-1);
  engine.watchPage(file, block);
  while (
    !engine.stride(program.durationNs, { keep: ['page_step', 'tracepoint_fields'], onRecord }) &&
    !(engine.nowNs > atNs && isOver(trip))
  )
    yield;
  engine.watchPage(-1, 0);
  return trip ?? [];
}
