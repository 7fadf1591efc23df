/** The timetable of a small ext4: each version of each block, from the moment that it changes to where it lands. */
import type { Block, Crashes } from '../../../analysis/crash/states';
import type { Member, Row } from '../../../engine/abi';
import type { Cell, Cells } from './cells';
import { indexAt, type Still } from './stills';

export interface Traveller {
  readonly key: string;
  readonly kind: Member<'buffer_kind'>;
  /** Where it belongs on the disk, or -1. */
  home: number;
  readonly cell?: Cell;
  /** The page cache's name for a cell's file. */
  readonly file?: number;
  readonly log?: { readonly transaction: number; readonly role: Member<'log_role'> };
  /** It turns dirty, or joins its transaction. Infinity is for what does not happen in this run. */
  readonly joinedNs: number;
  /** It is deleted or replaced before it is ever written. */
  goneNs: number;
  submittedNs: number;
  /** The drive says that it is done, and the engine's drive has stored it. */
  doneNs: number;
  storedNs: number;
  /** It is seen to land. Where a flush follows at once, that is when the flush ends, since only then is it certain. */
  landsNs: number;
  /** Its request's place in `Crashes.requests`, its place in that, and why it was sent. */
  sent?: {
    readonly request: number;
    readonly nth: number;
    readonly fua: boolean;
    readonly rule?: Member<'rule'>;
  };
}

export interface Flush {
  readonly fromNs: number;
  readonly toNs: number;
}

/** A flush that begins this soon after a write belongs to it. */
const FLUSH_WITHIN_NS = 30e6;

const NEVER = {
  goneNs: Infinity,
  submittedNs: Infinity,
  doneNs: Infinity,
  storedNs: Infinity,
  landsNs: Infinity,
};

export const nsOf = (seconds: number): number => Math.round(seconds * 1e9);

const logName = (transaction: number, role: Member<'log_role'>, home: number): string =>
  `log ${transaction} ${role === 'copy' ? home : role}`;

type Held = Row<'view_fs_block'>;

const roleOf = ({ logged, role }: Held): Member<'log_role'> => (logged < 0 ? 'copy' : role);

/** A block's name at any station, which is the same as in a request. */
function nameOfRow(row: Held): string {
  if (row.transaction >= 0) return logName(row.transaction, roleOf(row), row.home);
  return row.kind === 'data' && row.number >= 0 ? `data ${row.number} ${row.block}` : `home ${row.home}`;
}

function nameOfBlock({ log, data, place }: Block): string {
  if (log) return logName(log.transaction, log.role, log.home);
  return data ? `data ${data.inode} ${data.block}` : `home ${place}`;
}

const isTravelling = ({ at }: Held): boolean => at === 'queue' || at === 'drive';
const isWaiting = ({ at, dirty }: Held): boolean =>
  at === 'running' || at === 'committing' || (at === 'memory' && dirty > 0);

/** The first of the stills just before a moment that all pass a test. Undefined if the last of them fails it. */
function sinceBefore(
  stills: readonly Still[],
  ns: number,
  test: (still: Still) => boolean,
): Still | undefined {
  let since: Still | undefined;
  for (let at = indexAt(stills, ns - 1), still = stills[at]; still && test(still); still = stills[--at])
    since = still;
  return since;
}

export function flushesOf(stills: readonly Still[], { requests }: Crashes): Flush[] {
  return requests.flatMap(({ blocks, done_s }, index) => {
    if (blocks.length > 0) return [];
    const toNs = nsOf(done_s);
    const began = sinceBefore(stills, toNs, ({ flushing }) => flushing)?.ns ?? toNs;
    return [{ fromNs: Math.max(began, nsOf(requests[index - 1]?.done_s ?? 0)), toNs }];
  });
}

/** Those that wait in memory or in a transaction, by name. Each is gone when it no longer does. */
function waitingIn(stills: readonly Still[], cellsAt: (ns: number) => Cells): Map<string, Traveller[]> {
  const named = new Map<string, Traveller[]>();
  let open = new Map<string, Traveller>();
  for (const { ns, blocks } of stills) {
    const present = new Map<string, Traveller>();
    for (const row of blocks.filter(isWaiting)) {
      const name = nameOfRow(row);
      const cell = row.kind === 'data' ? cellsAt(ns).get(row.number)?.[row.block] : undefined;
      const log = row.at === 'memory' ? undefined : { transaction: row.transaction, role: roleOf(row) };
      const earlier = named.get(name) ?? [];
      const known = open.get(name);
      const same = known && (!cell || (cell.letter === known.cell?.letter && cell.lane === known.cell.lane));
      const { kind, home, file } = row;
      const key = `${name}/${earlier.length}`;
      const traveller = same ? known : { key, kind, home, cell, file, log, joinedNs: ns, ...NEVER };
      if (!same) named.set(name, [...earlier, traveller]);
      present.set(name, traveller);
    }
    for (const [name, traveller] of open) if (present.get(name) !== traveller) traveller.goneNs = ns;
    open = present;
  }
  return named;
}

/** `cellsAt` counts the calls that have begun. */
export function travellersOf(
  stills: readonly Still[],
  crashes: Crashes,
  flushes: readonly Flush[],
  cellsAt: (ns: number) => Cells,
): Traveller[] {
  const waiting = waitingIn(stills, cellsAt);
  const all = [...waiting.values()].flat();
  const previous = new Map<string, Traveller>();
  crashes.requests.forEach(({ blocks, done_s, fua }, request) => {
    const doneNs = nsOf(done_s);
    const flush = flushes.find(({ toNs }) => toNs > doneNs);
    const flushed = !fua && flush && flush.fromNs - doneNs < FLUSH_WITHIN_NS ? flush.toNs : 0;
    blocks.forEach((block, nth) => {
      const name = nameOfBlock(block);
      const rowIn = ({ blocks: rows }: Still, test: (row: Held) => boolean): Held | undefined =>
        rows.find(
          (row) => test(row) && nameOfRow(row) === name && (block.log ?? row.version === block.version),
        );
      const since = sinceBefore(stills, doneNs, (still) => rowIn(still, isTravelling) !== undefined);
      const sentNs = Math.max(since?.ns ?? doneNs, previous.get(name)?.submittedNs ?? 0);
      // The commit block and the flush before it are one request to the kernel.
      const ahead = fua ? flushes.find(({ toNs }) => Math.abs(toNs - sentNs) < 1e5) : undefined;
      const submittedNs = Math.min(sentNs, ahead?.fromNs ?? Infinity);
      const stored = stills.find(
        (still) => still.ns >= doneNs && rowIn(still, ({ at }) => at === 'home' || at === 'log'),
      );
      const storedNs = stored?.ns ?? doneNs;
      const id = since && rowIn(since, isTravelling)?.request;
      const found = waiting
        .get(name)
        ?.findLast((one) => one.joinedNs <= submittedNs && one.goneNs >= submittedNs);
      const cell = block.data && cellsAt(submittedNs).get(block.data.inode)?.[block.data.block];
      const { kind, log, place } = block;
      const traveller: Traveller =
        found && !found.sent
          ? found
          : { key: `${name}/sent ${request}`, kind, home: -1, cell, log, joinedNs: submittedNs, ...NEVER };
      if (traveller !== found) all.push(traveller);
      previous.set(name, traveller);
      Object.assign(traveller, {
        home: log?.home ?? place,
        goneNs: Infinity,
        submittedNs,
        doneNs,
        storedNs,
        landsNs: Math.max(storedNs, flushed),
        sent: { request, nth, fua, rule: since?.rules.find(([other]) => other === id)?.[1] },
      });
    });
  });
  return all;
}
