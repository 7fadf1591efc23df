/** RAID 0: one medium, over a row of small drives that are each filled as far as they are busy. */
import type { Row } from '../../engine/abi';
import { bottom, centre, right, type Box } from '../draw/pen';
import type { DeviceFigure, Moment } from '../stage/figure';
import { bodyIn, drawDeviceLabel, usualNeed } from './device';
import { planMedium } from './medium';
import { TURNING_SPEED, WHOLE, drawPlatter } from './platter';

const MOST_PLATTERS = 4;

const driveHeight = ({ h }: Box, turning: boolean): number => Math.min(h * 0.4, turning ? 96 : 44);
const gridIn = (body: Box, turning: boolean): Box => ({
  x: body.x + 8,
  y: body.y + 6,
  w: body.w - 16,
  h: body.h - driveHeight(body, turning) - 16,
});

/** A member's platter. At a pace that shows it turning, the sector that it waits for comes round to the head. */
function drawTurning(
  { sheet, scene }: Moment,
  member: Row<'view_member'>,
  rpm: number,
  drive: Box,
  usual: string,
): void {
  const radius = drive.h / 2 - 2;
  const hub = { x: drive.x + radius + 5, y: centre(drive).y };
  const followed = scene.speed <= TURNING_SPEED && !scene.cut;
  const onTrack = (angle: number) => ({
    x: hub.x + 0.7 * radius * Math.cos(angle),
    y: hub.y + 0.7 * radius * Math.sin(angle),
  });
  const turnsLeft = (Math.max(member.transfer_ns - scene.nowNs, 0) * rpm) / 60e9;
  drawPlatter(sheet, hub, radius, followed ? (2 * Math.PI * member.angle) / WHOLE : 0);
  sheet.line([onTrack(0), { x: hub.x + radius + 5, y: hub.y + radius * 0.6 }], { stroke: 'muted', width: 3 });
  if (followed && member.pieces > 0)
    sheet.circle(onTrack(-2 * Math.PI * turnsLeft), Math.max(radius / 7, 4), {
      fill: 'writing',
      stroke: 'panel',
    });
  const deed =
    member.pieces === 0
      ? ['idle']
      : turnsLeft > 0
        ? ['waits for its sector', 'waits']
        : [member.op === 'read' ? 'reads' : 'writes'];
  const x = hub.x + radius + 10;
  sheet.fitted(
    [...(followed ? deed : [`${usual} busy`, usual]), ''],
    { x, y: hub.y },
    { room: right(drive) - x - 2 },
  );
}

export const RAID: DeviceFigure = {
  need: (production) => ({
    volatile: false,
    unstable: false,
    above: 0,
    below: { ...usualNeed(production), least: 124 },
  }),
  plan(production, device, ground) {
    const members = production.run.opening.view_member.filter((member) => member.device === device);
    const turning = members.every(({ angle }) => angle >= 0) && members.length <= MOST_PLATTERS;
    const medium = planMedium(production, device, gridIn(bodyIn(ground.below), turning));
    return (moment, scene, { below }) => {
      const { sheet } = moment;
      const body = bodyIn(below);
      drawDeviceLabel(moment, production, scene, below);
      sheet.box(body, 12, { fill: 'panel', stroke: 'outline', width: 2 });
      const step = Math.min((body.w - 12) / scene.members.length, turning ? 260 : 110);
      const h = driveHeight(body, turning);
      scene.members.forEach((member, index) => {
        const x = centre(body).x + (index - scene.members.length / 2) * step + 2;
        const drive = { x, y: bottom(body) - h - 6, w: step - 4, h };
        const busy = moment.scene.cut ? 0 : member.recent_busy_permille / 1000;
        sheet.box({ ...drive, y: bottom(drive) - h * busy, h: h * busy }, 4, {
          fill: 'writing',
          alpha: 0.24,
        });
        sheet.box(drive, 4, { stroke: 'outline', width: 1.5 });
        const percent = `${Math.round(100 * busy)}%`;
        if (turning && drive.w > 1.5 * h)
          drawTurning(moment, member, Number(scene.settings.rpm), drive, percent);
        else
          sheet.fitted([`${percent} busy`, percent, ''], centre(drive), {
            align: 'center',
            room: drive.w - 2,
          });
      });
      return { medium: medium.draw(moment, gridIn(body, turning)) };
    };
  },
};
