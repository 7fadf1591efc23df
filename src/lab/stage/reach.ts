/** Finding the stage's objects: under the pointer, or one after another with the keyboard. */
import { around, centre, contains, type Box, type Point } from '../../picture/draw/pen';
import type { Choice } from '../state';
import type { Selection } from '../../picture/frame';
import { nameOfThread } from '../../picture/words/names';
import { formatBytes } from '../../scenario/format';
import type { Sheet } from './parts';

const KINDS: readonly Selection['kind'][] = ['thread', 'page', 'lock', 'request', 'device', 'block'];

export function choiceAt({ targets, layout }: Sheet, { x, y }: Point): Choice | undefined {
  const at = { x: x / layout.scale, y: y / layout.scale };
  return targets.findLast(({ box }) => contains(around(centre(box), box.w + 2, box.h + 2), at))?.choice(at);
}

export interface Reached {
  readonly index: number;
  readonly choice: Choice;
  /** In the canvas's pixels. */
  readonly box: Box;
  readonly words: string;
}

function nameOf({ scene }: Sheet, selection: Selection): string {
  switch (selection.kind) {
    case 'thread':
      return `Thread ${nameOfThread(scene.run, selection.thread)}`;
    case 'page':
      return `Page ${selection.block} of ${selection.owner}`;
    case 'request':
      return `Request to ${selection.request.op} ${formatBytes(selection.request.bytes)}`;
    case 'device':
      return `Device ${scene.devices.find(({ row }) => row.device === selection.device)?.name ?? ''}`;
    case 'lock':
      return `Lock ${selection.lock}`;
    case 'block':
      return `Flash block ${selection.block}`;
  }
}

/** The object after or before the one at `index`, in the order in which data passes them; or the first of another kind. */
export function neighbourOf(
  sheet: Sheet,
  index: number,
  forward: boolean,
  byKind: boolean,
): Reached | undefined {
  const objects = sheet.targets
    .map(({ box, choice }) => ({ box, choice: choice(centre(box)) }))
    .flatMap((object) => (object.choice.inspected ? [{ ...object, selection: object.choice.inspected }] : []))
    .sort((a, b) => KINDS.indexOf(a.selection.kind) - KINDS.indexOf(b.selection.kind));
  const kindAt = (at: number): string | undefined => objects[at]?.selection.kind;
  const stops = [...objects.keys()].filter((at) => !byKind || kindAt(at) !== kindAt(at - 1));
  const next = forward
    ? (stops.find((at) => at > index) ?? 0)
    : (stops.findLast((at) => at < index) ?? stops.at(-1) ?? 0);
  const object = objects[next];
  if (!object) return undefined;
  const { scale } = sheet.layout;
  const { x, y, w, h } = object.box;
  return {
    index: next,
    choice: object.choice,
    box: { x: x * scale, y: y * scale, w: w * scale, h: h * scale },
    words: `${nameOf(sheet, object.selection)}, ${next + 1} of ${objects.length}`,
  };
}
