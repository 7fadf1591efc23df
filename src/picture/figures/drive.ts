/** A drive with no moving parts to show: a USB stick, a card, or a plain case. */
import { centre, clamp, right, type Box } from '../draw/pen';
import type { DeviceFigure } from '../stage/figure';
import type { Sheet } from '../stage/sheet';
import { bodyIn, drawDeviceLabel, usualNeed } from './device';
import { planMedium } from './medium';

interface Casing {
  /** The room for the medium. */
  inside(body: Box): Box;
  draw(sheet: Sheet, body: Box): void;
}

const SHELL = { fill: 'panel', stroke: 'outline', width: 2 } as const;

const inset = ({ x, y, w, h }: Box, left: number, end: number, edge: number): Box => ({
  x: x + left,
  y: y + edge,
  w: w - left - end,
  h: h - 2 * edge,
});

const plugOf = ({ w, h }: Box): number => Math.min(h * 0.3, w * 0.1);

const STICK: Casing = {
  inside: (body) => inset(body, Math.min(body.h * 0.32, body.w * 0.1), plugOf(body) + 8, 7),
  draw(sheet, body) {
    const { x, y, h } = body;
    const [plug, middle] = [plugOf(body), centre(body).y];
    const [end, round] = [right(body) - plug, Math.min(h * 0.4, body.w * 0.14)];
    sheet.box({ x: end - 4, y: middle - h * 0.21, w: plug + 4, h: h * 0.42 }, 4, { ...SHELL, fill: 'clean' });
    for (const side of [-1, 1])
      sheet.box(
        { x: end + plug * 0.35, y: middle + h * (side * 0.08 - 0.03), w: plug * 0.3, h: h * 0.06 },
        1,
        { fill: 'outline' },
      );
    const curve = `a${round} ${round} 0 0 1`;
    sheet.path(
      `M${x + round} ${y}H${end - 10}q10 0 10 10V${y + h - 10}q0 10-10 10H${x + round}${curve} ${-round} ${-round}V${y + round}${curve} ${round} ${-round}z`,
      SHELL,
    );
    sheet.circle({ x: x + round * 0.42, y: middle }, round * 0.14, { ...SHELL, fill: 'ground' });
  },
};

const CASE: Casing = {
  inside: (body) => inset(body, 10, 18, 7),
  draw(sheet, body) {
    const pins = clamp(Math.floor(body.h / 14), 3, 10);
    for (let pin = 0; pin < pins; pin++)
      sheet.box({ x: right(body) - 12, y: body.y + ((pin + 1) * body.h) / (pins + 1) - 3, w: 12, h: 6 }, 2, {
        fill: 'outline',
      });
    sheet.box({ ...body, w: body.w - 9 }, 12, SHELL);
  },
};

/** The engine knows a drive only by its speed, so its case goes by what it is called. */
export const isStick = (name: string): boolean => /stick|usb/i.test(name);

export const DRIVE: DeviceFigure = {
  need: (production) => ({ volatile: false, unstable: false, above: 0, below: usualNeed(production) }),
  plan(production, device, ground) {
    const casing = isStick(production.run.scenario.devices[device]?.name ?? '') ? STICK : CASE;
    const medium = planMedium(production, device, casing.inside(bodyIn(ground.below)));
    return (moment, scene, { below }) => {
      drawDeviceLabel(moment, production, scene, below);
      casing.draw(moment.sheet, bodyIn(below));
      return { medium: medium.draw(moment, casing.inside(bodyIn(below))) };
    };
  },
};
