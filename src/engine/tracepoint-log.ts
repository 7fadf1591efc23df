/** The latest firings of the kernel's tracepoints before a moment, found by replaying. */
import { MEMBERS, type Member, type TraceRecord } from './abi';
import type { Replay, Work } from './replay';

export interface Firing {
  readonly atNs: number;
  readonly tracepoint: Member<'tracepoint'>;
  readonly thread: number;
  readonly cpu: number;
  readonly device: number;
  readonly fields: number[];
}

export interface TraceFilter {
  readonly tracepoints: readonly Member<'tracepoint'>[];
  /** -1 for all. */
  readonly thread: number;
}

const FIRINGS_KEPT = 40;
export const LOOK_BACK_NS = 8e9;

function* firingsIn(replay: Replay, fromNs: number, toNs: number, filter: TraceFilter): Work<Firing[]> {
  const firings: Firing[] = [];
  let open: Firing | undefined;
  const onRecord = ({ kind, at_ns, actor, a, b, c }: TraceRecord): void => {
    if (kind === 'tracepoint_fields') {
      open?.fields.push(actor, a, b, c);
      return;
    }
    const tracepoint = filter.tracepoints.find((name) => name === MEMBERS.tracepoint[a]);
    const wanted = tracepoint && (filter.thread < 0 || filter.thread === actor);
    open = wanted ? { atNs: at_ns, tracepoint, thread: actor, cpu: b, device: c, fields: [] } : undefined;
    if (open) firings.push(open);
    if (firings.length > 4 * FIRINGS_KEPT) firings.splice(0, firings.length - FIRINGS_KEPT);
  };
  yield* replay.seek(fromNs);
  yield* replay.advance(toNs, { keep: ['tracepoint', 'tracepoint_fields'], onRecord });
  return firings;
}

/** Oldest first. It looks further back only while it has too few. */
export function* firingsBefore(replay: Replay, ns: number, filter: TraceFilter): Work<Firing[]> {
  let firings: Firing[] = [];
  let toNs = ns;
  for (const backNs of [LOOK_BACK_NS / 200, LOOK_BACK_NS / 10, LOOK_BACK_NS]) {
    if (firings.length >= FIRINGS_KEPT || toNs < 0) break;
    const fromNs = Math.max(ns - backNs, -1);
    firings = [...(yield* firingsIn(replay, fromNs, toNs, filter)), ...firings];
    toNs = fromNs;
  }
  return firings.slice(-FIRINGS_KEPT);
}
