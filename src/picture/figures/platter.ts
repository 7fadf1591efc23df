/** A hard disk: the arm swings to each request's track, and what lands under its head is laid out beside the platter. */
import { centre, right, type Box, type Point } from '../draw/pen';
import type { DeviceScene } from '../scene';
import type { DeviceFigure, Moment } from '../stage/figure';
import { arrive, mix } from '../stage/motion';
import type { Sheet } from '../stage/sheet';
import type { Square } from '../stage/timetable';
import { bodyIn, drawDeviceLabel, usualNeed } from './device';
import { planMedium } from './medium';

/** The engine gives the head's place and the platter's turn out of this. */
export const WHOLE = 65_536;
const [OUTERMOST, INNERMOST] = [0.88, 0.36];

/** Above this speed the platter would only strobe, and the head flicker. */
export const TURNING_SPEED = 0.012;

const SWING_S = 0.45;

function partsOf(body: Box) {
  const radius = Math.min(body.h / 2 - 6, body.w / 2.9);
  const w = radius * 2.75 + 8;
  const roomy = body.w - w > 110;
  const shell = roomy ? body : { ...body, x: centre(body).x - w / 2, w };
  const hub = { x: right(shell) - radius * 1.7, y: centre(body).y };
  return {
    radius,
    shell,
    hub,
    grid: roomy && { x: body.x + 10, y: body.y + 7, w: body.w - w - 14, h: body.h - 14 },
  };
}

/** Where the head is when it is this share of the way in. */
function headAt(hub: Point, radius: number, share: number): Point {
  const track = radius * mix(OUTERMOST, INNERMOST, share);
  const angle = mix(-0.05, -0.5, share);
  return { x: hub.x + track * Math.cos(angle), y: hub.y + track * Math.sin(angle) };
}

export function drawPlatter(sheet: Sheet, hub: Point, radius: number, turn: number): void {
  sheet.circle(hub, radius, { fill: 'ground', stroke: 'outline', width: 1.5 });
  for (const share of [0.88, 0.7, 0.53, 0.36])
    sheet.circle(hub, radius * share, { stroke: 'clean', width: 1.2 });
  sheet.circle(hub, radius * 0.2, { fill: 'clean', stroke: 'outline', width: 1.5 });
  const dot = { x: hub.x + radius * 0.11 * Math.cos(turn), y: hub.y + radius * 0.11 * Math.sin(turn) };
  sheet.circle(dot, Math.max(radius * 0.035, 1.2), { fill: 'muted' });
}

function drawArm(sheet: Sheet, hub: Point, radius: number, head: Point, writing: boolean): void {
  const pivot = { x: hub.x + radius * 1.3, y: hub.y + radius * 0.72 };
  const half = radius * 0.12;
  sheet.line([{ x: pivot.x - half, y: pivot.y + half }, head, { x: pivot.x + half, y: pivot.y - half }], {
    fill: 'muted',
    stroke: 'muted',
    width: 2,
  });
  sheet.circle(pivot, radius * 0.19, { fill: 'clean', stroke: 'outline', width: 1.5 });
  sheet.circle(head, Math.max(radius * 0.08, 3), { fill: writing ? 'writing' : 'text', stroke: 'panel' });
}

export const PLATTER: DeviceFigure = {
  need: (production) => ({ volatile: false, unstable: false, above: 0, below: usualNeed(production) }),
  plan(production, device, ground) {
    const planned = bodyIn(ground.below);
    const { grid: plannedGrid } = partsOf(planned);
    const medium = planMedium(production, device, plannedGrid || planned);
    const stored = production.squares
      .filter((square) => square.stream.device === device && square.storedNs < Infinity)
      .sort((a, b) => a.storedNs - b.storedNs);
    const { head, sectors = 1 } = production.run.opening.view_device[device] ?? {};
    // A device that has no head of its own in the engine spreads what is in use over the whole platter.
    const trackOf = (square: Square): number =>
      head === -1 ? medium.shareOf(square) : square.sector / sectors;

    /** The engine's own head where that can be followed, and otherwise the track of each square as it lands. */
    function shareAt({ scene, now, secondsAt, trips }: Moment, { row, settings }: DeviceScene): number {
      const slow = scene.speed <= Math.max(TURNING_SPEED, Number(settings.access_time) / SWING_S);
      if (row.head >= 0 && slow) return row.head / WHOLE;
      const last = stored.findLast(({ storedNs }) => storedNs <= scene.nowNs);
      return trips
        .filter(({ square, lands }) => square.stream.device === device && lands > now && lands < now + 1)
        .sort((a, b) => a.lands - b.lands)
        .reduce(
          (share, { square }) =>
            mix(share, trackOf(square), arrive(now, secondsAt(square.storedNs) - 0.25, SWING_S)),
          last ? trackOf(last) : 0,
        );
    }

    return (moment, scene, { below }) => {
      const { sheet } = moment;
      const { radius, shell, hub, grid } = partsOf(bodyIn(below));
      drawDeviceLabel(moment, production, scene, below);
      sheet.box(shell, 12, { fill: 'panel', stroke: 'outline', width: 2 });
      const turning = scene.row.angle >= 0 && moment.scene.speed <= TURNING_SPEED;
      drawPlatter(sheet, hub, radius, turning ? (2 * Math.PI * scene.row.angle) / WHOLE : 0);
      const under = (square: Square): Point => headAt(hub, radius, trackOf(square));
      const cellOf = grid && plannedGrid && medium.draw(moment, grid);
      // With no room for cells, a track is green for as far round as the run has written.
      const landed = stored.filter(({ storedNs }) => storedNs <= moment.scene.nowNs);
      const track = landed.at(-1);
      if (!cellOf && track)
        sheet.ring(hub, radius * mix(OUTERMOST, INNERMOST, trackOf(track)), landed.length / stored.length, {
          stroke: 'durable',
          width: 4,
        });
      drawArm(
        sheet,
        hub,
        radius,
        headAt(hub, radius, shareAt(moment, scene)),
        scene.writing && !moment.scene.cut,
      );
      return {
        medium: cellOf || ((square) => ({ ...under(square), size: 4 })),
        via: (square) => [under(square), under(square), under(square)],
      };
    };
  },
};
