/** Which cgroups get a compartment of the cache, and how the tank's width is shared out among them. */
import type { Stream } from '../../engine/flow';
import { groupColumn, rowsOf } from '../../engine/series';
import { groupNumbered, groupNumberOf } from '../../scenario/groups';
import type { Size } from '../draw/pen';
import { scaleOf, TOO_FAR } from '../marks';
import type { Brief, Production } from '../stage/figure';
import { SMALL } from '../stage/squares';
import type { Square } from '../stage/timetable';

/** The number of the compartment that holds all groups for which there is no room. */
export const OTHERS = -1;

export interface Compartment {
  /** 0 is the root. */
  readonly group: number;
  readonly groups: readonly number[];
  /** Empty for the root if it has only the file system's own blocks, or is alone. */
  readonly name: string;
  readonly squares: readonly Square[];
  /** The level that it has room for, in squares. It is 0 if it has only small ones. */
  readonly capacity: number;
  readonly hasSmall: boolean;
  /** The height that is kept clear above it, for the followed task's squares to fly over. */
  readonly headroom: number;
}

export const groupOfStream = ({ run: { scenario } }: Brief, { task }: Stream): number =>
  groupNumberOf(scenario, scenario.tasks[task]);

export const followedGroup = ({ run: { scenario }, focus }: Brief): number =>
  groupNumberOf(scenario, scenario.tasks[focus]);

const streamsOf = (brief: Brief, group: number): Stream[] =>
  brief.streams.filter((stream) => !stream.direct && groupOfStream(brief, stream) === group);

export const peakOf = (brief: Brief, group: number): number =>
  brief.run.report.report_group[group - 1]?.peak_bytes ??
  Math.min(
    streamsOf(brief, group).reduce((total, { peakBytes }) => total + peakBytes, 0),
    brief.run.report.run.peak_bytes,
  );

/** The level that a group's compartment must have room for. The root's marks are the machine's. */
export function topOf(brief: Brief, group: number): number {
  const { run, revealed } = brief;
  const peak = peakOf(brief, group);
  if (group === 0) return TOO_FAR * peak > run.report.run.peak_bytes ? scaleOf(run, revealed) : peak;
  const marks = (['background', 'freerun', 'limit'] as const)
    .filter((mark) => revealed?.includes(mark) ?? true)
    .map((mark) => Math.max(...rowsOf(run.series).map(groupColumn(run.series, group, `${mark}_bytes`))));
  return Math.max(peak, ...marks.filter((bytes) => bytes <= TOO_FAR * peak));
}

/** The root, and each group that has a task. */
export const groupsInUse = ({ run: { scenario } }: Brief): number[] =>
  [...new Set([0, ...scenario.tasks.map((task) => groupNumberOf(scenario, task))])].sort((a, b) => a - b);

/**
 * From left to right. The last is the one whose marks are labelled: the followed task's, unless that has next to
 * nothing unsaved, and else the fullest.
 */
export function compartmentsOf(production: Production, most: number, headroom: number): Compartment[] {
  const { run, unit, squares } = production;
  const used = groupsInUse(production);
  const hasRootTask = run.scenario.tasks.some((task) => groupNumberOf(run.scenario, task) === 0);
  const claim = (group: number): number =>
    group === followedGroup(production) && peakOf(production, group) >= 2 * unit
      ? Infinity
      : peakOf(production, group);
  const ranked = used
    .filter((group) => group > 0 || hasRootTask || streamsOf(production, 0).length > 0)
    .sort((a, b) => claim(b) - claim(a) || b - a);
  const own = ranked.slice(0, ranked.length > most ? most - 1 : most);
  const rest = ranked.slice(own.length);
  const make = (group: number, groups: number[], name: string): Compartment => {
    const inside = squares.filter(
      ({ stream }) => !stream.direct && groups.includes(groupOfStream(production, stream)),
    );
    const top = groups.reduce(
      (total, one) => total + (group === OTHERS ? peakOf : topOf)(production, one),
      0,
    );
    const large = group === ranked[0] || inside.some(({ small }) => !small);
    return {
      group,
      groups,
      name,
      squares: inside,
      capacity: large ? Math.max(top / unit, 4) * 1.04 + 2 : 0,
      hasSmall: inside.some(({ small }) => small),
      headroom: name && group !== ranked[0] ? headroom : 0,
    };
  };
  const nameOf = (group: number): string =>
    groupNumbered(run.scenario, group)?.name ?? (hasRootTask && used.length > 1 ? 'No group' : '');
  const [lead = 0, ...others] = own;
  return [
    ...(rest.length > 0 ? [make(OTHERS, rest, `${rest.length} more`)] : []),
    ...[...others.sort((a, b) => a - b), lead].map((group) => make(group, [group], nameOf(group))),
  ];
}

/** The room beside a compartment's squares, the gap between two, and the height of a name. */
export const [WALL, GAP, NAME_HEIGHT] = [5, 7, 32];

export const ledgeOf = ({ hasSmall, capacity }: Compartment): number =>
  hasSmall || capacity === 0 ? SMALL + 0.1 : 0;

/** One with only small squares is as wide as its name needs. */
export const leastWidthOf = ({ name, capacity }: Compartment, narrow: boolean): number =>
  capacity > 0 || !name ? 0 : narrow ? 46 : 84;

/** The largest distance between squares at which compartments with so many columns fit. */
export function pitchOf(
  all: readonly Compartment[],
  columns: readonly number[],
  room: Size,
  narrow: boolean,
): number {
  let [width, across, pitch] = [room.width - GAP, 0, 46];
  all.forEach((compartment, index) => {
    const [least, count = 0] = [leastWidthOf(compartment, narrow), columns[index]];
    width -= GAP + (least || 2 * WALL);
    across += least ? 0 : count + ledgeOf(compartment);
    const height = room.height - compartment.headroom - (compartment.name ? NAME_HEIGHT : 8);
    if (count > 0) pitch = Math.min(pitch, height / (compartment.capacity / count));
  });
  return Math.max(Math.min(pitch, width / across), 1);
}

/** A smaller compartment is both narrower and lower, so that its area is true and its marks can still be told apart. */
export function columnCounts(all: readonly Compartment[], room: Size, narrow: boolean): number[] {
  const largest = Math.max(...all.map(({ capacity }) => capacity));
  const counts = (most: number): number[] =>
    all.map(({ capacity }) =>
      capacity > 0 ? Math.max(Math.round(most * (capacity / largest) ** 0.4), 3) : 0,
    );
  const tried = Array.from({ length: 30 }, (_, more) => counts(3 + more));
  return tried.reduce((best, next) =>
    pitchOf(all, next, room, narrow) > pitchOf(all, best, room, narrow) ? next : best,
  );
}
