/** A run in the Trace Event format, which Perfetto and Chrome's own viewer open. */
import type { Recorded } from '../engine/detail';
import { headColumn, type Series } from '../engine/series';
import { devicesOf } from '../scenario/devices';
import type { Scenario } from '../scenario/scenario';

const [THREADS, DEVICES, MEMORY] = [1, 2, 3];
/** Above those, since a viewer takes a thread with a process's number for that process's main thread. */
const FIRST_TID = 100;
const us = (ns: number): number => ns / 1000;

export function chromeTrace(
  scenario: Scenario,
  series: Series,
  { start, spans, fromNs, toNs }: Recorded,
): string {
  const devices = devicesOf(scenario);
  const named = (name: string, pid: number, tid?: number): object => ({
    ph: 'M',
    name: tid ? 'thread_name' : 'process_name',
    pid,
    tid,
    args: { name },
  });
  const bounds = (span: { fromNs: number; toNs: number }): [number, number] => [
    Math.max(span.fromNs, fromNs),
    Math.min(span.toNs, toNs),
  ];
  const threads = start.view_thread.flatMap(({ task, copy, role, device }, lane) => {
    const settings = scenario.tasks[task];
    const name = settings
      ? settings.name + (settings.count === 1 ? '' : `#${copy + 1}`)
      : `${role} ${devices[device]?.name ?? ''}`.trimEnd();
    const slices = (spans.threads[lane] ?? []).flatMap((span) => {
      const [from, to] = bounds(span);
      const args = span.state === 'paused' ? { pause_ms: span.pauseNs / 1e6 } : undefined;
      return to <= from || span.state === 'unborn' || span.state === 'finished' || span.rule === 'no_work'
        ? []
        : [
            {
              ph: 'X',
              name: span.rule === 'none' ? span.state : `${span.state}: ${span.rule}`,
              pid: THREADS,
              tid: FIRST_TID + lane,
              ts: us(from),
              dur: us(to - from),
              args,
            },
          ];
    });
    return [named(name, THREADS, FIRST_TID + lane), ...slices];
  });
  // A device may serve several at once, so its work is in events that need not nest.
  let id = 0;
  const work = devices.flatMap(({ name: device }, index) =>
    [...(spans.devices[index] ?? []), ...(spans.commits[index] ?? [])].flatMap((span) => {
      const [from, to] = bounds(span);
      const common = { cat: 'device', name: `${device}: ${span.op}`, pid: DEVICES, id2: { local: ++id } };
      return to <= from
        ? []
        : [
            { ...common, ph: 'b', ts: us(from), args: { bytes: span.bytes } },
            { ...common, ph: 'e', ts: us(to) },
          ];
    }),
  );
  const [time, level, risk] = [
    headColumn(series, 'at_ns'),
    headColumn(series, 'level_bytes'),
    headColumn(series, 'at_risk_bytes'),
  ];
  const counters = Array.from({ length: series.length }, (_, row) => row)
    .filter((row) => time(row) >= fromNs && time(row) <= toNs)
    .map((row) => ({
      ph: 'C',
      name: 'bytes',
      pid: MEMORY,
      ts: us(time(row)),
      args: { unsaved: level(row), at_risk: risk(row) },
    }));
  return JSON.stringify({
    displayTimeUnit: 'ms',
    otherData: { title: scenario.title, kernel: scenario.kernel, from_s: fromNs / 1e9, to_s: toNs / 1e9 },
    traceEvents: [
      named('Threads', THREADS),
      named('Devices', DEVICES),
      named('Memory', MEMORY),
      ...threads,
      ...work,
      ...counters,
    ],
  });
}
