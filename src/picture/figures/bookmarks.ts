/** "Resume the scan": the place that each sweep keeps in the dirty list, and the leap that spares it the walk there. */
import { curveThrough, type Pose } from '../stage/motion';
import type { Sheet } from '../stage/sheet';

const widthOf = ({ size }: Pose): number => (size > 24 ? 18 : 9);
const tailOf = (at: Pose): number => at.y + at.size / 2 + (at.size > 24 ? 25 : 12);

/** It hangs from the square at which the next pass begins, and bears the number of its disk. */
export function drawBookmark(sheet: Sheet, at: Pose, device: number): void {
  const [w, top] = [widthOf(at), at.y + at.size / 2 - 3];
  const notch = w / 3;
  sheet.path(`M${at.x - w / 2} ${top}h${w}V${tailOf(at)}l${-w / 2} ${-notch}l${-w / 2} ${notch}z`, {
    fill: 'text',
  });
  if (w > 9)
    sheet.text([[String(device + 1)]], { x: at.x, y: top + 11 }, { align: 'center', colour: 'page' });
}

/** From the head of the list to a bookmark, round the squares in between. */
export function drawLeap(sheet: Sheet, head: Pose, at: Pose): void {
  const from = { x: head.x - head.size / 2 - 2, y: head.y };
  const to = { x: at.x - widthOf(at) / 2 - 4, y: (at.y + at.size / 2 + tailOf(at)) / 2 };
  const corner = { x: from.x - 10, y: to.y };
  const bend = curveThrough([
    from,
    { ...from, x: corner.x },
    corner,
    corner,
    corner,
    corner,
    { ...corner, x: from.x + 14 },
  ]);
  sheet.line([...bend, to], { stroke: 'text', width: 2, dash: [6, 5] });
  sheet.arrowhead(to, 0, 'text');
}
