/** Reads a real kernel's writeback tracepoints from ftrace's text, as curves to lay over a run. */
import { plural } from '../scenario/format';
import { InputError, quote } from '../scenario/input-error';
import { KiB, PAGE_BYTES } from '../scenario/settings';
import { elapsed, Thinner, type Curve } from './ftrace/curve';
import { forEachLine } from './ftrace/text';

export interface RealTrace {
  name: string;
  durationS: number;
  /** Not counting blank lines and comments. */
  lines: number;
  /** Those of them that are other events, or damaged. */
  skipped: number;
  /** Bytes that are dirty or being written. */
  level: Curve;
  /** The hard limit, in bytes. */
  limit: Curve;
  /** task_ratelimit, in bytes a second. */
  rateLimit: Curve;
  /** The longest sleep asked for in each stretch of time, in ms. */
  pauses: Curve;
  pauseCount: number;
}

const EVENT_NAME = /(?:^|[\s:])(global_dirty_state|balance_dirty_pages|bdi_dirty_ratelimit|writeback_\w+):/;
/**
 * The time comes last before the event, or before perf's count of samples or trace-cmd's gap. The columns before it differ between
 * tools and options, and none is needed. The latency layout has microseconds, and a mark for the gap that follows.
 */
const TIME =
  /(?:^|[\s\]])(?:(\d{1,12}[.,]\d{1,9})|(\d{1,15})us[ +!#*@$]?|(\d{1,20})):\s+(?:(?:\d+|\(\+\d+\))\s+)?(?:writeback)?$/;

const UNUSABLE = {
  clock:
    'its clock counts ticks, as x86-tsc, counter and uptime do, and the file does not say how long one is. Run “echo local > trace_clock” and record again.',
  layout:
    'their layout has no time before the event’s name. Run “echo nop > current_tracer; echo context-info > trace_options” and record again.',
  fields:
    'their fields are cut short, or not in the usual name=value layout. Run “echo nofields > trace_options” and record again.',
};

function fieldReader(name: string): (line: string) => number {
  const form = new RegExp(`[\\s:]${name}=(-?\\d{1,20})(?!\\S)`);
  return (line) => Number(form.exec(line)?.[1]);
}

const dirty = fieldReader('dirty');
const writeback = fieldReader('writeback');
const unstable = fieldReader('unstable');
const limit = fieldReader('limit');
const thresh = fieldReader('thresh');
const written = fieldReader('written');
const taskRateLimit = fieldReader('task_ratelimit');
const pause = fieldReader('pause');

const curves = () => ({
  level: new Thinner('extremes'),
  limit: new Thinner('extremes'),
  rateLimit: new Thinner('extremes'),
});

class Tally {
  lines = 0;
  skipped = 0;
  pauseCount = 0;
  /** Why the first event that could not be used was not. */
  obstacle: string | undefined;
  firstS = Infinity;
  lastS = -Infinity;
  readonly pauses = new Thinner('highest');
  /** Each curve has a tracepoint that tells it best, and another that will do if that one was off. */
  readonly best = curves();
  readonly spare = curves();

  line(line: string): void {
    const match = EVENT_NAME.exec(line);
    const event = match?.[1];
    if (!event && /^\s*(?:#|$)/.test(line)) return;
    this.lines++;
    const t = match ? this.time(line.slice(Math.max(0, match.index - 80), match.index + 1)) : NaN;
    if (event && !Number.isNaN(t) && this.event(event, t, line)) {
      this.firstS = Math.min(this.firstS, t);
      this.lastS = Math.max(this.lastS, t);
    } else {
      this.skipped++;
      if (event) this.obstacle ??= UNUSABLE.fields;
    }
  }

  /** In seconds, from the text before an event's name. */
  private time(before: string): number {
    const [, seconds, microseconds, ticks] = TIME.exec(before.replace(/:$/, '')) ?? [];
    if (seconds === undefined && microseconds === undefined) {
      this.obstacle ??= ticks === undefined ? UNUSABLE.layout : UNUSABLE.clock;
      return NaN;
    }
    return seconds === undefined ? Number(microseconds) / 1e6 : Number(seconds.replace(',', '.'));
  }

  /** False if a field is missing. */
  private event(event: string, t: number, line: string): boolean {
    if (event === 'global_dirty_state') {
      // Older kernels count NFS's uncommitted pages apart.
      const pages = dirty(line) + writeback(line) + (unstable(line) || 0);
      // `limit` follows `thresh` only while something is written, and writers are held to the larger.
      const most = Math.max(thresh(line), limit(line));
      // `written` is last, so a line that has it was not cut short in the fields that matter.
      if (Number.isNaN(pages + most + written(line))) return false;
      this.best.level.add(t, pages * PAGE_BYTES);
      this.best.limit.add(t, most * PAGE_BYTES);
    } else if (event === 'balance_dirty_pages') {
      const [pages, most, rate, ms] = [dirty(line), limit(line), taskRateLimit(line), pause(line)];
      if (Number.isNaN(pages + most + rate + ms)) return false;
      this.spare.level.add(t, pages * PAGE_BYTES);
      this.spare.limit.add(t, most * PAGE_BYTES);
      this.best.rateLimit.add(t, rate * KiB);
      if (ms > 0) {
        this.pauseCount++;
        this.pauses.add(t, ms);
      }
    } else if (event === 'bdi_dirty_ratelimit') {
      const rate = taskRateLimit(line);
      if (Number.isNaN(rate)) return false;
      this.spare.rateLimit.add(t, rate * KiB);
    }
    return true;
  }

  curve(name: keyof Tally['best']): Curve {
    return (this.best[name].empty ? this.spare : this.best)[name].curve(this.firstS);
  }
}

/** Memory stays bounded however long the trace is. Pages are taken to be 4 KiB. */
export async function readTrace(
  name: string,
  bytes: ReadableStream<Uint8Array>,
  onProgress?: (bytesRead: number) => void,
): Promise<RealTrace> {
  const tally = new Tally();
  await forEachLine(bytes, (line) => tally.line(line), onProgress);
  const [level, rateLimit] = [tally.curve('level'), tally.curve('rateLimit')];
  const empty = level.t.length + rateLimit.t.length === 0;
  if (empty && tally.obstacle)
    throw new InputError(`${quote(name)} has writeback events, but ${tally.obstacle}`);
  if (empty)
    throw new InputError(
      `${quote(name)} has no global_dirty_state, balance_dirty_pages or bdi_dirty_ratelimit event in its ${plural(tally.lines, 'line')}. Record with those writeback tracepoints on, and give ftrace’s text, not its raw, hex or bin layout.`,
    );
  return {
    name,
    durationS: elapsed(tally.firstS, tally.lastS),
    lines: tally.lines,
    skipped: tally.skipped,
    level,
    limit: tally.curve('limit'),
    rateLimit,
    pauses: tally.pauses.curve(tally.firstS),
    pauseCount: tally.pauseCount,
  };
}
