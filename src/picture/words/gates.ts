/** Words for the gates before a queue. */
import type { Row } from '../../engine/abi';
import { formatCount, formatRate } from '../../scenario/format';

/** With both limits set, the one that lets less through in requests like the last. */
export function tighterLimit({ limit_bytes_s, limit_iops, passed_bytes }: Row<'view_io_max'>): {
  text: string;
  setting: string;
} {
  if (limit_iops > 0 && limit_iops * passed_bytes < (limit_bytes_s || Infinity))
    return { text: `${formatCount(limit_iops)} writes/s`, setting: 'GROUP.io_max_write_iops' };
  return { text: limit_bytes_s > 0 ? formatRate(limit_bytes_s) : 'no limit', setting: 'GROUP.io_max_write' };
}
