/** What the pictures of devices share: the label, and the box that is left for the body. */
import { bottom, centre, type Box } from '../draw/pen';
import type { DeviceScene } from '../scene';
import type { Moment, Need, Production } from '../stage/figure';

const SIDE = 150;

export const usualNeed = ({ narrow }: Production): Need => ({
  least: narrow ? 112 : 104,
  weight: 1,
  most: 190,
});

const isWide = ({ w }: Box): boolean => w > 560;
const labelHeight = ({ w }: Box): number => (w > 250 ? 22 : 34);

/** A wide device has its label at its left, and any other beneath it. */
export const bodyIn = (box: Box): Box =>
  isWide(box) ? { ...box, x: box.x + SIDE, w: box.w - SIDE } : { ...box, h: box.h - labelHeight(box) };

export function drawDeviceLabel(
  { sheet, scene, touched, deviceLabel }: Moment,
  { type }: Production,
  device: DeviceScene,
  box: Box,
): void {
  const { title, note } = deviceLabel(device);
  const body = bodyIn(box);
  const { x, y } = centre(box);
  if (isWide(box))
    sheet.label(title, note, { x: body.x - 16, y: y - 8 }, { size: type, align: 'right', room: SIDE + 4 });
  else if (box.w > 250)
    sheet.fitted(
      [[[title], `  ${note}`], [[title]]],
      { x, y: bottom(box) - 7 },
      { size: type - 2, align: 'center', room: box.w },
    );
  else sheet.label(title, note, { x, y: bottom(box) - 22 }, { size: 14, align: 'center', room: box.w + 6 });
  if (touched.startsWith(`${device.settings.name}.`))
    sheet.box({ x: body.x - 5, y: body.y - 5, w: body.w + 10, h: body.h + 10 }, 16, {
      stroke: 'text',
      width: 3,
    });
  sheet.target(body, `Device ${device.name}`, { inspected: { kind: 'device', device: device.row.device } });
  if (scene.devices[0] === device) sheet.place('device', body);
}
