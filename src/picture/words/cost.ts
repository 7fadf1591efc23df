/** Which cost dominates at a device: the price of each request, or the rate at which data moves. */
import type { Member } from '../../engine/abi';
import { formatBytes, formatNs } from '../../scenario/format';
import type { DeviceScene, Scene } from '../scene';
import { rate, speedOf, theDevice, time } from './phrases';
import { settingAmong, type Reason } from './reason';
import { say } from './sentence';

/** A sort of request that has not been served for this long says nothing about the present. */
const STALE_NS = 2e8;

/** The value that most of these have. Of equals, that of the earlier item. */
export function commonest<T, V>(items: readonly T[], valueOf: (item: T) => V): V | undefined {
  const values = items.map(valueOf);
  const counts = values.map((value) => values.filter((other) => other === value).length);
  return values[counts.indexOf(Math.max(...counts))];
}

/** The request that takes up most of the device's time, or the first of all while that is in service. */
export function usualRequest(
  { nowNs, spanNs }: Scene,
  { traffic, requests }: DeviceScene,
  op: Member<'op'>,
): { bytes: number; ns: number } | undefined {
  const held = requests.filter((row) => row.op === op && row.bytes > 0);
  const backlog = held.length > 2 ? commonest(held, ({ rule }) => rule) : undefined;
  const sorts = traffic.filter(
    (row) =>
      row.op === op &&
      row.bytes > 0 &&
      (backlog ?? row.rule) === row.rule &&
      nowNs - row.ended_ns < Math.max(spanNs, STALE_NS, 2 * row.usual_ns),
  );
  if (sorts[0]) return { bytes: sorts[0].bytes, ns: sorts[0].usual_ns };
  const first = held.find(
    (row) => (backlog ?? row.rule) === row.rule && row.started_ns >= 0 && row.ends_ns > row.started_ns,
  );
  return first && { bytes: first.bytes, ns: first.ends_ns - first.started_ns };
}

/** Gives nothing unless a request spends most of its time on something other than moving data. */
export function perRequest(
  scene: Scene,
  device: DeviceScene,
  op: Member<'op'>,
  [what, ...settings]: readonly [what: string, ...settings: string[]],
): Reason | undefined {
  const usual = usualRequest(scene, device, op);
  const movingNs = ((usual?.bytes ?? 0) * 1e9) / Number(device.settings.rate);
  // In an array a request also waits its turn at a member, which is no cost of its own.
  if (!usual || usual.ns <= 2 * movingNs || device.members.length > 0) return undefined;
  return {
    glyph: op === 'read' ? 'reading' : 'writing',
    text: say`because ${what} costs ${theDevice(scene.run, device.row.device)} ${time(usual.ns - movingNs)}`,
    note: `moving its ${formatBytes(usual.bytes)} takes only ${formatNs(movingNs)}`,
    setting: settingAmong(scene, settings, device),
  };
}

export function atRate(
  scene: Scene,
  device: DeviceScene,
  op: Member<'op'>,
  bytesPerSecond = op === 'read' ? device.row.rate_bytes_s : speedOf(device),
  setting = 'DEVICE.rate',
): Reason {
  const busy = Math.round(device.row.recent_busy_permille / 10);
  return {
    glyph: op === 'read' ? 'reading' : 'writing',
    text: say`because ${theDevice(scene.run, device.row.device)} ${op === 'read' ? 'reads' : 'takes'} only ${rate(bytesPerSecond)}`,
    note: busy > 0 ? `busy ${busy}% of the last second` : 'at its best',
    setting: settingAmong(scene, [setting], device),
  };
}
