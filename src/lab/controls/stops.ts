/** The values at which a slider stops. */
import type { NumberSetting } from '../../scenario/settings';

const DECIMAL = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];
const BINARY = [1, 1.25, 1.5, 1.75];

function roundValues(setting: NumberSetting, least: number, most: number): number[] {
  const [base, steps] = setting.unit === 'bytes' || setting.unit === 'rate' ? [2, BINARY] : [10, DECIMAL];
  const values: number[] = [];
  for (let power = Math.floor(Math.log(least) / Math.log(base)) - 1; base ** power <= most; power++) {
    values.push(...steps.map((step) => Number((step * base ** power).toPrecision(15))));
  }
  return values;
}

/** Evenly spaced if the range is short, and by ratio if it is long. They always include `wanted`. */
export function stopsFor(setting: NumberSetting, wanted: readonly number[]): number[] {
  const [least, most] = setting.slider ?? [setting.min, setting.max];
  const evenStep =
    setting.unit === 'centisecs' ? most / 60 : setting.unit !== 'seconds' && most - least <= 128 ? 1 : 0;
  const grid = evenStep
    ? Array.from(
        { length: Math.floor((most - least) / evenStep) + 1 },
        (_, index) => least + index * evenStep,
      )
    : [least, ...roundValues(setting, least || most / 1000, most), most];
  const whole = (value: number): boolean =>
    setting.unit === 'seconds' ||
    (value % (setting.multipleOf ?? 1) === 0 && (!setting.powerOfTwo || Number.isInteger(Math.log2(value))));
  const stops = [
    ...(setting.zero ? [0] : []),
    ...grid.filter((value) => value >= least && value <= most && whole(value)),
    ...(setting.stops ?? []),
    ...wanted,
  ];
  return [...new Set(stops)].sort((a, b) => a - b);
}

export function nearestStop(stops: readonly number[], value: number): number {
  const distances = stops.map((stop) => Math.abs(stop - value));
  return distances.indexOf(Math.min(...distances));
}
