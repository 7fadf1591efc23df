/** Shares out the stage: bands from top to bottom by what their figures need, and a column for each device. */
import { clamp, type Box, type Size } from '../draw/pen';
import type { Ground, Need, Production } from './figure';
import { mix } from './motion';

export interface Column {
  /** -1 for all those that there is no room for. */
  readonly device: number;
  /** It has the followed task's data. */
  readonly main: boolean;
  /** It has so little data that it is drawn small. */
  readonly minor: boolean;
  readonly x: number;
  readonly w: number;
}

export interface Needs {
  /** The bar of a copy's progress. */
  readonly belief: boolean;
  /** A width, or on a narrow stage a height. */
  readonly writers: number;
  readonly cache: Need;
  /** Beyond the usual height. */
  readonly lanes: number;
  readonly above: number;
  readonly below: Need;
}

export interface Layout {
  readonly belief: Box;
  readonly writers: Box;
  readonly cache: Box;
  /** The band of the queues. Squares are carried along its top. */
  readonly lanes: Box;
  readonly lineY: number;
  groundOf(column: Column): Ground;
}

export const NARROW_BELOW = 640;

/** A device that needs this height has much to show, and takes the whole width. */
const DEEP_FROM = 150;

export const marginOf = (narrow: boolean): number => (narrow ? 10 : 28);

/** The room that the words beside the durability line take, at its left end. */
export const lineLabelWidth = (narrow: boolean): number => (narrow ? 70 : 190);

/** Those with the most data get the room. Equals keep their order, and otherwise the followed task's comes last. */
export function columnsOf({ run, focus, streams, narrow }: Production, width: number): Column[] {
  const { view_device, view_thread } = run.opening;
  const margin = marginOf(narrow);
  const traffic = view_device.map(({ device }) =>
    streams.reduce((total, stream) => total + (stream.device === device ? stream.totalBytes : 0), 0),
  );
  const most = Math.max(...traffic);
  const followed = view_thread.find(({ task }) => task === focus)?.device ?? -1;
  const main = followed >= 0 ? followed : traffic.indexOf(most);
  const ranked = view_device
    .map(({ device }) => ({
      device,
      main: device === main,
      minor: device !== main && (traffic[device] ?? 0) <= most / 4,
    }))
    .sort((a, b) => Number(b.main) - Number(a.main) || Number(a.minor) - Number(b.minor));
  const room = Math.floor((width - 2 * margin) / (narrow ? 72 : 126));
  const shown = ranked.slice(0, ranked.length > room ? room - 1 : room);
  shown.sort((a, b) => Number(b.minor) - Number(a.minor) || a.device - b.device);
  if (shown.length < ranked.length) shown.unshift({ device: -1, main: false, minor: true });
  const gap = narrow ? 8 : 20;
  const free = width - 2 * margin - gap * (shown.length - 1);
  const minors = shown.filter(({ minor }) => minor).length;
  const minorWidth = Math.min(narrow ? 92 : 210, free / (shown.length + 0.5));
  let x = margin;
  return shown.map((column) => {
    const w = column.minor ? minorWidth : (free - minors * minorWidth) / (shown.length - minors);
    x += w + gap;
    return { ...column, x: x - w - gap, w };
  });
}

/** The fixed bands are lower on a low stage. */
const bandsFor = (needs: Needs, roomy: boolean, narrow: boolean) => ({
  belief: needs.belief ? (roomy ? 100 : 62) : roomy ? 12 : 6,
  writers: narrow ? needs.writers : 0,
  lanes: (roomy ? 106 : 84) + needs.lanes,
});

export function leastHeight(needs: Needs, narrow: boolean, roomy = false): number {
  const { belief, writers, lanes } = bandsFor(needs, roomy, narrow);
  return belief + writers + needs.cache.least + lanes + needs.above + needs.below.least;
}

/** `action` is from 0 to 1: the share of the cache's spare room that goes to the devices instead. */
export function layoutOf(needs: Needs, { width, height }: Size, narrow: boolean, action = 0): Layout {
  const margin = marginOf(narrow);
  const roomy = !narrow && height >= leastHeight(needs, narrow, true) + 110;
  const bands = bandsFor(needs, roomy, narrow);
  const spare = Math.max(height - leastHeight(needs, narrow, roomy), 0);
  const { cache, below } = needs;
  const [cacheWeight = 1, belowWeight = 1] = [cache.weight, below.weight];
  const roomIn = ({ least, most = Infinity }: Need): number => most - least;
  const wanted = Math.min((spare * belowWeight) / (belowWeight + cacheWeight), roomIn(below));
  const unfolded = cache.least + clamp(spare - wanted, 0, roomIn(cache));
  const cacheHeight = mix(unfolded, cache.folded ?? cache.least, action);
  const whole = { x: margin, w: width - 2 * margin };
  const top = bands.belief + bands.writers;
  const beside = narrow ? 0 : needs.writers;
  const lanes = { ...whole, y: top + cacheHeight, h: bands.lanes };
  const lineY = lanes.y + lanes.h + needs.above;
  return {
    belief: { ...whole, y: 0, h: bands.belief },
    writers: narrow
      ? { ...whole, y: bands.belief, h: bands.writers }
      : { x: margin, w: beside, y: top, h: cacheHeight },
    cache: { x: margin + beside, w: whole.w - beside, y: top, h: cacheHeight },
    lanes,
    lineY,
    groundOf({ x, w }) {
      const label = margin + lineLabelWidth(narrow);
      const left = w > 500 && below.least < DEEP_FROM ? Math.max(x, label) : x;
      const y = lineY + (left < label ? 30 : 16);
      const clear = Math.min(Math.max(x, label), x + w / 2);
      return {
        above: { x: clear, w: x + w - clear, y: lineY - needs.above, h: needs.above - 8 },
        below: { x: left, w: x + w - left, y, h: height - y - 8 },
      };
    },
  };
}
