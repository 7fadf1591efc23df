/** The automatic pace: how fast to play each moment of a run. It is a function of simulated time. */
import { MEMBERS, type TraceKind, type TraceRecord } from '../engine/abi';
import { headColumn, laneColumn, rowsOf } from '../engine/series';
import type { Outcome } from '../engine/simulator';
import { counterIn, sum } from '../scenario/parts/measures';

/** A stretch worth slowing down for. If it has no length, it only has to be approached gently. */
export interface Highlight {
  readonly fromNs: number;
  readonly toNs: number;
  readonly what: string;
  /** Seconds of viewing, if not the usual. */
  readonly seconds?: number;
  /** Nothing moves before it or after, so the pace changes at once. */
  readonly sudden?: boolean;
}

export interface Pace {
  /** Simulated seconds per second. */
  readonly speed: number;
  /** Such as "for the first pause". */
  readonly slowingFor?: string;
}

/** Seconds of viewing time: for a whole run, between two highlights at least, and for a highlight. */
const WHOLE_RUN_S = 30;
const BETWEEN_S = 3;
const DWELL_S = 4;

/** Speed changes by a factor of e in this many seconds. */
const EASE_S = 0.35;

/** The first of each thing that a buffer cache and raw flash do. */
function bufferHighlights({ landmarks, opening }: Outcome): Highlight[] {
  const all = (wanted: TraceKind): TraceRecord[] => landmarks.filter(({ kind }) => kind === wanted);
  const look = (fromNs: number, toNs: number, what: string, seconds: number): Highlight[] => [
    { fromNs, toNs, what, seconds },
  ];
  const [forgotten, again] = all('cluster_forgotten');
  const passes = all('pass_end');
  const vain = passes.findIndex(({ a, b }) => a === 0 && b > 0);
  const [scan, futile] = [passes[Math.max(vain - 1, 0)], passes[vain]];
  const [erase, next] = all('erase_start').filter(({ actor }) =>
    opening.view_flash.some(({ device }) => device === actor),
  );
  const pushes = all('cluster_push');
  const largest = pushes.findIndex(({ b }) => b > 1 && b === Math.max(...pushes.map((other) => other.b)));
  const [grownNs, openedNs] = [pushes[largest]?.at_ns, pushes[largest - 1]?.at_ns ?? 0];
  const roundNs = 1.2 * (pushes.findLast(({ at_ns }) => at_ns < (forgotten?.at_ns ?? 0))?.at_ns ?? 0);
  const refilled = pushes.filter(({ at_ns }) => at_ns > (futile?.at_ns ?? 0))[1];
  const erasedNs = erase ? erase.at_ns + erase.b : 0;
  return [
    ...(roundNs && again
      ? [
          ...look(0, roundNs, 'a round of seeks', 15),
          ...look(roundNs, again.at_ns, 'the wait for each block', 18),
        ]
      : grownNs && !futile
        ? look(openedNs, grownNs + (grownNs - openedNs) * 0.7, 'a cluster that grows', 8)
        : []),
    ...(scan && futile ? look(scan.at_ns - scan.c, futile.at_ns, 'a scan in vain', 10) : []),
    ...(futile && refilled ? look(futile.at_ns, refilled.at_ns, 'the next clusters', 12) : []),
    ...(erase ? look(erase.at_ns, erasedNs, 'the first erase', 3.5) : []),
    ...(erase
      ? look(erasedNs, Math.min(next?.at_ns ?? Infinity, erasedNs + 2 * erase.b), 'its programming', 3.5)
      : []),
  ];
}

/**
 * Three long walks over the dirty list, from when they first keep the machine as busy as they ever will. If there are
 * none and the run opens on a full list, the passes that take their place.
 */
function longWalks({ report, series, opening, landmarks }: Outcome): Highlight[] {
  const scanNs = report.report_function.find((row) => row.function === 'write_some_buffers')?.running_ns ?? 0;
  const [deepest = 0, skipped = 0] = [counterIn(report, 'deepest_walk'), counterIn(report, 'walk_skipped')];
  if (deepest < 1000 || scanNs < report.run.now_ns / 4) {
    const first = landmarks.find(({ kind, at_ns }) => kind === 'walk_start' && at_ns < 1e6);
    const toNs = (first?.c ?? 0) + 5e6;
    return opening.view_lru[0]?.buffers
      ? [{ fromNs: 0, toNs, what: 'the first passes', seconds: toNs / 8e5 }]
      : [];
  }
  const time = headColumn(series, 'at_ns');
  const spun = opening.view_thread.map((_, lane) => laneColumn(series, lane, 'lock_ns'));
  const rates = rowsOf(series)
    .slice(0, -2)
    .map((row) => sum(spun, (ns) => ns(row + 1) - ns(row)) / (time(row + 1) - time(row)));
  const most = Math.max(...rates);
  const fromNs = time(
    Math.max(
      rates.findIndex((rate) => rate >= 0.96 * most),
      0,
    ),
  );
  return [{ fromNs, toNs: fromNs + (3 * deepest * scanNs) / skipped, what: 'three scans', seconds: 12 }];
}

/** A poll is recorded when its writes are all queued, so it is timed by the one before. */
function firstPolls({ landmarks, report }: Outcome): Highlight[] {
  const polls = landmarks.filter(({ kind }) => kind === 'poll');
  const first = polls.find(({ c }) => c > 0);
  // If it comes so late, others have done the writing.
  if (!first || first.at_ns > 0.9 * report.run.now_ns) return [];
  const fromNs = polls.findLast(({ at_ns }) => at_ns < first.at_ns - 5e7)?.at_ns ?? 0;
  return [
    { fromNs, toNs: fromNs + 9e8, what: 'the first polls', seconds: 20 },
    { fromNs, toNs: fromNs + 1e8, what: 'the data to come', seconds: 3.6 },
  ];
}

function firstKill({ report }: Outcome): Highlight[] {
  const killed = report.report_thread.filter(({ killed_ns }) => killed_ns >= 0);
  const fromNs = killed[0]?.killed_ns;
  if (fromNs === undefined) return [];
  const toNs = Math.max(fromNs + 5e8, ...killed.map(({ finished_ns }) => finished_ns));
  return [{ fromNs, toNs, what: 'Ctrl-C', seconds: 6 }];
}

/** On an SSD whose pages can be counted, all that lies between the erases; on another, its first cleaning. */
function flashHighlights({ opening, landmarks, report }: Outcome): Highlight[] {
  const [ftl] = opening.view_ftl;
  const erases = landmarks.filter(({ kind }) => kind === 'erase_start');
  const first = landmarks.find(({ kind }) => kind === 'flash_copy');
  const device = opening.view_device[ftl?.device ?? -1];
  if (!ftl || !device) return [];
  if ((report.report_device[ftl.device]?.programs ?? 0) > 200) {
    const erase = first && erases.find(({ at_ns }) => at_ns > first.at_ns);
    return first && erase
      ? [{ fromNs: first.at_ns, toNs: erase.at_ns + erase.b, what: 'the first cleaning', seconds: 8 }]
      : [];
  }
  const pageNs = 4096e9 / device.rate_bytes_s;
  return erases.flatMap(({ at_ns, b }, index) => {
    const [fromNs, toNs] = [at_ns + b, erases[index + 1]?.at_ns ?? report.run.now_ns];
    return toNs > fromNs
      ? [{ fromNs, toNs, what: 'single pages', seconds: Math.min((0.7 * (toNs - fromNs)) / pageNs, 20) }]
      : [];
  });
}

/** On ext4, the first commit or read of a task that makes many, and the first that is about as slow as they get. */
function slowCalls({ opening, landmarks, report }: Outcome): Highlight[] {
  if (!opening.view_ext4.some(({ small }) => !small)) return [];
  const ofCalls = (...calls: string[]): TraceRecord[] =>
    landmarks.filter(
      ({ kind, a, b }) =>
        kind === 'slower_call' && calls.includes(MEMBERS.call[a] ?? '') && b > 0 && b < report.run.now_ns / 3,
    );
  const commits = ofCalls('fsync', 'fdatasync');
  const records = commits.length > 0 ? commits : ofCalls('read');
  const actor = Math.min(...records.map((record) => record.actor));
  const [first, ...later] = records.filter((record) => record.actor === actor);
  const slow = later.find(({ b }) => b > 5 * (first?.b ?? 0) && b > (later.at(-1)?.b ?? 0) / 2.5);
  const [noun, seconds] = commits.length > 0 ? ['commit', 7] : ['read', 3.5];
  const look = ({ at_ns, b }: TraceRecord, calls: number, what: string, each: number): Highlight => ({
    fromNs: at_ns - b,
    toNs: Math.min(at_ns + (calls - 1) * b, report.run.now_ns),
    what,
    seconds: calls * each,
  });
  return [
    ...(first && commits.length > 0 ? [look(first, 1, 'the first commit', slow ? 4 : seconds)] : []),
    ...(slow ? [look(slow, 2, `a slow ${noun}`, seconds)] : []),
  ];
}

export function highlightsOf(outcome: Outcome): Highlight[] {
  const first = (test: (record: TraceRecord) => boolean, count = 1): TraceRecord[] =>
    outcome.landmarks.filter(test).slice(0, count);
  const passing = (what: string) => (record: TraceRecord) => ({
    fromNs: record.at_ns,
    toNs: record.at_ns,
    what,
  });
  const closeLooks = [
    ...bufferHighlights(outcome),
    ...longWalks(outcome),
    ...firstPolls(outcome),
    ...firstKill(outcome),
    ...flashHighlights(outcome),
    ...slowCalls(outcome),
  ];
  return [
    ...closeLooks,
    ...first(({ kind }) => kind === 'first_pause').map(passing('the first pause')),
    ...first(({ kind, a }) => kind === 'job_start' && MEMBERS.rule[a] === 'over_background').map(
      passing('the flusher’s start'),
    ),
    ...first(({ kind }) => kind === 'calls_done', 2).map(passing('a task’s last call')),
    ...first(({ kind }) => kind === 'setting', 8).map(passing('a change of setting')),
  ].sort((a, b) => a.fromNs - b.fromNs);
}

export function paceAt(highlights: readonly Highlight[], endNs: number, ns: number): Pace {
  const perSecond = (lengthNs: number, seconds: number): number => lengthNs / 1e9 / seconds;
  const cruise = perSecond(Math.max(endNs, 1000), WHOLE_RUN_S);
  let pace: Pace = { speed: cruise };
  const limit = (fromNs: number, toNs: number, speed: number, what: string): void => {
    const eased = speed + perSecond(Math.max(fromNs - ns, ns - toNs, 0), EASE_S);
    if (eased < pace.speed) pace = { speed: eased, slowingFor: ns > toNs ? undefined : what };
  };
  let previousNs = 0;
  for (const { fromNs, toNs, what, seconds = DWELL_S, sudden } of highlights) {
    if (sudden && (ns < fromNs || ns >= toNs)) continue;
    if (fromNs - previousNs > 1e6)
      limit(previousNs, fromNs, perSecond(fromNs - previousNs, BETWEEN_S), `before ${what}`);
    limit(fromNs, toNs, toNs > fromNs ? perSecond(toNs - fromNs, seconds) : cruise / 8, `for ${what}`);
    previousNs = Math.max(previousNs, toNs);
  }
  return pace;
}
