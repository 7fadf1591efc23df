/** Steps from event to event, and lands where each can be seen. */
import type { TraceKind, TraceRecord } from './abi';
import type { Replay, Work } from './replay';

export interface Landing {
  readonly ns: number;
  /** How long what is to be seen there lasts. */
  readonly spanNs: number;
}

interface Sight {
  /** How long it goes on, or went on, if the record says. Otherwise it lasts until the next. */
  readonly lasts?: 'a' | 'b' | 'c';
  /** How far into that the step lands. */
  readonly share: number;
}

const SIGHTS: Partial<Record<TraceKind, Sight>> = {
  pause: { lasts: 'a', share: 0.4 },
  erase_start: { lasts: 'b', share: 0.6 },
  flash_copy: { lasts: 'b', share: 0.5 },
  walk_start: { lasts: 'c', share: 0.9 },
  pass_end: { lasts: 'c', share: 0 },
  cluster_push: { share: 0.4 },
};

/** The next such record, of any actor or of this one. */
function* recordAfter(
  replay: Replay,
  ns: number,
  kinds: readonly TraceKind[],
  actor?: number,
): Work<TraceRecord | undefined> {
  const found: TraceRecord[] = [];
  const onRecord = (record: TraceRecord): void => {
    if ((actor ?? record.actor) === record.actor) found.push(record);
  };
  yield* replay.seek(ns);
  while (found.length === 0 && replay.engine.status === 'running') {
    yield* replay.advance(replay.program.durationNs, { stop: kinds, keep: kinds, onRecord });
    yield;
  }
  return found.find(({ kind }) => kind in SIGHTS) ?? found[0];
}

function* landingAfter(
  replay: Replay,
  ns: number,
  kinds: readonly TraceKind[],
  actor?: number,
  beyondNs = ns,
): Work<Landing> {
  const record = yield* recordAfter(replay, ns, kinds, actor);
  if (!record) return { ns: replay.engine.nowNs, spanNs: Infinity };
  const { lasts, share } = SIGHTS[record.kind] ?? { share: 0 };
  const next = yield* recordAfter(replay, record.at_ns, kinds, actor);
  const untilNextNs = (next?.at_ns ?? replay.engine.nowNs) - record.at_ns;
  const spanNs = lasts ? (share > 0 ? Math.min(record[lasts], untilNextNs) : record[lasts]) : untilNextNs;
  // A scan that is followed at once by another is seen whole only just before its end.
  const hidden = kinds.length === 1 && next?.kind === 'pass_end' && next.c === untilNextNs;
  if (hidden && record.at_ns - 1 <= beyondNs) return yield* landingAfter(replay, record.at_ns, kinds, actor);
  return { ns: record.at_ns + (hidden ? -1 : Math.floor(share * spanNs)), spanNs: spanNs || Infinity };
}

/** It never lands beyond the event after, so no event is passed over. Without one it goes to the start or the end. */
export function* stepFrom(
  replay: Replay,
  fromNs: number,
  forward: boolean,
  kinds: readonly TraceKind[],
  actor?: number,
): Work<Landing> {
  if (forward) return yield* landingAfter(replay, fromNs, kinds, actor);
  for (let ns = fromNs; (ns = yield* replay.previousEvent(ns, kinds, actor)) > 0;) {
    const landing = yield* landingAfter(replay, ns - 1, kinds, actor, -Infinity);
    if (landing.ns < fromNs) return landing;
  }
  return { ns: 0, spanNs: Infinity };
}
