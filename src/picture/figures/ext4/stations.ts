/** What stands between the two file systems: the running transaction, the queue, the drive's cache and the journal. */
import { formatSeconds, plural } from '../../../scenario/format';
import { bottom, centre, clamp, right, type Box, type Words } from '../../draw/pen';
import { arrive } from '../../stage/motion';
import type { Sheet } from '../../stage/sheet';
import type { Floor } from './floor';
import { effectOf, type Glance } from './glance';
import type { Traveller } from './travellers';

/** A frame in the making. `now` is the time of watching, and `at` gives that of any simulated time. */
export interface Take extends Glance {
  readonly sheet: Sheet;
  readonly floor: Floor;
  readonly now: number;
  readonly at: (ns: number) => number;
}

/** Transactions are counted from the run's first. */
const numberOf = ({ transactions }: Pick<Floor, 'transactions'>, transaction: number): number =>
  transaction - (transactions[0] ?? transaction) + 1;

/** The height at which a transaction's blocks wait. */
export const transactionY = ({ transaction, size }: Floor): number => bottom(transaction) - size / 2 - 7;

export const lineOf = ({ lines, transactions }: Floor, transaction: number): Box =>
  lines[Math.max(transactions.indexOf(transaction), 0) % lines.length] ?? { x: 0, y: 0, w: 0, h: 0 };

/** From 1 to 0: a transaction gives up its line of the journal when a later one is sent there. */
export function presenceOf({ chronicle, floor, now, at, cut }: Take, transaction: number): number {
  const takesLine = ({ log }: Traveller): boolean =>
    log !== undefined &&
    log.transaction > transaction &&
    lineOf(floor, log.transaction) === lineOf(floor, transaction);
  if (cut) return chronicle.travellers.some((one) => takesLine(one) && cut.survives(one)) ? 0 : 1;
  const first = chronicle.travellers.filter(takesLine);
  return 1 - arrive(now, at(Math.min(...first.map(({ submittedNs }) => submittedNs))), 0.4);
}

function drawSlots({ sheet, floor }: Take, y: number): void {
  for (const slot of floor.slots) sheet.slot({ x: floor.slotX(slot), y, size: floor.size });
}

function statusOf({ chronicle, still, ns, cut, floor, flush }: Take): [title: string, notes: string[]] {
  const { running, committing, due_ns } = still.journal;
  if (cut) return ['Stopped', ['No power']];
  if (!chronicle.journalled)
    return ['No journal', ['Each block goes home by itself', 'Blocks go home alone']];
  if (committing >= 0) {
    const note = flush
      ? 'Waits for the flush'
      : still.journal.phase === 'data'
        ? 'Data goes first'
        : 'On its way to the journal';
    return [`Committing no. ${numberOf(floor, committing)}`, [note, 'To the journal']];
  }
  if (running < 0) return ['Empty', ['Changed metadata gathers here', 'Nothing has changed']];
  const left = formatSeconds(Math.ceil(Math.max(due_ns - ns, 1) / 1e8) / 10);
  return [
    `Gathering no. ${numberOf(floor, running)}`,
    [`Commits in ${left}, or on an fsync`, `Commits in ${left}`],
  ];
}

/** What the transaction will do to the files, once all the calls that join it have begun. */
function promiseOf({ chronicle, still, ns, floor }: Take): Words[] {
  const transaction = still.journal.committing >= 0 ? still.journal.committing : still.journal.running;
  const sentNs = Math.min(
    ...chronicle.travellers
      .filter(({ log }) => log?.transaction === transaction)
      .map((one) => one.submittedNs),
  );
  const whole = !chronicle.calls.some(({ fromNs }) => fromNs > ns && fromNs <= sentNs);
  const [effect] = whole ? effectOf(chronicle, transaction) : [];
  if (effect) return [['Once it commits, ', [effect]], ['Then ', [effect]], ''];
  return floor.slots.includes('data')
    ? ['It takes the files’ data too', '']
    : ['It takes metadata, never file data', 'Metadata only'];
}

export function drawTransaction(take: Take): void {
  const { sheet, floor, still, ns, cut, chronicle } = take;
  const box = floor.transaction;
  const { running, committing, since_ns, due_ns } = still.journal;
  const { x, y, room } = floor.titles.transaction;
  sheet.fitted([[['Running transaction']], [['Transaction']]], { x, y }, { size: 16, room });
  sheet.box(box, 10, { fill: 'panel', stroke: 'outline' });
  const middle = box.y + Math.min((box.h - floor.size - 10) / 2, 32);
  const dial = { x: box.x + 24, y: middle };
  sheet.ring(dial, 12, 1, { stroke: committing >= 0 && !cut ? 'writing' : 'clean', width: 5 });
  if (running >= 0 && committing < 0 && !cut)
    sheet.ring(dial, 12, clamp((ns - since_ns) / (due_ns - since_ns), 0, 1), { stroke: 'dirty', width: 5 });
  const [title, notes] = statusOf(take);
  sheet.text([[title]], { x: box.x + 46, y: middle - 9 }, { size: 15 });
  sheet.fitted([...notes, ''], { x: box.x + 46, y: middle + 9 }, { room: box.w - 52 });
  if (!chronicle.journalled) return;
  drawSlots(take, transactionY(floor));
  const noteY = transactionY(floor) - floor.size / 2 - 15;
  if (noteY >= middle + 30 && !cut)
    sheet.fitted(promiseOf(take), { x: box.x + 10, y: noteY }, { room: box.w - 16, size: 14 });
}

export function drawLanes({ sheet, floor }: Take): void {
  const { queue, cache, narrow, margin, lineY } = floor;
  for (const y of [queue.y, bottom(queue)]) sheet.box({ ...queue, y, h: 1.3 }, 0, { fill: 'outline' });
  const rim = `M${cache.x} ${lineY}V${cache.y + 10}q0-10 10-10H${right(cache) - 10}q10 0 10 10V${lineY}`;
  sheet.path(rim, { fill: 'ground', stroke: 'outline', width: 1.3 });
  const type = { size: narrow ? 14 : 15, room: narrow ? Infinity : queue.x - margin - 4 };
  sheet.text([['I/O queue']], { x: margin, y: narrow ? queue.y - 12 : centre(queue).y }, type);
  const cacheY = narrow ? cache.y - 12 : cache.y + Math.max((cache.h - 20) / 2, 9);
  const width = sheet.fitted([[['Drive’s cache']], [['Cache']]], { x: margin, y: cacheY }, type);
  const note = narrow ? { x: margin + width + 8, y: cacheY } : { x: margin, y: lineY - 13 };
  sheet.fitted(['↑ lost in a power cut', '↑ lost in a cut', '↑ at risk'], note, {
    colour: 'text',
    room: narrow ? 100 : type.room,
  });
  sheet.place('queue', queue);
  sheet.place('drive-cache', cache);
}

export function drawGround({ sheet, floor: { lineY, margin } }: Take): void {
  const { width, height } = sheet;
  sheet.box({ x: 0, y: lineY, w: width, h: height - lineY }, 0, { fill: 'ground' });
  sheet.box({ x: 0, y: lineY - 1, w: width, h: 4 }, 0, { fill: 'text' });
  sheet.text('↓ safe on the disk', { x: margin, y: lineY + 15 }, { colour: 'text' });
  sheet.place('line', { x: 8, y: 8, w: width - 16, h: lineY - 14 });
  sheet.place('device', { x: 8, y: lineY + 8, w: width - 16, h: height - lineY - 16 });
}

/** A piston presses all that the drive has cached through the line. */
export function drawFlush({ sheet, floor, flush, now, at, cut }: Take): void {
  if (!flush || cut) return;
  const { cache } = floor;
  const share = arrive(now, at(flush.toNs), at(flush.toNs) - at(flush.fromNs) || 1);
  const y = cache.y + 3 + (cache.h - 5) * share;
  sheet.box({ x: cache.x + 1, y: cache.y + 1, w: cache.w - 2, h: y - cache.y }, 8, {
    fill: 'writing',
    alpha: 0.22,
  });
  sheet.box({ x: cache.x, y: y - 2.5, w: cache.w, h: 5 }, 2.5, { fill: 'writing' });
  const words = floor.narrow ? 'flush' : '↓ flush';
  const pill = {
    x: floor.narrow ? right(cache) - 62 : cache.x + 14,
    y: Math.min(y, floor.lineY - 14) - 12,
    w: floor.narrow ? 56 : 76,
    h: 24,
  };
  sheet.box(pill, 12, { fill: 'text' });
  sheet.text([[words]], centre(pill), { size: 14, align: 'center', colour: 'page' });
}

/** What a transaction in the journal says, or what recovery makes of it. */
function verdictOn({ chronicle, cut, ns }: Take, transaction: number): string[] {
  const own = chronicle.travellers.filter(({ log }) => log?.transaction === transaction);
  const fate = cut?.account.transactions.find((one) => one.transaction === transaction)?.fate;
  const committed = cut
    ? fate === 'replayed'
    : own.some(({ log, landsNs }) => log?.role === 'commit' && landsNs <= ns);
  if (!committed) return cut ? ['incomplete: discarded', 'discarded'] : ['does not count yet', 'incomplete'];
  const effect = effectOf(chronicle, transaction);
  const word = cut?.replayed ? 'replayed' : 'committed';
  return effect.length > 0
    ? [`${word}: ${effect.join(', ')}`, `${word}: ${effect[0] ?? ''}`, effect[0] ?? '', word]
    : [word];
}

export function drawJournal(take: Take): void {
  const { sheet, floor, chronicle, ns, now, at, cut } = take;
  const { x, y, room } = floor.titles.journal;
  const stored = floor.transactions.filter((transaction) =>
    chronicle.travellers.some(
      (one) => one.log?.transaction === transaction && (cut ? cut.survives(one) : one.landsNs <= ns),
    ),
  );
  const shown = stored.filter((transaction) => presenceOf(take, transaction) === 1);
  const earlier = stored.length - shown.length;
  const notes =
    earlier > 0
      ? [`and ${plural(earlier, 'earlier transaction')}`, `+ ${earlier} earlier`]
      : ['read only after a crash', 'for a crash'];
  if (!chronicle.journalled) {
    sheet.heading('No journal', ['fsck mends what it can'], { x, y }, 16, room);
    return;
  }
  sheet.heading('Journal', notes, { x, y }, 16, room);
  for (const line of floor.lines) {
    sheet.box(line, 9, { fill: 'panel', stroke: 'outline' });
    drawSlots(take, centre(line).y);
  }
  for (const transaction of shown) {
    const own = chronicle.travellers.filter(({ log }) => log?.transaction === transaction);
    const line = lineOf(floor, transaction);
    const number = [`${numberOf(floor, transaction)} `] as const;
    const wordings = verdictOn(take, transaction).map((words) => [number, words]);
    sheet.fitted(wordings, { x: line.x + 2, y: line.y - 9 }, { room: line.w - 2 });
    const commit = own.find(({ log }) => log?.role === 'commit');
    const ripple = (now - at(commit?.landsNs ?? Infinity)) / 0.7;
    if (ripple < 0 || ripple > 1 || cut) continue;
    const grown = 2 + 6 * ripple;
    const ring = { x: line.x - grown, y: line.y - grown, w: line.w + 2 * grown, h: line.h + 2 * grown };
    sheet.box(ring, 12, { stroke: 'durable', width: 4, alpha: 1 - ripple });
  }
}
