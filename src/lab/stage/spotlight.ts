/** Lights up the part of the stage that a word in a lesson stands for, by dimming the rest. */
import { around, bottom, centre, contains, right, type Box } from '../../picture/draw/pen';
import type { Selection } from '../../picture/frame';
import type { Sheet } from './parts';
import type { Spot } from '../../picture/spots';

function boundsOf(boxes: readonly Box[]): Box | undefined {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  return boxes.length === 0
    ? undefined
    : { x, y, w: Math.max(...boxes.map(right)) - x, h: Math.max(...boxes.map(bottom)) - y };
}

function placeOf({ scene, layout, scale, targets }: Sheet, spot: Spot): Box | undefined {
  const [route] = layout.routes;
  const cache = layout.tank.h > 0 ? layout.tank : layout.strip;
  const boxesOf = (test: (selection: Selection) => boolean): Box[] =>
    targets
      .filter(({ box, choice }) => test(choice(box).inspected ?? { kind: 'device', device: -1 }))
      .map(({ box }) => box);
  const threads = (daemons: boolean): Box[] =>
    boxesOf(
      (one) =>
        one.kind === 'thread' && (scene.run.report.report_thread[one.thread]?.task ?? -1) < 0 === daemons,
    );
  switch (spot) {
    case 'program':
      return boundsOf(threads(false)) ?? layout.threads;
    case 'cache':
      return cache;
    case 'dirty':
      return (
        boundsOf(
          boxesOf(({ kind }) => kind === 'page').filter((box) => cache && contains(cache, centre(box))),
        ) ?? cache
      );
    case 'flusher':
      return route?.flusher ? around(route.flusher, 44) : boundsOf(threads(true));
    case 'queue':
      return route?.queue;
    case 'device':
      return route?.device;
    case 'drive-cache':
      return route?.volatile ?? route?.device;
    case 'line':
      return { x: 8, y: 8, w: layout.width - 16, h: layout.groundY - 8 };
    case 'file':
      return layout.strip ?? cache;
    case 'lock':
      return boundsOf(boxesOf(({ kind }) => kind === 'lock'));
    case 'flash-block':
      return boundsOf(boxesOf(({ kind }) => kind === 'block')) ?? route?.device;
    default: {
      const y = scale.y(scene.marks[spot] ?? Infinity);
      return y >= layout.tank.y - 2
        ? { x: layout.tank.x, y: y - 5, w: right(layout.marks) - layout.tank.x, h: 10 }
        : undefined;
    }
  }
}

export function drawSpotlight(sheet: Sheet, spot: Spot): void {
  const { pen, layout } = sheet;
  const place = placeOf(sheet, spot);
  if (!place) return;
  const lit = around(centre(place), place.w + 14, place.h + 14);
  pen.rects(
    [
      { x: 0, y: 0, w: layout.width, h: lit.y },
      { x: 0, y: bottom(lit), w: layout.width, h: layout.height },
      { x: 0, y: lit.y, w: lit.x, h: lit.h },
      { x: right(lit), y: lit.y, w: layout.width, h: lit.h },
    ],
    { fill: 'page', alpha: 0.66 },
  );
  pen.box(lit, 6, { stroke: 'text', width: 2.5 });
}
