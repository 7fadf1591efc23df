/** io_request_lock: a second, small padlock under the CPUs, tied to those that are submitting buffers. */
import { MEMBERS } from '../../engine/abi';
import { formatCount, threeDigits } from '../../scenario/format';
import type { Actor } from '../actor';
import { around, right, type Box, type Point } from '../draw/pen';
import type { Moment, Production } from '../stage/figure';
import { drawPadlock } from './padlock';

const SIDE = 22;

/** Above this speed the buffers of one pass are submitted too quickly to be seen. */
const SUBMITTING_SPEED = 0.003;

export const requestLockRoom = ({ run, narrow }: Production): number =>
  run.opening.view_request_lock.length * (narrow ? 38 : 46);

export const spinsForList = ({ state, spell }: Actor): boolean =>
  state === 'spinning' && MEMBERS.lock_class[spell.cause_object] !== 'io_request_lock';

export const isSubmitting = ({ scene }: Moment, { thread }: Actor): boolean =>
  !scene.cut &&
  scene.speed <= SUBMITTING_SPEED &&
  scene.view.view_submitter.some((row) => row.thread === thread.thread);

/** `tie` gives the way from each submitting thread to the padlock. */
export function drawRequestLock(
  moment: Moment,
  box: Box,
  narrow: boolean,
  tie: (lock: Point) => Point[][],
): void {
  const { sheet, scene, touched } = moment;
  const [totals] = scene.view.view_request_lock;
  if (!totals) return;
  const lock = { x: right(box) - SIDE, y: box.y + box.h * 0.6 };
  const ways = tie(lock);
  for (const way of ways) sheet.line(way, { stroke: 'writing', width: 2 });
  drawPadlock(sheet, lock, SIDE, ways.length > 0);
  const padlock = around({ ...lock, y: lock.y - SIDE / 4 }, SIDE + 8, SIDE * 1.7);
  if (/request_(lock|time)|get_queue_time/.test(touched)) sheet.box(padlock, 6, { stroke: 'text', width: 3 });
  sheet.target(padlock, 'The lock io_request_lock', { inspected: { kind: 'lock', lock: 'io_request_lock' } });
  const held = `held ${threeDigits((100 * totals.hold_ns) / Math.max(scene.nowNs, 1))}%`;
  const x = lock.x - SIDE;
  const name = sheet.text(
    'io_request_lock',
    { x, y: lock.y - (narrow ? 0 : 12) },
    { size: 14, mono: true, align: 'right' },
  );
  const at = narrow ? { x: x - name - 10, y: lock.y } : { x, y: lock.y + 7 };
  sheet.fitted([`taken ${formatCount(totals.acquisitions)} times, ${held}`, held, ''], at, {
    align: 'right',
    room: at.x - box.x,
  });
}
