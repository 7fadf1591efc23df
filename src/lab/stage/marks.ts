/** The thresholds on the tank, the braking curve beside it, and the feedback from level to valve. */
import { area, line } from 'd3-shape';
import { bottom, clamp, right, type Point } from '../../picture/draw/pen';
import { spread } from '../../picture/draw/spread';
import type { Member, Row } from '../../engine/abi';
import { hasStrictDevice, isRevealed } from '../../picture/scene';
import { formatBytes } from '../../scenario/format';
import { arrowhead, type Sheet } from './parts';

interface MarkStyle {
  readonly name: string;
  readonly meaning: string;
  readonly governedBy?: RegExp;
}

const LIMIT = /^vm\.dirty_(ratio|bytes)$/;

export const MARKS: Readonly<Record<Member<'mark'>, MarkStyle>> = {
  high: { name: 'High mark', meaning: 'writers wait', governedBy: /^vfs\.hidirty/ },
  file_thresh: { name: 'Per file', meaning: 'its writer flushes', governedBy: /^vfs\.dirtybufthresh/ },
  wake: { name: 'Wake', meaning: 'writers wake bufdaemon' },
  low: { name: 'Low mark', meaning: 'bufdaemon rests', governedBy: /^vfs\.lodirty/ },
  nfract_sync: { name: 'nfract_sync', meaning: 'writers are held back', governedBy: /nfract_sync$/ },
  nfract: { name: 'nfract', meaning: 'writing starts', governedBy: /nfract$/ },
  limit: { name: 'Limit', meaning: 'writers stop dead', governedBy: LIMIT },
  setpoint: { name: 'Setpoint', meaning: 'the level aimed for' },
  freerun: { name: 'Free-run', meaning: 'no pauses below' },
  background: { name: 'Background', meaning: 'flusher starts', governedBy: /^vm\.dirty_background_/ },
};

/** What differs where a writer is stopped and not paced. */
const UNPACED: Partial<Record<Member<'mark'>, string>> = {
  limit: 'no writer gets past this',
  setpoint: 'writers wait above it',
  freerun: 'no checks below',
};

const CURVE_WIDTH = 84;

/** The kernel's position ratio, with the level's dot riding it. Returns the dot. */
function drawCurve({ pen, scene, layout, scale }: Sheet): Point | undefined {
  const points = scene.view.view_curve;
  const [low, high] = [points[0], points.at(-1)];
  if (!low || !high || layout.narrow || !isRevealed(scene, 'setpoint')) return undefined;
  const [foot, top] = [scale.y(low.level_bytes), scale.y(high.level_bytes)];
  if (top < layout.tank.y - 4 || foot - top < 8 || foot > bottom(layout.marks) + 12) return undefined;
  const left = layout.marks.x + 4;
  const x = (point: Pick<Row<'view_curve'>, 'ratio'>): number => left + (point.ratio / 2048) * CURVE_WIDTH;
  const y = (point: Row<'view_curve'>): number => scale.y(point.level_bytes);
  pen.shape((context) => area<Row<'view_curve'>>().x0(left).x1(x).y(y).context(context)(points), {
    fill: 'waiting',
    alpha: 0.14,
  });
  pen.shape((context) => line(x, y).context(context)(points), { stroke: 'waiting', width: 1.8 });
  if (foot + 34 < bottom(layout.marks)) {
    pen.text('speed allowed', left, foot + 12, { size: 12 });
    pen.text('at each level', left, foot + 26, { size: 12 });
  }
  if (scene.level <= low.level_bytes || scene.cut) return undefined;
  const place =
    clamp((scene.level - low.level_bytes) / (high.level_bytes - low.level_bytes), 0, 1) * (points.length - 1);
  const [below = low, above = below] = points.slice(Math.floor(place));
  return {
    x: x({ ratio: below.ratio + (above.ratio - below.ratio) * (place % 1) }),
    y: Math.max(scale.y(scene.level), top),
  };
}

function drawFeedback({ pen, layout }: Sheet, dot: Point, valve: Point): void {
  const y = layout.tank.y - 9;
  pen.line(
    [dot, { x: dot.x, y }, { x: valve.x, y }, { x: valve.x, y: valve.y - 6 }],
    { stroke: 'waiting', width: 1.5, dash: [4, 3] },
    8,
  );
  arrowhead(pen, valve, Math.PI / 2, 'waiting');
  const room = layout.width - layout.marks.x - CURVE_WIDTH - 26;
  pen.text('The level sets the length of each pause', layout.marks.x + CURVE_WIDTH + 22, y, {
    room,
    colour: 'text',
  });
}

/** `valve` is the top of the followed task's valve. */
export function drawMarks(sheet: Sheet, valve: Point | undefined): void {
  const { pen, scene, layout, scale, touched } = sheet;
  const { tank, marks: room, narrow } = layout;
  const marks = scene.view.view_mark.filter(({ mark }) => isRevealed(scene, mark)).reverse();
  const labelX = narrow
    ? room.x + 8
    : room.x + (scene.view.view_curve.length > 0 && isRevealed(scene, 'setpoint') ? CURVE_WIDTH : 20) + 22;
  const labelYs = spread(
    marks.map(({ bytes }) => scale.y(bytes)),
    narrow ? 28 : 18,
    room.y + (narrow ? 12 : 12),
    bottom(room) - (narrow ? 12 : 0),
  );
  const dot = drawCurve(sheet);
  marks.forEach(({ mark, bytes }, index) => {
    const { name, governedBy } = MARKS[mark];
    const meaning =
      mark === 'freerun' && hasStrictDevice(scene)
        ? 'strictlimit pauses sooner'
        : (scene.view.view_curve.length === 0 && UNPACED[mark]) || MARKS[mark].meaning;
    const [y, labelY = 0] = [scale.y(bytes), labelYs[index]];
    const shown = y >= tank.y - 2;
    if (shown) {
      const width = governedBy?.test(touched) ? 4 : mark === 'limit' ? 2 : 1;
      pen.line(
        [
          { x: tank.x, y },
          { x: right(tank) + (narrow ? 3 : 12), y },
        ],
        { stroke: 'text', width, alpha: width > 1 ? 1 : 0.7 },
      );
      const elbow = { x: labelX - (narrow ? 10 : 16), y };
      // Lower down, a leader would cross the flusher's things.
      if (y <= bottom(room))
        pen.line([{ x: right(tank), y }, elbow, { x: labelX - 4, y: labelY }], {
          stroke: 'outline',
          dash: [2, 3],
        });
    }
    const amount = `${formatBytes(bytes)}${shown ? '' : ' ↑'}`;
    if (narrow) {
      pen.text([[name]], labelX, labelY - 6, { size: 12 });
      pen.text(amount, labelX, labelY + 7, { size: 12 });
    } else {
      pen.text([[`${name} ${amount}`], `  ${meaning}`], labelX, labelY, { room: right(room) - labelX });
    }
  });
  if (dot && valve && scene.tasks[0]?.throttled) drawFeedback(sheet, dot, valve);
  if (dot) pen.circle(dot, 5, { fill: 'waiting', stroke: 'page', width: 1.5 });
  if (scene.view.view_mark.length === 0 && !narrow)
    pen.text('No cache, so no thresholds: each write() waits for the device.', room.x + 8, room.y + 20, {
      room: room.w,
    });
}
