/** The arithmetic of one pause, step by step, from the numbers that the kernel used. */
import type { Row } from '../engine/abi';
import { formatCount, formatRate, plural } from '../scenario/format';
import { kernelOf } from '../scenario/parts';
import type { Scenario } from '../scenario/scenario';
import { PAGE_BYTES } from '../scenario/settings';

export interface Step {
  readonly name: string;
  readonly sum: string;
  readonly result: string;
}

export function stepsOf({ kernel, machine }: Scenario, sum: Row<'view_reckoning'>): Step[] {
  const ms = (ticks: number): string =>
    `${formatCount(Math.round((ticks * 1000) / Number(machine.hz)))} ms`.replace('-', '−');
  const speed = (pages: number): string => formatRate(pages * PAGE_BYTES);
  const thinks = kernelOf({ kernel }).has('think-time') && sum.task_ratelimit > 0;
  const owed = sum.period - (thinks ? sum.think : 0);
  return [
    {
      name: 'Rate limit',
      sum: `base ${speed(sum.dirty_ratelimit)} × ratio ${(sum.pos_ratio / 1024).toFixed(2)}`,
      result: speed(sum.task_ratelimit),
    },
    {
      name: 'Period',
      sum:
        sum.task_ratelimit > 0
          ? `${plural(sum.dirtied, 'page')} at that rate, in whole ticks`
          : 'no rate, so the longest',
      result: ms(sum.period),
    },
    {
      name: 'Still owed',
      sum: thinks
        ? `${sum.think < 0 ? 'plus a debt of' : 'less'} ${ms(Math.abs(sum.think))} of think time`
        : 'think time is not counted here',
      result: ms(owed),
    },
    {
      name: 'Pause',
      sum: `${sum.min_pause > 0 ? `from ${ms(sum.min_pause)}` : 'no minimum, up'} to ${ms(sum.max_pause)}${owed > sum.pause ? ': clamped' : ''}`,
      result: ms(sum.pause),
    },
  ];
}
