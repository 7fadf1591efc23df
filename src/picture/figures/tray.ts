/** Memory of a device's own. It stands above the durability line, and squares wait in it until they are stored. */
import { centre, right, type Box } from '../draw/pen';
import type { DeviceScene } from '../scene';
import type { DeviceFigure, Moment } from '../stage/figure';
import { arrive, type Pose } from '../stage/motion';
import type { Trip } from '../stage/trips';

export interface TrayWords {
  readonly title: string;
  readonly note: string;
  /** From 0 to 1, how full it is. */
  readonly share: number;
}

const TRAY_HEIGHT = 58;

/** Draws it, and returns where its squares stand: in the order of their coming, and in two rows if it is `crowded`. */
function drawTray(
  moment: Moment,
  device: DeviceScene,
  box: Box,
  { title, note, share }: TrayWords,
  { safe = false, crowded = false } = {},
): (trip: Trip) => Pose {
  const { sheet, now, scene } = moment;
  const labelWidth = box.w > 420 ? 190 : box.w > 220 ? Math.ceil(9.7 * sheet.smallest) : 0;
  const room = { x: box.x + labelWidth + 6, y: box.y + 5, w: box.w - labelWidth - 12, h: box.h - 10 };
  sheet.box(box, 10, { fill: 'panel', stroke: 'outline', width: 2 });
  const filled = room.w * Math.min(share, 1);
  sheet.box({ ...room, x: right(room) - filled, w: filled }, 6, {
    fill: safe ? 'durable' : scene.cut ? 'lost' : 'writing',
    alpha: 0.16,
  });
  if (labelWidth > 0)
    sheet.label(title, note, { x: box.x + 10, y: centre(box).y - 9 }, { size: 15, room: labelWidth - 8 });
  sheet.target(box, `${title} of ${device.name}`, {
    inspected: { kind: 'device', device: device.row.device },
  });
  sheet.place('drive-cache', box);

  const rows = crowded ? 2 : 1;
  const size = Math.min((room.h - 4) / rows - 2, 28);
  const ahead = new Map<Trip, number>();
  let count = 0;
  const held = moment.trips.filter(
    ({ square, leaves }) => square.stream.device === device.row.device && now >= leaves,
  );
  for (const trip of held.sort((a, b) => a.arrives - b.arrives)) {
    ahead.set(trip, count);
    count +=
      Math.max(arrive(now, trip.arrives, 0.5) - arrive(now, Math.min(trip.lands, trip.gone), 0.5), 0) / rows;
  }
  const pitch = Math.min(size + 4, (room.w - 2.5 * size) / Math.max(count, 1));
  return (trip) => ({
    x: Math.max(right(room) - 2 * size - (ahead.get(trip) ?? count) * pitch, room.x + size / 2),
    y: room.y + (((trip.square.index % rows) + 0.5) * room.h) / rows,
    size,
  });
}

/**
 * A device behind such memory, which holds the data `alone`; or `safely`, so that it is as good as stored; or while
 * the page cache keeps its copy `until stored`.
 */
export const behindTray = (
  inner: DeviceFigure,
  holds: 'alone' | 'safely' | 'until stored',
  words: (device: DeviceScene) => TrayWords,
): DeviceFigure => ({
  ...inner,
  need: (...asked) => ({
    ...inner.need(...asked),
    volatile: holds !== 'safely',
    unstable: holds === 'until stored',
    above: TRAY_HEIGHT,
  }),
  plan(production, device, ground) {
    const draw = inner.plan(production, device, ground);
    return (moment, scene, present) => {
      const held = drawTray(moment, scene, present.above, words(scene), {
        safe: holds === 'safely',
        crowded: holds === 'until stored',
      });
      return { ...draw(moment, scene, present), held: holds === 'safely' ? undefined : held };
    };
  },
});
