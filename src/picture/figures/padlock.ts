import { around, type Point } from '../draw/pen';
import type { Sheet } from '../stage/sheet';

export function drawPadlock(sheet: Sheet, { x, y }: Point, side: number, shut: boolean): void {
  const [colour, half] = [shut ? 'waiting' : 'outline', side * 0.28] as const;
  const shackle = `M${x + half} ${y}v${-side * (shut ? 0.55 : 0.72)}a${half} ${half} 0 0 0 ${-2 * half} 0`;
  sheet.path(`${shackle}v${shut ? side / 2 : side / 12}`, { stroke: colour, width: side / 7 });
  sheet.box(around({ x, y }, side, side * 0.76), side / 6, { fill: colour });
  sheet.path(`M${x} ${y - side / 10}v${side / 5}`, { stroke: 'page', width: side / 7 });
}
