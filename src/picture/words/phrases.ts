/** Words and figures that many sentences share. */
import type { Run } from '../../analysis/computed-run';
import { devicesOf } from '../../scenario/devices';
import { formatBytes, formatNs, formatRate, plural } from '../../scenario/format';
import type { DeviceScene } from '../scene';
import { named, say, term, type Sentence, type Term } from './sentence';

export const bytes = (amount: number): Term => term(formatBytes(amount));
export const rate = (bytesPerSecond: number): Term => term(formatRate(bytesPerSecond));
export const time = (ns: number): Term => term(formatNs(ns));
export const percent = (share: number): string => `${Math.min(Math.max(Math.round(share * 100), 1), 99)}%`;
export const pageAmount = (pages: number): string =>
  pages < 1000 ? plural(pages, 'page') : formatBytes(pages * 4096);

export const UNSAVED = term('unsaved', 'dirty');
export const MEMORY = term('memory', 'dirty');
export const WRITE = term('write', 'writing');
export const WRITTEN = term('written', 'writing');
export const SAFE = term('safe', 'durable');

const COMMON_NOUN = /^(array|card|disk|drive|flash|raid|ramdisk|server|ssd|stick|volume)$/;

/** "the stick", but "device sda" and "disk#2". */
export function theDevice({ scenario }: Run, device: number): Sentence {
  const devices = devicesOf(scenario);
  const name = devices[devices.length > 1 ? device : 0]?.label ?? 'disk';
  return COMMON_NOUN.test(name)
    ? say`the ${name.replace(/^(ssd|raid)$/, (all) => all.toUpperCase())}`
    : say`${name.includes('#') ? '' : 'device '}${named(name)}`;
}

/** What the device has managed lately if it has been busy, and otherwise what it could. */
export function speedOf({ row, settings, requests }: DeviceScene): number {
  const measured = Math.min(row.recent_write_bytes_s, row.rate_bytes_s * Number(settings.parallel ?? 1));
  const rated = Math.min(row.rate_bytes_s, Number(settings.rate_cap) || Infinity);
  const steady = row.recent_busy_permille > (Number(settings.stripes) > 1 ? 300 : 950) && measured > 0;
  // A second holds only so many requests, so a small difference is just the counting.
  const slack = Math.max(0.08 * rated, ...requests.map((request) => request.bytes));
  return steady && Math.abs(measured - rated) > slack ? measured : rated;
}
