/** The set-up of a recording on ext4 (`"format": 2`), as docs/fidelity.md describes it. Keys that we do not need are ignored. */
import * as z from 'zod/mini';
import { conformingTo } from '../json';
import { LIMITS } from '../limits';
import { PAGE_BYTES } from '../settings';

function schema() {
  const between = (least: number, most: number) => z.int().check(z.gte(least), z.lte(most));
  const positive = z.number().check(z.positive());
  const notNegative = z.number().check(z.gte(0));
  const device = z.object({
    mib_s: positive,
    latency_us: z._default(notNegative, 0),
    flush_us: z._default(notNegative, 0),
    queue_depth: between(1, 4096),
    max_sectors_kb: between(4, 65_536).check(z.multipleOf(4)),
    scheduler: z._default(z.enum(['none', 'mq-deadline']), 'none'),
    wbt_lat_usec: z.nullish(notNegative),
    nr_requests: z.nullish(between(1, 4096)),
  });
  const filesystem = z.object({
    type: z._default(z.literal('ext4'), 'ext4'),
    options: z.nullish(z.string()),
    mib: positive,
    journal_mib: z.nullish(notNegative),
  });
  const group = z.object({
    name: z.string(),
    memory_max_mib: z.nullish(positive),
    io_max_write_mib_s: z.nullish(positive),
    io_max_write_iops: z.nullish(z.int().check(z.positive())),
  });
  const task = z.object({
    name: z.string(),
    op: z._default(z.enum(['write', 'read']), 'write'),
    block_kib: positive,
    file_mib: z.nullish(positive),
    random: z.nullish(z.boolean()),
    pace_mib_s: z.nullish(notNegative),
    think_ms: z.nullish(notNegative),
    sync_every: z.nullish(z.int().check(z.gte(0))),
    sync_call: z.nullish(z.enum(['fsync', 'fdatasync'])),
    start_s: z.nullish(notNegative),
    group: z.nullish(z.string()),
    total_mib: z.nullish(notNegative),
    unthrottled_write_us: z.nullish(positive),
  });
  return z.object({
    format: z.literal(2),
    name: z._default(z.string(), 'unnamed'),
    kernel: z._default(z.string(), '6.12'),
    hz: z.int(),
    cpus: z.int(),
    page_bytes: z._default(z.literal(PAGE_BYTES), PAGE_BYTES),
    duration_s: positive.check(z.lte(LIMITS.predictionSeconds)),
    dirtyable_pages: z.int().check(z.positive()),
    sysctl: z.record(z.string(), z.int().check(z.gte(0))),
    device,
    filesystem,
    groups: z._default(z.array(group), []),
    tasks: z.array(task).check(z.maxLength(LIMITS.tasks)),
  });
}

export type Ext4Setup = z.infer<ReturnType<typeof schema>>;

/** Whether it says that it is of a later format than the first, which has no such key. */
export const namesItsFormat = (data: unknown): boolean =>
  typeof data === 'object' && data !== null && 'format' in data && data.format !== 1;

export const readExt4Setup = (data: unknown): Ext4Setup => conformingTo(schema(), data, 'The set-up');
