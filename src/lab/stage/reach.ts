/** Finds the stage's objects, by the pointer or by the keyboard. */
import { contains, type Point } from '../../picture/draw/pen';
import type { Selection } from '../../picture/frame';
import type { Target } from '../../picture/stage/sheet';

export interface Reached extends Target {
  readonly index: number;
  readonly count: number;
}

/** The order in which data passes them. */
const KINDS: readonly Selection['kind'][] = ['thread', 'lock', 'page', 'request', 'device', 'block'];

export const targetAt = (targets: readonly Target[], at: Point): Target | undefined =>
  targets.findLast(({ box }) => contains(box, at));

/** The object after or before the one at `index`; or the first of another kind. */
export function neighbourOf(
  targets: readonly Target[],
  index: number,
  forward: boolean,
  byKind: boolean,
): Reached | undefined {
  const objects = KINDS.flatMap((kind) => targets.filter(({ choice }) => choice.inspected?.kind === kind));
  const kindAt = (at: number): string | undefined => objects[at]?.choice.inspected?.kind;
  const stops = [...objects.keys()].filter((at) => !byKind || kindAt(at) !== kindAt(at - 1));
  const next = forward
    ? (stops.find((at) => at > index) ?? 0)
    : (stops.findLast((at) => at < index) ?? stops.at(-1) ?? 0);
  const object = objects[next];
  return object && { ...object, index: next, count: objects.length };
}
