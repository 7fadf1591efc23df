/** A close look at a stretch of a run, made by replaying it. */
import { MEMBERS, type Member, type TraceRecord, type View } from './abi';
import type { Watch } from './engine';
import type { Replay, Work } from './replay';
import { seriesOf, type Series } from './series';

export interface ThreadSpan {
  readonly fromNs: number;
  toNs: number;
  readonly state: Member<'thread_state'>;
  readonly rule: Member<'rule'>;
  /** The length of pause that the kernel asked for. The sleep itself runs on to a timer tick. */
  readonly pauseNs: number;
  /** In a long walk over the dirty list, how many buffers it steps over. */
  readonly skips?: number;
}

export interface RequestSpan {
  readonly fromNs: number;
  toNs: number;
  readonly op: Member<'op'> | 'erase' | 'copy' | 'commit';
  readonly bytes: number;
}

export interface Spans {
  /** By lane. */
  readonly threads: readonly (readonly ThreadSpan[])[];
  readonly devices: readonly (readonly RequestSpan[])[];
  readonly commits: readonly (readonly RequestSpan[])[];
}

export interface Detail {
  readonly fromNs: number;
  readonly toNs: number;
  readonly series: Series;
  /** Left out if there are too many to draw. */
  readonly spans?: Spans;
  /** The thread that was picked out, or -1, and its lane. */
  readonly picked: number;
  readonly pickedLane: number;
}

const RECORDS_MAX = 6000;

class SpanCollector implements Spans {
  readonly threads: ThreadSpan[][];
  readonly devices: RequestSpan[][];
  readonly commits: RequestSpan[][];
  records = 0;
  private readonly lanes: Map<number, ThreadSpan[] | undefined>;
  /** By device, the requests whose ends were not known in advance. */
  private readonly open: RequestSpan[][];
  private pauseNs = 0;

  constructor(
    start: View,
    private readonly endNs: number,
  ) {
    this.threads = start.view_thread.map(({ since_ns, state, rule, pause_ns }) => [
      { fromNs: since_ns, toNs: endNs, state, rule, pauseNs: pause_ns },
    ]);
    this.lanes = new Map(start.view_thread.map(({ thread }, lane) => [thread, this.threads[lane]]));
    this.devices = start.view_device.map(({ device }) => [
      ...start.view_request
        .filter((request) => request.device === device && request.started_ns >= 0)
        .map(({ started_ns, ends_ns, op, bytes }) => ({
          fromNs: started_ns,
          toNs: ends_ns < 0 || start.view_ftl.some((ftl) => ftl.device === device) ? endNs : ends_ns,
          op,
          bytes,
        })),
      ...start.view_ftl
        .filter((ftl) => ftl.device === device && (ftl.phase === 'erasing' || ftl.phase === 'copying'))
        .map(({ began_ns, ends_ns, phase }) => ({
          fromNs: began_ns,
          toNs: ends_ns,
          op: phase === 'erasing' ? ('erase' as const) : ('copy' as const),
          bytes: 0,
        })),
      ...start.view_thread
        .filter((thread) => thread.device === device && thread.rule === 'erase')
        .map(({ since_ns, until_ns }) => ({
          fromNs: since_ns,
          toNs: until_ns,
          op: 'erase' as const,
          bytes: 0,
        })),
    ]);
    this.commits = start.view_device.map(({ device }) =>
      start.view_commit
        .filter((commit) => commit.device === device && commit.bytes > 0)
        .map(({ began_ns, ends_ns, bytes }) => ({ fromNs: began_ns, toNs: ends_ns, op: 'commit', bytes })),
    );
    this.open = this.devices.map((spans) =>
      spans.filter(({ op, toNs }) => (op === 'read' || op === 'write') && toNs === endNs),
    );
  }

  readonly note = ({ kind, at_ns, actor, a, b, c }: TraceRecord): void => {
    if (kind === 'pause') {
      this.pauseNs = a;
    } else if (kind === 'request_start') {
      this.records++;
      const span = {
        fromNs: at_ns,
        toNs: c < 0 ? this.endNs : at_ns + c,
        op: MEMBERS.op[a] ?? 'write',
        bytes: b,
      };
      this.devices[actor]?.push(span);
      if (c < 0) this.open[actor]?.push(span);
    } else if (kind === 'request_done') {
      const served = this.open[actor]?.shift();
      if (served) served.toNs = at_ns;
    } else if (kind === 'commit_start') {
      this.records++;
      this.commits[actor]?.push({
        fromNs: at_ns,
        toNs: b < 0 ? this.endNs : at_ns + b,
        op: 'commit',
        bytes: a,
      });
    } else if (kind === 'commit_end') {
      const stored = this.commits[actor]?.slice(-64).find(({ toNs }) => toNs === this.endNs);
      if (stored) stored.toNs = at_ns;
    } else if (kind === 'flash_copy') {
      this.records++;
      const last = this.devices[actor]?.at(-1);
      if (last?.op === 'copy' && last.toNs === at_ns) last.toNs += b;
      else this.devices[actor]?.push({ fromNs: at_ns, toNs: at_ns + b, op: 'copy', bytes: 0 });
    } else if (kind === 'erase_start') {
      this.devices[actor]?.push({ fromNs: at_ns, toNs: at_ns + b, op: 'erase', bytes: 0 });
    } else {
      const spans = this.lanes.get(actor);
      const last = spans?.at(-1);
      if (!spans || !last) return;
      this.records++;
      last.toNs = at_ns;
      if (last.fromNs === at_ns) spans.pop();
      spans.push({
        fromNs: at_ns,
        toNs: this.endNs,
        ...(kind === 'thread_state'
          ? { state: MEMBERS.thread_state[a] ?? 'running', rule: MEMBERS.rule[b] ?? 'none' }
          : { state: 'running', rule: 'none', skips: a }),
        pauseNs: this.pauseNs,
      });
    }
  };

  readonly watch: Watch = {
    keep: [
      'thread_state',
      'pause',
      'request_start',
      'request_done',
      'erase_start',
      'commit_start',
      'commit_end',
      'flash_copy',
      'walk_start',
      'walk_end',
    ],
    onRecord: this.note,
  };
}

export function* detailOf(
  replay: Replay,
  fromNs: number,
  toNs: number,
  columns: number,
  picked = -1,
): Work<Detail> {
  const { engine, program } = replay;
  yield* replay.seek(fromNs);
  engine.pick(picked);
  const start = engine.view();
  const collector = new SpanCollector(start, toNs);
  const { watch } = collector;
  engine.sample(); // Starts a clean interval.
  const rows = [engine.sample()];
  const steps = Math.min(columns, toNs - fromNs);
  for (let step = 1; step <= steps && engine.status === 'running'; step++) {
    const untilNs = fromNs + Math.round(((toNs - fromNs) * step) / steps);
    do yield;
    while (!engine.stride(untilNs, collector.records > RECORDS_MAX ? {} : watch));
    rows.push(engine.sample());
  }
  const spans =
    collector.records > RECORDS_MAX
      ? undefined
      : { threads: collector.threads, devices: collector.devices, commits: collector.commits };
  return {
    fromNs,
    toNs,
    series: seriesOf(program.devices, rows),
    spans,
    picked,
    pickedLane: start.view_thread.findIndex(({ thread }) => thread === picked),
  };
}

/** Every span of a stretch. `toNs` is earlier than was asked for if there were too many. */
export interface Recorded {
  readonly start: View;
  readonly spans: Spans;
  readonly fromNs: number;
  readonly toNs: number;
}

const RECORDED_MAX = 400_000;

export function* record(replay: Replay, fromNs: number, toNs: number): Work<Recorded> {
  const { engine } = replay;
  yield* replay.seek(fromNs > 0 ? fromNs : -1);
  engine.pick(-1);
  const start = engine.view();
  const collector = new SpanCollector(start, toNs);
  while (!engine.stride(toNs, collector.watch) && collector.records < RECORDED_MAX) yield;
  const { threads, devices, commits } = collector;
  return { start, spans: { threads, devices, commits }, fromNs, toNs: engine.nowNs };
}
