/** A run, planned for a stage of some size. Any frame of it is a function of the moment and the pace alone. */
import { secondsAt, type Clock } from '../../analysis/clock';
import { plural } from '../../scenario/format';
import { centre, clamp, type Box, type Size } from '../draw/pen';
import { drawBelief, isCopying } from '../figures/belief';
import { planLane, type LaneFigure } from '../figures/lane';
import type { Scene } from '../scene';
import { emphasise } from './emphasis';
import type { Brief, Cast, DeviceStations, Moment, Production } from './figure';
import { columnsOf, layoutOf, leastHeight, type Column, type Layout, type Needs } from './layout';
import type { Pose } from './motion';
import { Sheet, smallestTypeAt } from './sheet';
import type { Emphasis, Show } from './solo';
import { drawBands, drawSquares } from './squares';
import { powerOfTwoFrom, timetableOf, type Square, type Timetable } from './timetable';
import { endOf, tripsOf, type Holding, type Trip } from './trips';

/** A square is in sight in its writer's pipe for this long. */
const LEAD_S = 2.6;

/** Bands begin to take over at this many squares a second, and have done so at this many times more. */
const [BLUR_FROM, BLUR_FULL] = [40, 1.4];

/** That rate is taken over this long to either side. */
const BLUR_SPAN_S = 3;

const BLURRED_TRIPS = 400;

/** Under a narrower queue, its label would meet the long words beside the durability line. */
const CROWDED_BELOW = 420;

/** `known` keeps them by unit, so that a change of size costs little. */
export function timetableFor(cast: Cast, brief: Brief, known: Map<number, Timetable>): Timetable {
  const cache = cast.cacheFigureOf(brief.run);
  const wanted = powerOfTwoFrom(cache.unit(brief));
  const timetable = known.get(wanted) ?? timetableOf(brief.streams, wanted, cache.buffers);
  known.set(wanted, timetable);
  return timetable;
}

function blurOf(trips: readonly Trip[], now: number, fromRate: number): number {
  const weight = (at: number): number => Math.max(1 - Math.abs(at - now) / BLUR_SPAN_S, 0) / BLUR_SPAN_S;
  let [coming, going] = [0, 0];
  for (const { square, rests, leaves } of trips) {
    // What is dirty from the start is never seen to come.
    if (square.writtenNs > 0) coming += weight(rests);
    going += weight(leaves) / square.bar.length;
  }
  return clamp((Math.max(coming, going) / fromRate - 1) / (BLUR_FULL - 1), 0, 1);
}

function drawLine(
  { sheet }: Moment,
  { type, narrow }: Production,
  { lanes, lineY }: Layout,
  crowded: boolean,
): void {
  const { width, height } = sheet;
  sheet.box({ x: 0, y: lineY, w: width, h: height - lineY }, 0, { fill: 'ground' });
  sheet.box({ x: 0, y: lineY - 2, w: width, h: 4 }, 0, { fill: 'text' });
  const look = { size: type - 3, colour: 'text' } as const;
  sheet.text(
    narrow || crowded ? '↑ at risk' : '↑ lost if the power fails',
    { x: lanes.x, y: lineY - 14 },
    look,
  );
  sheet.text(narrow ? '↓ safe' : '↓ safe on the device', { x: lanes.x, y: lineY + 15 }, look);
  sheet.place('line', { x: 8, y: 8, w: width - 16, h: lineY - 14 });
}

/** The devices that there is no room for are one pile. */
function drawRest({ sheet }: Moment, count: number, box: Box): DeviceStations {
  sheet.box(box, 12, { stroke: 'outline', width: 1.5, dash: [4, 5] });
  sheet.fitted([`+ ${plural(count, 'device')}`, `+ ${count}`], centre(box), {
    size: 14,
    align: 'center',
    room: box.w,
  });
  return { medium: () => ({ ...centre(box), size: 0 }) };
}

/** A cast may have a closer look at some queues than the plain lane gives. */
export interface FilmCast extends Cast {
  readonly laneFigureOf?: (production: Production, column: Column) => LaneFigure | undefined;
}

/** Trips outlive their film, which is planned anew for each size of the stage and each scale of the cache. */
const timed = new WeakMap<readonly Square[], { readonly key: string; readonly trips: readonly Trip[] }>();

export class Film implements Show {
  readonly production: Production;
  readonly leastHeight: number;
  readonly barestHeight: number;
  private readonly needs: Needs;
  private readonly holdings: Holding[];
  private readonly busiest: number;
  /** The figures are planned for the first frame, since some films are made only to be measured. */
  private readonly plan;
  private planned?: ReturnType<Film['plan']>;

  constructor(
    private readonly cast: FilmCast,
    brief: Brief,
    timetable: Timetable,
    private readonly size: Size,
    /** The page's pixels for each of the picture's. */
    private readonly zoom: number,
  ) {
    const { run, narrow } = brief;
    const type = narrow ? 15 : size.height < 520 || size.width < 900 ? 16 : 18;
    const production = (this.production = { ...brief, ...timetable, type });
    const cache = cast.cacheFigureOf(run);
    const columns = columnsOf(production, size.width);
    const isMajor = (device: number): boolean =>
      columns.some((column) => column.device === device && !column.minor);
    const figures = run.opening.view_device.map(({ device }) =>
      cast.deviceFigureOf(run, device, !isMajor(device)),
    );
    const wants = figures.map((figure, device) => figure.need(production, device, isMajor(device)));
    const shown = wants.filter((_, device) => columns.some((column) => column.device === device));
    const tasks = cache.writers ?? cast.writers;
    const lanes = columns.map((column) => cast.laneFigureOf?.(production, column));
    this.holdings = wants;
    this.busiest = cache.busiest?.(production) ?? BLUR_FROM;
    const needs = {
      belief: isCopying(production),
      writers: tasks.room(production, size.width),
      cache: cache.need(production),
      lanes: Math.max(0, ...lanes.map((lane) => lane?.extra ?? 0)),
      above: Math.max(0, ...shown.map(({ above }) => above)),
      below: shown
        .map(({ below }) => below)
        .reduce((most, next) => (next.least > most.least ? next : most), { least: 60 }),
    };
    this.leastHeight = leastHeight(needs, narrow);
    this.barestHeight = leastHeight({ ...needs, belief: false }, narrow);
    this.needs = { ...needs, belief: needs.belief && size.height >= this.leastHeight - 1 };
    this.plan = () => {
      const layout = layoutOf(this.needs, size, narrow);
      return {
        cache: cache.plan(production, layout.cache),
        writers: tasks.plan(production, layout.writers),
        routes: columns.map((column: Column, at) => ({
          column,
          figure: figures[column.device],
          lane: lanes[at]?.draw ?? planLane(production, column),
          device: figures[column.device]?.plan(production, column.device, layout.groundOf(column)),
        })),
      };
    };
  }

  frame(
    scene: Scene,
    clock: Clock,
    emphasis: Emphasis = {},
    picking = emphasis.inspected !== undefined,
  ): Sheet {
    const { production, size } = this;
    const { routes, ...figures } = (this.planned ??= this.plan());
    const moment = this.momentOf(scene, clock, emphasis.touched ?? '');
    moment.sheet.wordless = emphasis.wordless ?? false;
    moment.sheet.picking = picking;
    const action = Math.max(
      0,
      ...routes.map(({ figure, column }) => figure?.action?.(production, column.device, moment) ?? 0),
    );
    const layout = layoutOf(this.needs, size, production.narrow, action);

    drawLine(
      moment,
      production,
      layout,
      routes.some(({ column }) => !column.minor && column.w < CROWDED_BELOW),
    );
    if (this.needs.belief) drawBelief(moment, production, layout.belief);
    const cache = figures.cache(moment, layout.cache);
    const writers = figures.writers(moment, layout.writers, cache);
    const ends = routes.map(({ column, lane, device }) => {
      const shown = scene.devices.find(({ row }) => row.device === column.device);
      const ground = layout.groundOf(column);
      return {
        column,
        lane: lane(moment, shown, layout, cache.size),
        device:
          shown && device
            ? device(moment, shown, ground)
            : drawRest(moment, scene.devices.length - routes.length + 1, ground.below),
      };
    });
    const [rest] = ends;
    if (!rest) return moment.sheet;
    const stations = {
      writers,
      cache,
      routeOf: (device: number) => ends.find(({ column }) => column.device === device) ?? rest,
    };
    drawBands(moment, stations);
    const poses = drawSquares(moment, stations);
    const poseOf = (square: Square): Pose | undefined =>
      poses.get(square) ??
      (square.storedNs <= scene.nowNs
        ? stations.routeOf(square.stream.device).device.medium(square)
        : undefined);
    for (const { over } of [cache, ...ends.flatMap(({ lane, device }) => [device, lane]), writers])
      over?.(poseOf, (device) => stations.routeOf(device).lane);
    emphasise(moment.sheet, emphasis);
    return moment.sheet;
  }

  private tripsBy(clock: Clock): readonly Trip[] {
    const { squares } = this.production;
    const key = [
      clock.name,
      ...this.holdings.flatMap(({ volatile, unstable }) => [volatile, unstable]),
    ].join();
    const known = timed.get(squares);
    if (known?.key === key) return known.trips;
    const trips = tripsOf(
      squares,
      clock,
      (device) => this.holdings[device] ?? { volatile: false, unstable: false },
    );
    timed.set(squares, { key, trips });
    return trips;
  }

  private momentOf(scene: Scene, clock: Clock, touched: string): Moment {
    const all = this.tripsBy(clock);
    const now = secondsAt(clock, scene.nowNs);
    const blur = blurOf(all, now, this.busiest);
    const trips = all.filter((trip) => now >= trip.enters - LEAD_S && now < endOf(trip));
    const stride = blur === 1 ? Math.ceil(trips.length / BLURRED_TRIPS) : 1;
    return {
      sheet: new Sheet(this.size.width, this.size.height, smallestTypeAt(this.zoom)),
      scene,
      now,
      secondsAt: (ns) => secondsAt(clock, ns),
      trips: trips.filter((_, index) => index % stride === 0),
      blur,
      touched,
      threadLabel: (actor) => this.cast.threadLabel(scene, actor),
      deviceLabel: (device) => this.cast.deviceLabel(scene, device),
    };
  }
}
