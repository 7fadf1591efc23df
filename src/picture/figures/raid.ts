/** RAID 0: one medium, over a row of small drives that are each filled as far as they are busy. */
import { bottom, centre, type Box } from '../draw/pen';
import type { DeviceFigure } from '../stage/figure';
import { bodyIn, drawDeviceLabel, usualNeed } from './device';
import { planMedium } from './medium';

const driveHeight = ({ h }: Box): number => Math.min(h * 0.4, 44);
const gridIn = (body: Box): Box => ({
  x: body.x + 8,
  y: body.y + 6,
  w: body.w - 16,
  h: body.h - driveHeight(body) - 16,
});

export const RAID: DeviceFigure = {
  need: (production) => ({
    volatile: false,
    unstable: false,
    above: 0,
    below: { ...usualNeed(production), least: 124 },
  }),
  plan(production, device, ground) {
    const medium = planMedium(production, device, gridIn(bodyIn(ground.below)));
    return (moment, scene, { below }) => {
      const { sheet } = moment;
      const body = bodyIn(below);
      drawDeviceLabel(moment, production, scene, below);
      sheet.box(body, 12, { fill: 'panel', stroke: 'outline', width: 2 });
      const step = Math.min((body.w - 12) / scene.members.length, 110);
      const h = driveHeight(body);
      scene.members.forEach(({ recent_busy_permille }, index) => {
        const x = centre(body).x + (index - scene.members.length / 2) * step + 2;
        const drive = { x, y: bottom(body) - h - 6, w: step - 4, h };
        const busy = moment.scene.cut ? 0 : recent_busy_permille / 1000;
        sheet.box({ ...drive, y: bottom(drive) - h * busy, h: h * busy }, 4, {
          fill: 'writing',
          alpha: 0.24,
        });
        sheet.box(drive, 4, { stroke: 'outline', width: 1.5 });
        const percent = `${Math.round(100 * busy)}%`;
        sheet.fitted([`${percent} busy`, percent, ''], centre(drive), { align: 'center', room: drive.w - 2 });
      });
      return { medium: medium.draw(moment, gridIn(body)) };
    };
  },
};
