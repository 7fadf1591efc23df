/** Draws each block where it is on its way. It sets off early enough to arrive just when the engine says. */
import type { Glyph } from '../../draw/glyphs';
import { around, centre, right, type Point } from '../../draw/pen';
import { arrive, mix, travel, type Leg, type Pose } from '../../stage/motion';
import { widthOf, type Sheet } from '../../stage/sheet';
import { isPage, type Chronicle } from './chronicle';
import { rowOf, slotOf, type Floor, type Side, type Slot } from './floor';
import { isLogged } from './glance';
import { lineOf, presenceOf, transactionY, type Take } from './stations';
import type { Traveller } from './travellers';

const SECONDS = { join: 0.8, leave: 0.55, enter: 0.45, land: 0.6, sink: 0.35 } as const;

const WORDS: Readonly<Record<Slot, readonly string[]>> = {
  descriptor: ['desc', 'D'],
  directory: ['dir'],
  inode: ['inode', 'ino'],
  data: [],
  counts: [],
  commit: ['commit', 'end'],
};

const LETTER_FROM = 15;

export function labelOf(
  { smallest }: Sheet,
  traveller: Pick<Traveller, 'log' | 'kind' | 'cell'>,
  size: number,
): string | undefined {
  if (size < LETTER_FROM) return undefined;
  return (
    traveller.cell?.letter ??
    WORDS[slotOf(traveller)].find((word) => 0.9 * widthOf([[word]], smallest) <= size - 2)
  );
}

/** Blocks that travel in one column at one time share a square's room, in a grid. */
export type Seats = ReadonlyMap<Traveller, { readonly index: number; readonly across: number }>;

export function seatsOf({ travellers }: Chronicle): Seats {
  const groups = new Map<string, Traveller[]>();
  for (const one of travellers.filter((traveller) => !isPage(traveller))) {
    const name = `${slotOf(one)} ${one.log ? one.log.transaction : `home ${one.submittedNs}`}`;
    groups.set(name, [...(groups.get(name) ?? []), one]);
  }
  return new Map(
    [...groups.values()].flatMap((group) =>
      group.map((one, index) => {
        const across = Math.max(Math.ceil(Math.sqrt(group.length)), slotOf(one) === 'counts' ? 2 : 1);
        return [one, { index, across }] as const;
      }),
    ),
  );
}

function seated(floor: Floor, seats: Seats, traveller: Traveller, { x, y }: Point): Pose {
  const { index = 0, across = 1 } = seats.get(traveller) ?? {};
  const pitch = (floor.size + 2) / across;
  const offset = (place: number): number => (place - (across - 1) / 2) * pitch;
  return {
    x: x + offset(index % across),
    y: y + offset(Math.floor(index / across)),
    size: Math.max(pitch - 2, 2),
  };
}

/** Where a block belongs in one of the two file systems. Metadata is a badge on the corner of what it holds. */
function poseIn(floor: Floor, side: Side, traveller: Traveller): Pose {
  if (traveller.cell) return floor.cell(side, traveller.cell);
  const slot = slotOf(traveller);
  if (slot === 'counts') return floor.count(side, traveller.home);
  const box = slot === 'directory' ? floor.directory(side) : floor.card(side, rowOf(floor, -1));
  return { x: right(box) - 2, y: box.y + 1, size: 15 };
}

function poseInLog(floor: Floor, seats: Seats, traveller: Traveller): Pose {
  const { y } = centre(lineOf(floor, traveller.log?.transaction ?? 0));
  return seated(floor, seats, traveller, { x: floor.slotX(slotOf(traveller)), y });
}

interface Route {
  readonly origin: Pose;
  readonly legs: readonly Leg[];
  readonly born: number;
  readonly leaves: number;
  /** Its places in the drive's cache and on the medium. */
  readonly held: Pose;
  readonly end: Pose;
}

function routeOf({ floor, at, chronicle }: Take, seats: Seats, traveller: Traveller): Route {
  const { log, cell, sent, submittedNs, doneNs, landsNs } = traveller;
  const slot = slotOf(traveller);
  const own = poseIn(floor, 'memory', traveller);
  const x = log ? floor.slotX(slot) : floor.chuteX(slot);
  const inColumn = (y: number): Pose =>
    isPage(traveller)
      ? { ...own, y, size: Math.min(own.size, floor.size) }
      : seated(floor, seats, traveller, { x, y });
  const rest = log ? inColumn(transactionY(floor)) : own;
  const source =
    log?.role === 'copy' ? own : cell ? { x: floor.program.x + 150, y: centre(floor.program).y } : rest;
  const end = log ? poseInLog(floor, seats, traveller) : poseIn(floor, 'home', traveller);

  const held = inColumn(centre(floor.cache).y + 1);

  const flush = chronicle.flushes.find(({ toNs }) => toNs === landsNs);
  const lands = at(landsNs);
  const landing = Math.max(flush ? lands - at(flush.fromNs) : 0, sent?.fua ? 1.2 : SECONDS.land);
  const cached = Math.min(at(doneNs), lands - Math.min(landing, SECONDS.land));
  const entering = sent?.fua ? lands - landing : cached - SECONDS.enter;
  const queued = Math.min(at(submittedNs) + SECONDS.leave, entering + 0.1);
  const write = chronicle.calls.find(
    ({ step, fromNs, toNs }) =>
      step.call === 'write' && fromNs <= traveller.joinedNs && traveller.joinedNs <= toNs,
  );
  // What a write() changes is seen to arrive by the time that it returns.
  const joined = Math.min(at(write?.toNs ?? traveller.joinedNs), queued - SECONDS.leave + 0.1);
  const legs: Leg[] = [{ to: rest, at: joined, takes: SECONDS.join }];
  if (sent) {
    legs.push({ to: inColumn(centre(floor.queue).y + 0.5), at: queued, takes: SECONDS.leave });
    if (!sent.fua) legs.push({ to: held, at: cached, takes: SECONDS.enter });
    const below = inColumn(floor.lineY + floor.size / 2);
    legs.push({ to: end, at: lands, takes: landing, via: [below] });
  }
  return {
    origin: { ...source, size: 0 },
    legs,
    born: joined - SECONDS.join,
    leaves: queued - SECONDS.leave,
    held,
    end,
  };
}

/** From 1 to 0, once it has landed. Metadata sinks into what it holds, and data stays until it is overwritten. */
function remainsOf(take: Take, traveller: Traveller): number {
  const { now, at } = take;
  if (traveller.log) return presenceOf(take, traveller.log.transaction);
  return traveller.cell ? 0 : 1 - arrive(now, at(traveller.landsNs) + 0.9, SECONDS.sink);
}

function glyphOf({ ns, flush, cut }: Take, traveller: Traveller, early: boolean): Glyph {
  if (cut) return 'lost';
  if (traveller.log?.role === 'commit' && flush && traveller.submittedNs <= ns) return 'waiting-io';
  return ns < traveller.submittedNs && early ? 'dirty' : 'writing';
}

function drawTraveller(take: Take, seats: Seats, traveller: Traveller): void {
  const { sheet, floor, now, at, ns, cut } = take;
  const { key, goneNs, landsNs, doneNs, log, cell } = traveller;
  if (ns >= goneNs) return;
  const { origin, legs, born, leaves, held, end } = routeOf(take, seats, traveller);
  if (now <= born) return;
  let pose = travel(now, origin, legs);
  const show = (glyph: Glyph, scale: number): void => {
    const size = pose.size * scale;
    const label = labelOf(sheet, traveller, size);
    if (size > 0.5)
      sheet.square(
        { ...pose, size },
        { glyph, label, ...(glyph === 'waiting-io' && { joined: [0.64, 0.64] }) },
        key,
      );
  };
  if (cut ? cut.survives(traveller) : ns >= landsNs) {
    // What the drive had accepted may have been stored.
    const fallen = ns >= landsNs ? 1 : (cut?.wiped ?? 1);
    pose = {
      x: mix(pose.x, end.x, fallen),
      y: mix(pose.y, end.y, fallen),
      size: mix(pose.size, end.size, fallen),
    };
    show('durable', fallen < 1 ? 1 : cut && !log ? 0 : remainsOf(take, traveller));
    return;
  }
  if (cut && ns >= doneNs) pose = held;
  if (cut) pose = { ...pose, y: Math.min(pose.y, floor.lineY - pose.size / 2 - 2) };
  // What the journal has is not lost with its dirty block.
  const needless = cut && !log && (cell ? isLogged(take, traveller) : take.chronicle.journalled);
  // Nobody was promised a call that had yet to happen.
  if (cut && traveller.joinedNs > ns) return;
  if (needless) {
    if (cell) show('clean', 1);
    return;
  }
  show(
    glyphOf(take, traveller, now < leaves || log?.role !== 'commit'),
    1 - arrive(now, at(goneNs), SECONDS.sink),
  );
  if (!cell || log || traveller.file === undefined) return;
  const owner = take.chronicle.script.inodes[cell.inode]?.path ?? '';
  sheet.target(around(pose, pose.size), `Page ${cell.block} of ${owner}`, {
    inspected: { kind: 'page', file: traveller.file, block: cell.block, owner, atNs: traveller.joinedNs },
  });
}

/** Recovery copies each block of a whole transaction from the journal to its home. */
function drawReplay({ sheet, floor, cut, chronicle }: Take, seats: Seats): void {
  if (!cut || cut.replayed === 0 || cut.replayed === 1) return;
  const replayed = cut.account.transactions
    .filter(({ fate }) => fate === 'replayed')
    .map((one) => one.transaction);
  const shown = replayed.slice(-floor.lines.length);
  for (const traveller of chronicle.travellers) {
    const turn = shown.indexOf(traveller.log?.transaction ?? -1);
    if (turn < 0 || traveller.log?.role !== 'copy' || !cut.survives(traveller)) continue;
    const elapsed = cut.replayed * shown.length - turn;
    const to = poseIn(floor, 'home', traveller);
    const pose = travel(elapsed, poseInLog(floor, seats, traveller), [
      {
        to: { ...to, size: Math.max(to.size, slotOf(traveller) === 'counts' ? 0 : floor.size) },
        at: 0.85,
        takes: 0.85,
      },
      { to: { ...to, size: 0 }, at: 1, takes: 0.15 },
    ]);
    if (elapsed > 0 && elapsed < 1)
      sheet.square(pose, { glyph: 'writing', label: labelOf(sheet, traveller, pose.size) });
  }
}

export function drawTraffic(take: Take, seats: Seats): void {
  const { chronicle, ns } = take;
  // Those that move pass in front of those that rest.
  const moves = ({ submittedNs, landsNs }: Traveller): number => Number(submittedNs <= ns && ns < landsNs);
  for (const traveller of chronicle.travellers.toSorted((a, b) => moves(a) - moves(b)))
    drawTraveller(take, seats, traveller);
  drawReplay(take, seats);
}
