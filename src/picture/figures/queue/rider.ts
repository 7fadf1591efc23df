/** The one request that the sufferer's call is waiting for: at a gate, at the mouth of the queue, in it, and on its way down. */
import type { Member, Row } from '../../../engine/abi';
import { plural } from '../../../scenario/format';
import { around, clamp, right, type Box, type Point } from '../../draw/pen';
import type { DeviceScene } from '../../scene';
import type { Moment } from '../../stage/figure';
import { arrive, mix, travel } from '../../stage/motion';
import type { Look } from '../../stage/shapes';
import { widthOf } from '../../stage/sheet';
import { groupOfThread } from '../../words/names';
import type { Line } from './requests';
import { TRIPS, type Call, type Sufferer } from './sufferer';

export interface Track {
  readonly tube: Box;
  readonly size: number;
  /** Where a request waits for each gate that there is. */
  readonly ioMaxX?: number;
  readonly wbtX?: number;
  /** The corner after the tube, and the end of the fall from there. */
  readonly corner: Point;
  readonly landing: Point;
}

const [APPEAR_S, ENTER_S, FALL_S] = [0.14, 0.22, 0.5];

interface Standing {
  readonly x: number;
  /** To follow the request's name, the longest first. */
  readonly notes: readonly string[];
  readonly request?: Row<'view_request'>;
}

/** What a commit may have to wait for before it has anything to send. */
const BEFORE_THE_LOG: Partial<Record<Member<'rule'>, string>> = {
  open_handle: 'waits for the flusher',
  page_writeback: 'waits for all new data',
};

function standingOf(
  moment: Moment,
  device: DeviceScene,
  own: Row<'view_wait'>,
  line: Line,
  { tube, size, ioMaxX, wbtX }: Track,
): Standing | undefined {
  const { view, run } = moment.scene;
  const journal = view.view_wait.find(
    ({ thread }) => thread === own.next && thread === device.journal?.thread,
  );
  const { rule, request: awaited, work, thread } = journal ?? own;
  const mouthX = tube.x - size / 2;
  const before = journal && BEFORE_THE_LOG[work === 'ordered_data' ? 'page_writeback' : rule];
  if (before) return { x: mouthX, notes: [before, 'not yet'] };
  if (rule === 'queue_full') return { x: mouthX, notes: ['waits for a slot', 'no slot'] };
  if (rule === 'wbt') return { x: wbtX ?? mouthX, notes: ['waits at wbt', 'at wbt'] };
  const request = view.view_awaited.find(({ id }) => id === awaited);
  if (request) {
    const { x, ahead } = line.placeOf(request);
    const entered = arrive(moment.now, moment.secondsAt(request.queued_ns) + ENTER_S, ENTER_S);
    const inside = clamp(x, tube.x + size / 2, right(tube) - size / 2);
    const notes =
      ahead > 0 ? [`is behind ${plural(ahead, 'request')}`, `${ahead} ahead`] : ['is being served', 'served'];
    return { x: mix(mouthX, inside, entered), notes, request };
  }
  const group = groupOfThread(run, thread);
  const held = view.view_io_max.some(
    (at) => at.device === device.row.device && at.group === group && at.holding,
  );
  return held && ioMaxX !== undefined ? { x: ioMaxX, notes: ['waits at io.max', 'at io.max'] } : undefined;
}

function drawRinged({ sheet }: Moment, at: Point, size: number, look: Look): void {
  sheet.box(around(at, size + 5), size * 0.24, { fill: 'panel', stroke: 'text', width: 2.5 });
  sheet.square({ ...at, size }, look);
}

/** The trips that have just ended, if they lasted long enough to have been seen. */
function drawFalling(moment: Moment, { present, last }: Call, { tube, size, corner, landing }: Track): void {
  const { sheet, now, secondsAt } = moment;
  const from = { x: right(tube) - size / 2, y: corner.y, size };
  for (const { fromNs, toNs, number } of [...(last?.legs ?? []), ...(present?.legs ?? [])]) {
    const ended = secondsAt(toNs);
    if (!number || now < ended || now > ended + FALL_S) continue;
    const fall = {
      to: { ...landing, size },
      at: ended + FALL_S,
      takes: FALL_S,
      via: [corner, corner],
      thrown: true,
    };
    const seen = arrive(ended, secondsAt(fromNs) + APPEAR_S, APPEAR_S);
    sheet.faded(seen * (1 - arrive(now, ended + FALL_S, FALL_S / 3)), () =>
      drawRinged(moment, travel(now, from, [fall]), size, { glyph: 'writing', letter: String(number) }),
    );
  }
}

export function drawRider(
  moment: Moment,
  device: DeviceScene,
  { name, commits }: Sufferer,
  call: Call,
  line: Line,
  track: Track,
): void {
  const { sheet, scene, now, secondsAt } = moment;
  const { wait, present } = call;
  if (scene.cut) return;
  drawFalling(moment, call, track);
  const trip = present?.legs.findIndex(({ number, toNs }) => number && scene.nowNs < toNs) ?? -1;
  const leg = present?.legs[trip];
  if (wait?.state !== 'waiting_io' || (commits ? !leg : wait.call !== 'read')) return;
  const standing = standingOf(moment, device, wait, line, track);
  if (!standing) return;

  const { x, notes, request } = standing;
  const { tube, size } = track;
  const at = { x, y: track.corner.y };
  const what = leg ? (TRIPS[trip] ?? '') : 'read';
  const subject = trip > 0 ? `The ${what}` : `${name}’s ${what}`;
  const wordings = [`${subject} ${notes[0] ?? ''}`, `${subject}: ${notes.at(-1) ?? ''}`];
  const words = wordings.find((text) => widthOf([[text]], 14) < sheet.width * 0.66) ?? what;
  const since = secondsAt(leg?.fromNs ?? wait.call_since_ns);
  sheet.faded(arrive(now, since + APPEAR_S, APPEAR_S), () =>
    drawRinged(
      moment,
      at,
      size,
      leg ? { glyph: 'writing', letter: String(leg.number) } : { glyph: 'reading' },
    ),
  );
  // Words that are gone before they can be read are left unsaid. They do not fade in: paused, that is an empty bar.
  if (now >= since + 2 * APPEAR_S) sheet.tag(words, { x, y: tube.y - 1 }, 14);
  if (request)
    sheet.target(around(at, size), subject, { inspected: { kind: 'request', request, atNs: scene.nowNs } });
}
