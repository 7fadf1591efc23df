/** Captions for a buffer cache and for raw flash. Each gives nothing if it has nothing special to say. */
import type { Row } from '../../engine/abi';
import { formatCount, formatNs, plural } from '../../scenario/format';
import { KIND_NAMES, blockRange, requestFor, waitsForBuffer, wantedBuffer, whySent } from './buffer-phrases';
import { rate, threadName } from './phrases';
import {
  deviceNumbered,
  isSyncing,
  nameOfCopy,
  type BufferScene,
  type Scene,
  type TaskScene,
} from '../scene';
import { named, say, term, type Sentence } from './sentence';

const DIRTY = term('dirty', 'dirty');
const CLUSTER = term('open cluster', 'cluster');
const DAEMON = named('bufdaemon');

export function flashCaption(scene: Scene, task: TaskScene | undefined): Sentence | undefined {
  const device = scene.devices.find(({ flash }) => flash && flash.phase !== 'idle');
  if (!device?.flash || (!scene.blurred && scene.buffers && scene.buffers.row.cursor >= 0)) return undefined;
  const { flash, sectors, name } = device;
  const sector = sectors.find((other) => other.sector === flash.sector);
  const held =
    task && task.state !== 'running' && task.state !== 'finished' && task.state !== 'sleeping'
      ? say`, and ${named(task.name)} ${term('waits', 'waiting-io')}`
      : '';
  const what = say`sector ${String(flash.sector)}, because ${sector && sector.kind !== 'data' ? KIND_NAMES[sector.kind] : 'data'} in it changed and the cache needs the slot`;
  return flash.phase === 'erasing'
    ? say`${named(name)} ${term('erases', 'erase')} ${what}; that is erase ${term(formatCount(flash.erases + 1))}${held}.`
    : say`The driver uses the CPU to ${term('program', 'writing')} ${what}${held}.`;
}

function lockedOut(scene: Scene, { queue }: BufferScene): Sentence | undefined {
  const owner = queue.find(({ vnode_owner, kind }) => vnode_owner >= 0 && kind === 'data')?.vnode_owner;
  const holder = owner === undefined ? undefined : threadName(scene, owner);
  return holder === undefined || holder === 'bufdaemon'
    ? undefined
    : say`${named(holder)} holds their file’s ${term('lock', 'waiting-lock')}`;
}

function daemonCaption(scene: Scene, buffers: BufferScene): Sentence | undefined {
  const { row, daemon } = buffers;
  const reason = lockedOut(scene, buffers);
  const count = term(formatCount(row.dirty));
  const persisting = scene.blurred && reason !== undefined && daemon?.thread.rule === 'still_over_low';
  const scanning = persisting || (row.cursor >= 0 && row.dirty > 0);
  if (!scanning) return undefined;
  if (!reason && row.dirty * row.block_bytes <= (scene.marks.low ?? 0)) {
    return say`${DAEMON} has got down to the low mark, and finishes its pass by ${term('writing', 'writing')} what is left.`;
  }
  if (!reason)
    return say`${DAEMON} ${term('writes', 'writing')} the oldest of ${count} ${DIRTY} buffers, to get down to ${formatCount((scene.marks.low ?? 0) / row.block_bytes)}.`;
  return scene.blurred
    ? say`${DAEMON} has scanned the ${DIRTY} buffers ${term(formatCount(row.passes))} times, and can write only metadata while ${reason}.`
    : say`${DAEMON} has skipped ${term(formatCount(row.skipped))} of ${count} ${DIRTY} buffers because ${reason}; it can write only metadata.`;
}

/** What the latest filled block did to the open cluster. */
function clusterCaption(who: Sentence, vnode: Row<'view_vnode'>, waiting: boolean): Sentence {
  const next = waiting
    ? say`; it now ${term('waits', 'waiting-lock')} for block ${String(vnode.wanted_block)}`
    : '';
  const closed = term(blockRange(vnode.closed_first, vnode.closed_blocks));
  const stays = vnode.closed_blocks === 1 ? 'stays' : 'stay';
  const block = `block ${vnode.event_block}`;
  switch (vnode.event) {
    case 'forgotten':
      return say`${who} filled block 0, which forgets the ${CLUSTER}, so ${closed} ${stays} ${DIRTY}.`;
    case 'pushed':
      return vnode.closed_rule === 'cluster_full'
        ? say`${who} filled ${block}, which makes the ${CLUSTER} full, so the kernel ${term('pushes', 'writing')} ${closed}.`
        : say`${who} filled ${block}, which did not follow on from the ${term('cluster', 'cluster')} at ${closed}, so the kernel ${term('pushed', 'writing')} that and opened a new one${next}.`;
    case 'kept':
      return say`${who} filled ${block}, which ends the ${CLUSTER}, but ${closed} ${stays} ${DIRTY} in the cache.`;
    case 'none':
      return say`${who} dirties blocks without any reaching the clustering code, so ${term(plural(vnode.dirty, 'buffer'))} just ${vnode.dirty === 1 ? 'stays' : 'stay'} ${DIRTY}.`;
    default:
      return say`${who} filled ${block}, and the ${CLUSTER} now has ${term(formatCount(vnode.cluster_blocks))} of up to ${plural(vnode.cluster_room, 'block')}.`;
  }
}

function inBrief(scene: Scene, task: TaskScene, who: Sentence, vnode: Row<'view_vnode'>): Sentence {
  const device = deviceNumbered(scene, task.thread.device);
  const last =
    device?.requests.findLast(({ op, kind }) => op === 'write' && kind === 'data')?.rule ??
    (vnode.closed_how === 'pushed' && scene.nowNs - vnode.closed_ns < scene.speed * 3e8
      ? vnode.closed_rule
      : undefined);
  const writes = say`${term(formatCount(device?.row.writes ?? 0))} ${term(device?.row.writes === 1 ? 'write' : 'writes', 'writing')} so far`;
  if (!last && vnode.event === 'grown') return clusterCaption(who, vnode, false);
  if (!last)
    return say`${who} writes ${rate(task.bytesPerSecond)} into the cache, where ${term(plural(vnode.dirty, 'buffer'))} of its file ${vnode.dirty === 1 ? 'stays' : 'stay'} ${DIRTY}: ${writes}.`;
  if (last === 'cluster_left' && vnode.seek_from >= 0)
    return say`${who} keeps seeking, and a seek pushes the ${CLUSTER} to the device: ${writes}.`;
  return say`${who} writes ${rate(task.bytesPerSecond)}, and data is sent out ${whySent(last)}: ${writes}.`;
}

export function bufferCaption(
  scene: Scene,
  buffers: BufferScene,
  task: TaskScene | undefined,
): Sentence | undefined {
  const { vnode } = buffers;
  const byDaemon = daemonCaption(scene, buffers);
  if (byDaemon || !task?.writes || ['unborn', 'finished', 'sleeping'].includes(task.state)) return byDaemon;
  const { thread } = task;
  const who = say`${named(nameOfCopy(scene.run, thread.task, thread.copy))}`;
  const device = deviceNumbered(scene, thread.device);
  const waits = term('waits', 'waiting-io');
  if (isSyncing(thread))
    return say`${who} ${waits} in ${thread.call}(), ${formatNs(scene.nowNs - thread.call_since_ns)} so far, for the last of its buffers to be ${term('written', 'writing')}.`;
  if (vnode?.task !== thread.task || thread.copy > 0)
    return say`${who} writes ${rate(task.bytesPerSecond)}, and ${term(plural(buffers.row.dirty, 'buffer'))} in all ${buffers.row.dirty === 1 ? 'is' : 'are'} ${DIRTY}.`;
  if (task.averaged && task.bytesPerSecond > 0 && vnode.block >= 0) return inBrief(scene, task, who, vnode);
  if (thread.rule === 'over_high')
    return say`${who} ${waits} before its write() because ${term(formatCount(thread.cause_value))} buffers were ${DIRTY}, and the high mark is ${formatCount(thread.cause_limit)}.`;
  if (thread.rule === 'no_buffers')
    return say`${who} ${waits} because every buffer is ${DIRTY} or being written.`;
  if (thread.rule === 'queue_full')
    return say`${who} ${waits} for a slot, because the I/O queue is full with ${plural(thread.cause_value, 'request')}.`;
  if (thread.rule === 'page_read') return say`${who} ${waits} in read() for the next part of its source.`;
  // A seeker spends nearly all its time waiting, so what its last step did is the news.
  if (waitsForBuffer(thread) && (task.settings.type !== 'seek' || vnode.event === 'none')) {
    const request = device && requestFor(device, vnode);
    return say`${who} ${term('waits', 'waiting-lock')} for ${wantedBuffer(vnode)}, which is locked while it is ${term('written', 'writing')}${request ? say`; it was sent ${whySent(request.rule)}` : ''}.`;
  }
  if (vnode.block < 0 || (thread.call === 'read' && task.settings.type === 'copy'))
    return say`${who} is reading the next part of what it will write.`;
  return vnode.event === 'none' && device?.writing
    ? inBrief(scene, task, who, vnode)
    : clusterCaption(who, vnode, waitsForBuffer(thread));
}
