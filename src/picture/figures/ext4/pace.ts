/** The automatic pace of a small ext4. Each thing that happens gets time to be seen, and each wait is skipped. */
import type { Clock, Cue } from '../../../analysis/clock';
import type { Highlight } from '../../../analysis/pace';
import { isPage, type Chronicle } from './chronicle';
import type { Traveller } from './travellers';

/** Seconds of watching that lead up to each sort of moment. */
const LEAD_S = {
  call: 1.9,
  return: 0.5,
  write: 1.5,
  send: 0.8,
  trip: 1.7,
  further: 0.35,
  landing: 0.25,
  flush: 2.2,
  commit: 1.8,
  wait: 2.6,
} as const;

/** Nothing happening for this long is a wait. */
export const WAIT_NS = 5e8;

/** Moments that are nearer than this are one, but a write() takes its time however short it is. */
const INSTANT_NS = 5e4;

/** A run with many events is played faster, but no more than this many times. */
const [WATCHED_S, HASTE_MOST] = [70, 1.6];

export function clockFor({ calls, travellers, flushes, endNs }: Chronicle, name: string): Clock {
  const moments: (readonly [ns: number, lead: number])[] = [[endNs, LEAD_S.return]];
  for (const { step, fromNs, toNs } of calls)
    moments.push([fromNs, LEAD_S.call], [toNs, step.call === 'write' ? LEAD_S.write : LEAD_S.return]);
  for (const { toNs } of flushes) moments.push([toNs, LEAD_S.flush]);
  for (const traveller of travellers) {
    const { submittedNs, doneNs, landsNs, log } = traveller;
    const first = !travellers.some((other) => other.submittedNs === submittedNs && other.doneNs < doneNs);
    const trip =
      log?.role === 'commit' ? LEAD_S.commit : first || isPage(traveller) ? LEAD_S.trip : LEAD_S.further;
    moments.push([submittedNs, LEAD_S.send], [doneNs, trip], [landsNs, LEAD_S.landing]);
  }
  const [ns, leads] = [[0], [0]];
  for (const [at, lead] of moments.filter(([at]) => at <= endNs).sort((a, b) => a[0] - b[0])) {
    const gap = at - (ns.at(-1) ?? 0);
    if (gap >= INSTANT_NS || (gap > 0 && lead === LEAD_S.write)) {
      ns.push(at);
      leads.push(gap >= WAIT_NS ? LEAD_S.wait : lead);
    } else if (ns.length > 1) leads.push(Math.max(leads.pop() ?? 0, lead));
  }
  const haste = Math.min(Math.max(leads.reduce((total, lead) => total + lead) / WATCHED_S, 1), HASTE_MOST);
  let watched = 0;
  return {
    name,
    ns: Float64Array.from(ns),
    seconds: Float64Array.from(leads, (lead) => (watched += lead / haste)),
  };
}

/** A square that goes from its call straight to the disk is under way for this long. */
const THROUGH_S = 2.4;

/** The first squares set off before their call, and sooner still if the disk has them at once. */
export function cuesFor({ calls, travellers }: Chronicle): Cue[] {
  const first = calls.find(({ step, toNs }) => step.call !== 'none' && toNs > 0);
  if (!first) return [];
  return [
    [first.fromNs || first.toNs, LEAD_S.write],
    [Math.min(...travellers.map(({ doneNs }) => doneNs)), THROUGH_S],
  ];
}

function tripName(traveller: Traveller): string | undefined {
  if (traveller.log) return traveller.log.role === 'commit' ? 'the commit' : undefined;
  if (traveller.kind === 'journal') return undefined;
  return isPage(traveller) ? 'the data’s trip' : 'the metadata’s trip';
}

/** Each call, and each batch of writes. */
export function highlightsFor({ calls, travellers }: Chronicle): Highlight[] {
  const trips: { fromNs: number; toNs: number; what: string }[] = [];
  for (const traveller of travellers
    .filter(({ sent }) => sent)
    .sort((a, b) => a.submittedNs - b.submittedNs)) {
    const { submittedNs: fromNs, landsNs: toNs } = traveller;
    const what = tripName(traveller);
    const same = trips.find((trip) => trip.what === what && trip.toNs > fromNs);
    if (same) same.toNs = Math.max(same.toNs, toNs);
    else if (what) trips.push({ fromNs, toNs, what });
  }
  const called = calls
    .filter(({ step }) => step.call !== 'none')
    .map(({ verb, fromNs, toNs }) => ({ fromNs, toNs, what: `${verb}()` }));
  return [...called, ...trips].sort((a, b) => a.fromNs - b.fromNs);
}
