/** The advice as plain data, which `advise --json` prints. docs/stall.md describes it. */
import { changesBetween } from '../../scenario/changes';
import type { Advice, Ranges } from './advise';
import { fieldsIn, formOf } from './fields';
import type { Patient } from './patient';
import { waysTo } from './take-away';
import { bestOf, causeSentence, remarksOn, symptomWords } from './words';

const rounded = (value: number): number => Number(value.toPrecision(6));

const figuresOf = (ranges: Ranges): object =>
  Object.fromEntries(
    Object.entries(ranges).map(([name, { low, mid, high }]) => [
      name,
      { low: rounded(low), mid: rounded(mid), high: rounded(high) },
    ]),
  );

export function summaryOf(patient: Patient, advice: Advice): object {
  const { now, cures, untried } = advice;
  const { headline, detail } = symptomWords(patient, now);
  return {
    ...patient.roles,
    finding: now.finding,
    headline,
    detail,
    remarks: [...remarksOn(patient, now), ...patient.notes],
    now: figuresOf(now.ranges),
    alone: now.alone && figuresOf(now.alone),
    waits: now.trial.waits.map(([at, length]) => ({ at_s: rounded(at), length_s: rounded(length) })),
    cause: causeSentence(patient, now),
    causes: now.trial.causes,
    best: bestOf(advice)?.id ?? null,
    cures: cures.map(
      ({ id, title, side, popular = false, verdict, gain, kept, ranges, price, scenario }) => ({
        id,
        title,
        side,
        popular,
        verdict,
        gain: rounded(gain),
        speed_kept: rounded(kept),
        figures: figuresOf(ranges),
        price,
        set: changesBetween(now.scenario, scenario)?.map(({ name, value }) => `${name}=${value}`),
        ways: waysTo(patient, scenario),
      }),
    ),
    untried,
    values: fieldsIn(formOf(patient)).map(({ name, value, origin }) => ({ name, value, origin })),
    scenario: now.scenario,
  };
}
