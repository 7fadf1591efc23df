/** The gates before a queue: a group's io.max, with what waits at it, and wbt, which is as wide as the bound that it sets. */
import type { Run } from '../../../analysis/computed-run';
import type { Row } from '../../../engine/abi';
import { formatBytes } from '../../../scenario/format';
import { groupNumbered, groupsOf } from '../../../scenario/groups';
import { around, clamp, right, type Box } from '../../draw/pen';
import type { DeviceScene } from '../../scene';
import type { Moment } from '../../stage/figure';
import { arrive, mix } from '../../stage/motion';
import { tighterLimit } from '../../words/gates';

/** The groups that write to a device, and have a limit at some time in the run. */
export function limitedGroups({ scenario, opening }: Run, device: number): number[] {
  return groupsOf(scenario).flatMap(({ name, io_max_write, io_max_write_iops }, index) => {
    const limited =
      Boolean(io_max_write) ||
      Boolean(io_max_write_iops) ||
      scenario.events.some((event) => event.type === 'set' && event.name.startsWith(`${name}.io_max`));
    const there = opening.view_thread.some(({ group, device: its }) => group === index + 1 && its === device);
    return limited && there ? [index + 1] : [];
  });
}

const POST = 10;
const PILE = { size: 9, pitch: 11, rows: 3 };

/** Two jaws at the right end of a box. `open` is from 0 to 1. */
function drawJaws({ sheet }: Moment, box: Box, open: number, holding: boolean, touched: boolean): void {
  const gap = mix(1.5, box.h / 2 - 6, open);
  const h = box.h / 2 + 6 - gap;
  const paint = {
    fill: holding ? 'waiting' : 'outline',
    stroke: touched ? 'text' : undefined,
    width: 3,
  } as const;
  for (const y of [box.y - 6, box.y + box.h / 2 + gap])
    sheet.box({ x: right(box) - POST, y, w: POST, h }, 3, paint);
}

/** It grows away from the gate. A full pile is the most that may be unsaved. */
function drawPile({ sheet, scene }: Moment, box: Box, heldBytes: number): void {
  const places = Math.floor((box.w - POST - 4) / PILE.pitch) * PILE.rows;
  const count = Math.min(Math.ceil((places * heldBytes) / Math.max(scene.marks.limit ?? 0, 1)), places);
  for (let at = 0; at < count; at++) {
    const x = right(box) - POST - 3 - (Math.floor(at / PILE.rows) + 0.5) * PILE.pitch;
    const y = box.y + box.h / 2 + (1 - (at % PILE.rows)) * PILE.pitch;
    sheet.box(around({ x, y }, PILE.pitch + 0.5), 0, { fill: 'page' });
    sheet.box(around({ x, y }, PILE.size), 2, { fill: 'writing' });
  }
}

export interface Gate {
  readonly name: string;
  /** The longer first. */
  readonly notes: readonly string[];
}

/** Of several groups, it is the gate of the one that has most waiting. */
export function drawIoMax(moment: Moment, device: DeviceScene, groups: readonly number[], box: Box): Gate {
  const { scene, now, secondsAt, touched } = moment;
  const [row] = scene.view.view_io_max
    .filter((at) => at.device === device.row.device && groups.includes(at.group))
    .sort((a, b) => b.held_bytes - a.held_bytes);
  const holding = Boolean(row?.holding) && !scene.cut;
  const shut = row && holding ? (row.passing ? 0 : arrive(now, secondsAt(row.passed_ns) + 0.5, 0.2)) : 0;
  if (row && holding) drawPile(moment, box, row.held_bytes);
  drawJaws(moment, box, 1 - shut, holding, touched.includes('.io_max'));
  if (!row) return { name: 'io.max', notes: ['no limit', 'off'] };
  const { text } = tighterLimit(row);
  const group = groupNumbered(scene.run.scenario, row.group)?.name ?? 'a group';
  const held = holding && row.held_bytes > 0 ? [`${text}, ${formatBytes(row.held_bytes)} waits`] : [];
  return { name: 'io.max', notes: [...held, `${text} for ${group}`, text] };
}

export function drawWbt(moment: Moment, { row }: DeviceScene, wbt: Row<'view_wbt'>, box: Box): Gate {
  const holding = wbt.waiters > 0 && !moment.scene.cut;
  const open = clamp(Math.sqrt(wbt.limit / row.slots), 0, 1);
  drawJaws(moment, box, open, holding, moment.touched.includes('.wbt_'));
  const notes = wbt.limit >= row.slots ? ['is open', 'open'] : [`lets in ${wbt.limit}`, `max ${wbt.limit}`];
  return { name: 'wbt', notes };
}
