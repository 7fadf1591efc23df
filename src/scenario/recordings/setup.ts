/** The set-up of a recording, as docs/fidelity.md describes it. Keys that we do not need are ignored. */
import * as z from 'zod';
import { conformingTo } from '../json';
import { LIMITS } from '../limits';
import { PAGE_BYTES } from '../settings';

const whole = z.int().min(0);
const positive = z.number().positive();

const device = z.object({
  name: z.string(),
  completion_ns: positive,
  max_sectors_kb: z.int().min(4).max(65_536).multipleOf(4),
  queue_depth: z.int().min(1).max(1024).default(1),
  wbt_lat_usec: whole.nullish(),
  min_ratio: whole.max(99).default(0),
  max_ratio: whole.max(100).default(100),
});

const writer = z.object({
  name: z.string(),
  device: z.string(),
  block_kib: positive,
  total_mib: positive.nullish(),
  pace_mib_s: positive.nullish(),
  start_s: z.number().min(0).default(0),
  fsync: z.boolean().default(false),
  unthrottled_mib_s: positive.nullish(),
});

const schema = z.object({
  name: z.string().default('unnamed'),
  kernel: z.string().default('6.1'),
  hz: z.int(),
  cpus: z.int(),
  page_bytes: z.literal(PAGE_BYTES).default(PAGE_BYTES),
  duration_s: positive.max(LIMITS.predictionSeconds),
  dirtyable_pages: z.object({ start: z.int().positive() }),
  sysctl: z.record(z.string(), whole),
  devices: z.array(device).min(1).max(LIMITS.devices),
  writers: z.array(writer).max(LIMITS.tasks),
});

export type Setup = z.infer<typeof schema>;

export function readSetup(data: unknown): Setup {
  return conformingTo(schema, data, 'The set-up');
}
