/** An SSD's dies, in a row. One that erases is wiped, while the others go on. */
import type { Row } from '../../engine/abi';
import { centre, clamp, type Box } from '../draw/pen';
import type { Moment } from '../stage/figure';
import { percent } from '../words/phrases';
import { STEP_SEEN_S } from './flash-block';
import { drawWipe } from './wear';

export const DIES_HIGH = 24;
const DIE_WIDEST = 44;

/** If erases are too short to follow, each die shows the share of the run that it has spent on them. */
export function drawDies({ sheet, scene }: Moment, type: number, ftl: Row<'view_ftl'>, box: Box): void {
  const dies = scene.view.view_die.filter(({ device }) => device === ftl.device);
  const blurred = dies.some(
    ({ began_ns, ends_ns }) => ends_ns > 0 && ends_ns - began_ns < scene.speed * STEP_SEEN_S * 1e9,
  );
  const shareOf = ({ block, began_ns, ends_ns, erased_ns }: Row<'view_die'>): number => {
    if (blurred) return erased_ns / scene.nowNs;
    return block < 0 ? 0 : clamp((scene.nowNs - began_ns) / (ends_ns - began_ns), 0, 1);
  };
  const step = Math.min((box.w * 0.55) / dies.length, DIE_WIDEST);
  const gap = Math.min(step / 4, 4);
  const working = blurred ? false : ftl.phase !== 'idle' && ftl.phase !== 'erasing';
  dies.forEach((die, at) => {
    const face = { x: box.x + at * step, y: box.y + 2, w: step - gap, h: box.h - 8 };
    const erasing = !blurred && die.block >= 0;
    const share = shareOf(die);
    sheet.box(face, 3, { fill: 'ground' });
    if (!erasing && face.w >= 16) sheet.text(String(at + 1), centre(face), { size: 13, align: 'center' });
    if (share > 0 && !blurred && face.w > 10) drawWipe(sheet, face, share);
    else if (share > 0) sheet.box({ ...face, w: face.w * share }, 2, { fill: 'erase' });
    sheet.box(face, 3, { stroke: erasing ? 'erase' : working ? 'writing' : 'outline', width: 1.5 });
  });
  const count = [`${dies.length} dies`] as const;
  const doing = blurred
    ? `erasing ${percent(dies.reduce((total, die) => total + shareOf(die), 0) / dies.length)} of the time`
    : `${dies.filter(({ block }) => block >= 0).length || 'none'} erasing`;
  const used = dies.length * step + 6;
  sheet.fitted(
    [[count, `  ${doing}`], [count]],
    { x: box.x + used, y: box.y + box.h / 2 - 2 },
    { size: type - 2, room: box.w - used },
  );
}
