/** The set-up of a recording, as docs/fidelity.md describes it. Keys that we do not need are ignored. */
import * as z from 'zod/mini';
import { conformingTo } from '../json';
import { LIMITS } from '../limits';
import { PAGE_BYTES } from '../settings';

function schema() {
  const between = (least: number, most: number) => z.int().check(z.gte(least), z.lte(most));
  const whole = z.int().check(z.gte(0));
  const positive = z.number().check(z.positive());

  const device = z.object({
    name: z.string(),
    completion_ns: positive,
    max_sectors_kb: between(4, 65_536).check(z.multipleOf(4)),
    queue_depth: z._default(between(1, 1024), 1),
    wbt_lat_usec: z.nullish(whole),
    min_ratio: z._default(between(0, 99), 0),
    max_ratio: z._default(between(0, 100), 100),
  });

  const writer = z.object({
    name: z.string(),
    device: z.string(),
    block_kib: positive,
    total_mib: z.nullish(positive),
    pace_mib_s: z.nullish(positive),
    start_s: z._default(z.number().check(z.gte(0)), 0),
    fsync: z._default(z.boolean(), false),
    unthrottled_mib_s: z.nullish(positive),
  });

  return z.object({
    name: z._default(z.string(), 'unnamed'),
    kernel: z._default(z.string(), '6.1'),
    hz: z.int(),
    cpus: z.int(),
    page_bytes: z._default(z.literal(PAGE_BYTES), PAGE_BYTES),
    duration_s: positive.check(z.lte(LIMITS.predictionSeconds)),
    dirtyable_pages: z.object({ start: z.int().check(z.positive()) }),
    sysctl: z.record(z.string(), whole),
    devices: z.array(device).check(z.minLength(1), z.maxLength(LIMITS.devices)),
    writers: z.array(writer).check(z.maxLength(LIMITS.tasks)),
  });
}

export type Setup = z.infer<ReturnType<typeof schema>>;

export function readSetup(data: unknown): Setup {
  return conformingTo(schema(), data, 'The set-up');
}
