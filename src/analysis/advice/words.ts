/** The advice in words, the same on the page and in a terminal. */
import { formatBytes, formatRate, formatSeconds } from '../../scenario/format';
import { MiB } from '../../scenario/settings';
import { isBettered, type Advice, type Diagnosis, type Range, type Tried, type Verdict } from './advise';
import type { Origin } from './draft';
import { speedOf } from './drives';
import { taskNamed, type Patient, type Roles } from './patient';
import { deviceOf } from './roles';
import { SYMPTOMS, type Measure, type Symptom } from './symptoms';
import { limitOf } from './workloads';

export const ORIGIN_WORDS: Record<Origin, string> = {
  assumed: 'assumed',
  pasted: 'pasted',
  typed: 'yours',
  lab: 'from the lab',
};

export const VERDICT_HEADINGS: Record<Verdict, string> = {
  helps: 'These help',
  unsure: 'These help only in part',
  'no-help': 'These do not help',
  worse: 'These make it worse',
};

const NOT_MODELLED =
  'locks inside the program, a drive that cleans its flash or has used up its burst credits, swapping, and the network';

const twoDigits = (value: number): number => Number(value.toPrecision(2));
export const percent = (share: number): string => `${Math.round(100 * share)}%`;
export const seconds = (value: number): string => formatSeconds(twoDigits(value));

const formatMeasure = (measure: Measure, value: number): string =>
  measure === 'at_risk_bytes' ? formatBytes(value) : seconds(value);

/** "410–520 ms", or one figure if both ends read the same. */
export function formatRange(measure: Measure, { low, high }: Range): string {
  const [from, to] = [formatMeasure(measure, low), formatMeasure(measure, high)];
  const [number, unit] = from.split(' ');
  return from === to ? from : to.endsWith(` ${unit ?? ''}`) ? `${number ?? ''}–${to}` : `${from}–${to}`;
}

/** Keeps each figure on one line with its unit. */
export const unbroken = (text: string): string =>
  text.replace(/(\d) (?=[µmn]?s\b|min\b|[KMGT]iB)/g, '$1\u00a0');

export const symptomIn = ({ symptom }: Roles): Symptom => SYMPTOMS[symptom];

/** Then it is unsaved data that is complained of, and no wait. */
export const isAboutRisk = (roles: Roles): boolean => symptomIn(roles).measures[0] === 'at_risk_bytes';

export const measureName = ({ noun }: Symptom, measure: Measure): string =>
  ({ worst_s: `Slowest ${noun}`, mean_s: `Average ${noun}`, at_risk_bytes: 'Peak of unsaved data' })[measure];

export function symptomWords(
  { roles }: Patient,
  { finding, ranges, alone, trial }: Diagnosis,
): { headline: string; detail: string } {
  const { victim, bulk } = roles;
  const { noun, measures } = symptomIn(roles);
  const [worst, mean] = [seconds(ranges.worst_s.high), seconds(ranges.mean_s.mid)];
  const average = `The average is ${mean}.`;
  const without = alone ? `Without ${bulk}, the slowest takes ${seconds(alone.worst_s.mid)}.` : '';
  if (finding === 'absent')
    return {
      headline: 'The symptom does not appear on this machine',
      detail: `${trial.count === 0 ? `${victim} makes no such call in the run.` : `${victim}’s slowest ${noun} takes ${worst}. ${without}`.trim()} Check the assumed values, the device’s speed above all. If they are right, suspect what this run leaves out: ${NOT_MODELLED}.`,
    };
  if (isAboutRisk(roles))
    return {
      headline: `Up to ${formatBytes(ranges.at_risk_bytes.mid)} is unsaved at one time`,
      detail: 'write() has accepted all of it, and a crash at that moment would lose it.',
    };
  if (finding === 'slow-anyway')
    return {
      headline: `${victim}’s ${noun}s take up to ${worst}, and are slow without ${bulk} too`,
      detail: `${average} ${without}`,
    };
  if (alone)
    return {
      headline: `${victim}’s ${noun}s take up to ${worst} while ${bulk} runs`,
      detail: `${average} ${without}`,
    };
  const first = trial.waits[0]?.[1] ?? 0;
  const slowing = 3 * first < ranges.mean_s.mid ? `slow from ${seconds(first)} to as much as` : 'take up to';
  const pile = ranges.at_risk_bytes.mid;
  return {
    headline:
      measures[0] === 'mean_s'
        ? `${victim}’s ${noun}s ${slowing} ${worst}`
        : `${victim} hangs for ${worst} in one ${noun}`,
    detail: pile >= MiB ? `${average} Up to ${formatBytes(pile)} is unsaved at one time.` : average,
  };
}

export function causeSentence({ roles }: Patient, { trial, scenario }: Diagnosis): string | undefined {
  if (isAboutRisk(roles)) {
    const [limit, speed] = [limitOf(scenario), speedOf(deviceOf(scenario, taskNamed(scenario, roles.bulk)))];
    return limit > 0
      ? `The dirty limit allows ${formatBytes(limit)}, which is ${seconds(limit / speed)} of the device’s work.`
      : undefined;
  }
  const [first] = trial.causes;
  const { noun } = symptomIn(roles);
  const whose = roles.victim === roles.bulk ? `${roles.victim}’s time in its ${noun}s` : `a ${noun}’s time`;
  return first && `${percent(first.share)} of ${whose} is spent ${first.label}.`;
}

/** What was run in place of what was asked for. */
export const remarksOn = ({ remarks }: Patient, { trial }: Diagnosis): string[] => [
  ...remarks,
  ...(trial.cutShort
    ? [`This machine takes long to simulate, so every run is of its first ${seconds(trial.endS)}.`]
    : []),
  ...(trial.stopped ? [trial.stopped] : []),
];

export const speedChange = (kept: number): string =>
  Math.abs(kept - 1) < 0.03
    ? 'as fast'
    : kept < 1
      ? `${percent(1 - kept)} slower`
      : `${percent(kept - 1)} faster`;

export function effectSentence({ roles }: Patient, now: Diagnosis, { ranges, kept }: Tried): string {
  const symptom = symptomIn(roles);
  const [measure] = symptom.measures;
  const speed = formatRate(ranges.bulk_bytes_s.mid);
  const cost =
    speedChange(kept) === 'as fast' ? `keeps its speed, ${speed}` : `is ${speedChange(kept)}, at ${speed}`;
  return `The ${measureName(symptom, measure).toLowerCase()} goes from ${formatRange(measure, now.ranges[measure])} to ${formatRange(measure, ranges[measure])}, and ${roles.bulk} ${cost}.`;
}

/** Why a cure that betters the first measure is not counted as one. */
export function shortfallOf(
  { roles }: Patient,
  now: Diagnosis,
  { ranges, verdict }: Tried,
): string | undefined {
  const symptom = symptomIn(roles);
  const [first, second] = symptom.measures;
  if (verdict === 'helps' || !isBettered(now.ranges[first], ranges[first])) return undefined;
  if (second && !isBettered(now.ranges[second], ranges[second]))
    return `but the ${measureName(symptom, second).toLowerCase()} takes ${formatRange(second, ranges[second])}, against ${formatRange(second, now.ranges[second])}`;
  return roles.symptom === 'crawl' && roles.victim === roles.bulk
    ? `but ${roles.bulk} is done little or no sooner`
    : undefined;
}

export const bestOf = ({ cures }: Advice): Tried | undefined =>
  cures.find(({ verdict }) => verdict === 'helps');

export const NO_CURE = 'None of the cures that we tried clearly helps.';
export const RANGES_NOTE =
  'Each range covers copies of the run in which speed, memory and timing are nudged by up to 1%. This is a model, so measure before you keep a change.';
