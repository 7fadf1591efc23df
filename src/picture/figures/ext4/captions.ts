/** One plain sentence for each moment of a small ext4. */
import type { Member } from '../../../engine/abi';
import { formatSeconds, plural } from '../../../scenario/format';
import { capital, named, say, term, type Sentence } from '../../words/sentence';
import { nameOfCells } from './cells';
import { isPage, type Call } from './chronicle';
import { contentsIn, copyOf, type Aftermath, type Glance } from './glance';
import type { Traveller } from './travellers';

const DIRTY = term('dirty', 'dirty');
const DURABLE = term('durable', 'durable');
const WRITTEN = term('written', 'writing');

/** A call is what is talked of for this long after it has returned. */
const RECENT_NS = 1.5e8;

const dataIn = (travellers: readonly Traveller[]): string =>
  nameOfCells(travellers.flatMap(({ cell }) => cell ?? []));

const WHY_WRITTEN: Partial<Record<Member<'rule'>, (data: string) => Sentence>> = {
  fsync: (data) => say`fsync() makes the program ${term('wait', 'waiting-io')} while ${data} is ${WRITTEN}.`,
  sync: (data) => say`sync() makes the program ${term('wait', 'waiting-io')} while ${data} is ${WRITTEN}.`,
  expired: (data) => capital(say`${data} has grown old, so at last it is ${WRITTEN} by the flusher.`),
  auto_da_alloc: (data) =>
    say`ext4 sees a file being replaced, so ${data} is ${WRITTEN} now. Nobody waits for it.`,
  ordered_data: (data) => say`Before the commit may point at its blocks, ${data} must be ${WRITTEN}.`,
};

function afterCut({ account, replayed, read, faulty }: Aftermath, { chronicle }: Glance): Sentence {
  if (replayed === 0) return say`The power is off. All that was above the line is ${term('lost', 'lost')}.`;
  const whole = account.transactions.filter(({ fate }) => fate === 'replayed').length;
  if (read === 0) {
    if (!chronicle.journalled) return say`There is no journal, so fsck walks the disk and mends what it can.`;
    return whole > 0
      ? say`ext4 finds ${plural(whole, 'whole transaction')} in the journal, and ${term('replays', 'writing')} ${whole > 1 ? 'them' : 'it'}.`
      : say`The journal has no whole transaction, so there is nothing to replay.`;
  }
  const paths = (faulty.length > 0 ? faulty : Object.keys(account.files)).slice(0, 2);
  const glyph = faulty.length > 0 ? 'lost' : 'durable';
  const found = paths.flatMap((path, index) => [
    index > 0 ? ' and ' : '',
    ...say`${named(path)} ${term(contentsIn(account.files[path]), glyph)}`,
  ]);
  return paths.length > 0 ? say`After the reboot, ${found}.` : say`After the reboot there are no files.`;
}

function onTheWay({ flying, flush, ns, chronicle }: Glance): Sentence | undefined {
  const commit = flying.find(({ log }) => log?.role === 'commit');
  const pages = flying.filter((one) => isPage(one) && (one.doneNs > ns || flying.every(isPage)));
  if (flush && commit)
    return say`A flush empties the drive’s cache. The commit block ${term('waits', 'waiting-io')} until all before it is ${DURABLE}.`;
  if (flush) return say`A flush empties the drive’s cache, so that what it has accepted is ${DURABLE}.`;
  if (commit)
    return commit.sent?.fua
      ? say`The commit block is ${WRITTEN} alone. Once it lands, the whole transaction counts.`
      : say`With no barrier, the commit block is ${WRITTEN} without a flush. The drive may store it first.`;
  const [page] = pages;
  if (page)
    return (
      (page.sent?.rule && WHY_WRITTEN[page.sent.rule]?.(dataIn(pages))) ??
      capital(say`${dataIn(pages)} is being ${WRITTEN}.`)
    );
  if (flying.some(({ log }) => log))
    return say`The transaction commits: copies of its blocks are ${WRITTEN} to the journal.`;
  if (flying.length === 0) return undefined;
  if (flying.every(({ kind }) => kind === 'journal'))
    return say`Before its first commit, the journal is marked as in use.`;
  return chronicle.journalled
    ? say`The metadata is ${WRITTEN} to its home. The journal had already made it safe.`
    : say`The metadata is ${WRITTEN} to its home block by block, in no safe order.`;
}

function ofCall({ step, verb, toNs }: Call, { dirty, ns, still, chronicle }: Glance): Sentence | undefined {
  const own = dirty.filter(({ cell }) => cell?.inode === step.inode);
  const call = `${verb}()`;
  const place = chronicle.journalled ? 'the running transaction' : 'memory';
  if (step.call === 'none' || step.call === 'read') return undefined;
  if (step.call === 'write') {
    if (ns < toNs) return say`The program calls write(), which only copies its data into memory.`;
    return own.length > 0
      ? say`write() has returned, but ${dataIn(own)} is only ${DIRTY} pages in memory.`
      : say`write() has returned, but its data is only in ${place}.`;
  }
  if (step.call === 'close')
    return own.length > 0
      ? say`close() saves nothing: ${dataIn(own)} is still ${DIRTY}.`
      : say`close() returns at once, and promises nothing.`;
  if (step.call.endsWith('sync'))
    return ns < toNs
      ? say`${call} makes the program ${term('wait', 'waiting-io')} for the disk.`
      : say`${call} has returned: what it covers is ${DURABLE}.`;
  if (still.journal.running < 0 && chronicle.journalled) return undefined;
  return say`${call} has returned, but its change is only ${term('unsaved', 'dirty')} metadata in ${place}.`;
}

function atRest(glance: Glance): Sentence {
  const { still, ns, chronicle } = glance;
  const dirty = glance.dirty.filter((page) => !copyOf(glance, page));
  const { running } = still.journal;
  const [page] = dirty;
  const data = dataIn(dirty);
  if (running >= 0 && page)
    return say`The transaction waits for its timer. It will not take ${data}, which stays ${DIRTY}.`;
  if (running >= 0)
    return say`The change is still ${term('unsaved', 'dirty')}: its transaction waits for the timer.`;
  if (page) {
    const age = formatSeconds(Math.round((ns - page.joinedNs) / 1e9));
    return chronicle.journalled
      ? say`The metadata is ${DURABLE}, but after ${age} ${data} is still ${DIRTY}: it waits for the flusher.`
      : say`After ${age} ${data} is still ${DIRTY}: it waits for the flusher.`;
  }
  if (!still.blocks.some(({ at, dirty: changed }) => at === 'memory' && changed > 0))
    return say`Everything is ${DURABLE}, and at home.`;
  return chronicle.journalled
    ? say`Everything is ${DURABLE}. What is still dirty is safe in the journal, and goes home later.`
    : say`Some metadata is still ${DIRTY}, and waits for the flusher.`;
}

export function captionAt(glance: Glance): Sentence {
  const { cut, call, ns } = glance;
  if (cut) return afterCut(cut, glance);
  const recent = call && ns < call.toNs + RECENT_NS ? ofCall(call, glance) : undefined;
  return onTheWay(glance) ?? recent ?? atRest(glance);
}
