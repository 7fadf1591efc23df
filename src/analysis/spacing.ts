/** The values of a range FROM..TO:STEPS: as many as were asked for, and as round as they can be. */
import type { NumberSetting } from '../scenario/settings';

const FEWEST_DIGITS = 2;
const MOST_DIGITS = 16;

/** Numbers the values that a setting allows, so that neighbours are 1 apart. */
function rungsOf(setting: NumberSetting): Record<'rungAt' | 'valueOf', (number: number) => number> {
  if (setting.powerOfTwo)
    return { rungAt: (value) => Math.round(Math.log2(value)), valueOf: (rung) => 2 ** rung };
  if (setting.unit === 'seconds')
    return { rungAt: (value) => Math.round(value * 1e9), valueOf: (rung) => rung / 1e9 };
  const step = setting.multipleOf ?? 1;
  return { rungAt: (value) => Math.round(value / step), valueOf: (rung) => rung * step };
}

/** Sizes and speeds are round in binary. */
function rounded({ unit, powerOfTwo }: NumberSetting, value: number, digits: number): number {
  if (powerOfTwo) return value;
  if (unit !== 'bytes' && unit !== 'rate') return Number(value.toPrecision(digits));
  const grain = 2 ** Math.floor(Math.log2(value) - digits);
  return Math.round(value / grain) * grain;
}

function roundestWithin(setting: NumberSetting, value: number, tolerance: number): number {
  for (let digits = FEWEST_DIGITS; digits <= MOST_DIGITS; digits++) {
    const near = rounded(setting, value, digits);
    if (Math.abs(near - value) <= tolerance) return near;
  }
  return value;
}

/** By ratio if the range is long, and else evenly. A range that holds fewer than `count` values gives them all. */
export function spaced(setting: NumberSetting, from: number, to: number, count: number): number[] {
  if (from === to) return [from];
  if (from > to) return spaced(setting, to, from, count).reverse();
  const { rungAt, valueOf } = rungsOf(setting);
  // A range may start at a 0 that means "off", below the least value.
  const [lowest, highest] = [Math.max(rungAt(from) + 1, rungAt(setting.min)), rungAt(to) - 1];
  const inner = Math.max(Math.min(count - 2, highest - lowest + 1), 0);
  const idealAt = (index: number): number => {
    const share = (index + 1) / (inner + 1);
    return from > 0 && to / from >= 16 ? from * (to / from) ** share : from + (to - from) * share;
  };
  const ideals = Array.from({ length: inner }, (_, index) => idealAt(index));
  const coarse = ideals.map((ideal) => rungAt(rounded(setting, ideal, FEWEST_DIGITS)));
  if (coarse.every((rung, index) => rung > (coarse[index - 1] ?? lowest - 1) && rung <= highest))
    return [from, ...coarse.map(valueOf), to];

  // Values that round would fall together, so each takes more digits, or else the next free rung.
  let last = lowest - 1;
  const fine = ideals.map((ideal, index) => {
    const rung = rungAt(roundestWithin(setting, ideal, (ideal - idealAt(index - 1)) / 10));
    last = Math.min(Math.max(rung, last + 1), highest - (inner - 1 - index));
    return valueOf(last);
  });
  return [from, ...fine, to];
}
