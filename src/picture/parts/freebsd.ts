/** FreeBSD's buffer cache: clusters, and buffers that are locked while they are written. */
import type { Row } from '../../engine/abi';
import { formatCount, formatNs, plural } from '../../scenario/format';
import { kernelOf } from '../../scenario/parts';
import { BUFFER_CACHE } from '../figures/buffer-cache';
import { isSyncing, type BufferScene, type Scene, type TaskScene } from '../scene';
import { actorName, blockRange } from '../words/names';
import { WRITTEN } from '../words/phrases';
import type { Reason } from '../words/reason';
import { named, say, term, type Sentence } from '../words/sentence';
import { staying, toHolder, toWrites, type Figures, type Part } from './part';

const CLUSTER = term('cluster', 'cluster');

const CLUSTER_EVENTS: Record<Row<'view_vnode'>['event'], (vnode: Row<'view_vnode'>) => Sentence | undefined> =
  {
    none: () => undefined,
    opened: () => say`, which begins a ${CLUSTER} of neighbours that can be written together`,
    grown: () => say`, which joins its neighbours in the ${CLUSTER}`,
    pushed: ({ closed_rule, closed_first, closed_blocks }) =>
      closed_rule === 'cluster_full'
        ? say`, so the ${CLUSTER} is full and leaves as ${term('one request', 'writing')}`
        : say`, far from the ${CLUSTER}, so the kernel ${term('pushes', 'writing')} ${blockRange(closed_first, closed_blocks)} out`,
    kept: () => say`, which ends the ${CLUSTER}, but that stays in ${term('memory', 'dirty')}`,
    forgotten: () => say`, which makes the kernel forget the ${CLUSTER}, so nothing is written`,
  };

/** What the latest block did to the cluster, if blocks come slowly enough to be followed. */
function clustering({ spanNs }: Scene, { vnode, row }: BufferScene, task: TaskScene): Sentence | undefined {
  if (vnode?.task !== task.thread.task || task.thread.copy > 0 || isSyncing(task.thread)) return undefined;
  // A task that seeks spends nearly all its time waiting, so what its last step did is the news.
  const atWork = task.state === 'running' || (task.state === 'waiting_lock' && vnode.seek_from >= 0);
  const visible = row.block_bytes * 1e9 > spanNs * task.bytesPerSecond && !task.spell.repeated;
  const outcome = atWork && visible && CLUSTER_EVENTS[vnode.event](vnode);
  return outcome
    ? say`${named(task.name)} has filled block ${String(vnode.event_block)}${outcome}.`
    : undefined;
}

/** If the daemon sent this metadata because its scan could take nothing else. */
function skippedFor(
  { buffers, run }: Scene,
  sent: Pick<Row<'view_request'>, 'kind' | 'rule' | 'cause_actor'>,
): Reason | undefined {
  const locked = buffers?.queue.find(({ skip, vnode_owner }) => skip === 'vnode_locked' && vnode_owner >= 0);
  if (!locked || sent.kind === 'data' || sent.cause_actor !== buffers?.daemon?.thread.thread)
    return undefined;
  const holder = actorName(run, locked.vnode_owner);
  return {
    glyph: 'waiting-lock',
    rule: sent.rule,
    text: say`because the scan can send ${term('only metadata')}`,
    note: `it must skip the data, whose lock ${holder} holds`,
    setting: 'vfs.lodirtybuffers',
  };
}

export const freebsd = {
  causes: {
    no_buffers: {
      glyph: 'dirty',
      brief: 'needs a free buffer',
      settings: ['machine.nbuf'],
      tell: ({ value }) => ({
        because: say`no buffer is free`,
        note: `all ${formatCount(value)} are unsaved or being written`,
      }),
      onward: toWrites,
    },
    cluster_full: {
      glyph: 'cluster',
      brief: 'pushes a cluster',
      settings: ['fs.iosize_max'],
      tell: ({ limit }) => ({
        because: say`its ${CLUSTER} was full`,
        note: `at most ${plural(limit, 'block')} go together`,
      }),
      onward: toWrites,
    },
    cluster_left: {
      glyph: 'cluster',
      brief: 'pushes a cluster',
      settings: ['fix'],
      tell: ({ device }) => ({
        because: say`the next block did not continue its ${CLUSTER}`,
        note: 'so the kernel stopped waiting for neighbours',
        gist: say`the block it needs was ${term('pushed out', 'writing')}, and is locked until ${device} has it`,
      }),
      onward: toWrites,
    },
    no_clustering: {
      glyph: 'writing',
      brief: 'sends a block',
      settings: ['fs.mount'],
      tell: () => ({ because: say`the mount sends every full block out alone` }),
      onward: toWrites,
    },
    // The engine has one rule for both, as the kernel has one flag, IO_SYNC.
    sync_mount: {
      glyph: 'writing',
      brief: 'writes through',
      settings: ['fs.mount'],
      tell: ({ run, device }) => {
        const [culprit, setting] =
          run.scenario.fs.mount === 'sync' ? ['the sync mount', 'fs.mount'] : ['O_SYNC', 'TASK.o_sync'];
        const because = say`${culprit} makes every write go all the way to ${device}`;
        return { because, gist: because, settings: [setting] };
      },
      onward: toWrites,
    },
  },
  locks: {
    buffer_lock: {
      name: 'a buffer’s lock',
      glyph: 'waiting-lock',
      brief: 'waits for a buffer',
      settings: [],
      tell: () => ({
        because: say`a block that it needs is being ${WRITTEN}`,
        note: 'a buffer is locked until its write is done',
      }),
      onward: (scene, { live }, device) => {
        const sent = live
          ? scene.view.view_awaited.find(({ id }) => id === live.request)
          : device?.traffic.find(({ op }) => op === 'write');
        const skipping = sent && skippedFor(scene, sent);
        return { thread: live?.next, op: 'write', ...(skipping ? { links: [skipping] } : { sent }) };
      },
    },
    vnode_lock: {
      name: 'the file’s vnode lock',
      glyph: 'waiting-lock',
      brief: 'waits for the file',
      settings: ['TASK.shared_file', 'vfs.lodirtybuffers', 'fs.sync_interval'],
      tell: ({ other }) => ({
        because: say`${other} is using the same file`,
        note: 'and holds its vnode lock',
      }),
      onward: toHolder,
    },
  },
  news: (scene, task) => {
    const caption = scene.buffers && task && clustering(scene, scene.buffers, task);
    return caption && { caption };
  },
  lingering: ({ buffers, run }) =>
    buffers &&
    staying(
      say`nothing has pushed it out yet`,
      `the syncer takes it after ${formatNs(Number(run.scenario.fs.sync_interval) * 1e9)}`,
      'fs.sync_interval',
    ),
} satisfies Part;

export const freebsdFigures: Figures = {
  cacheFigure: (run) => (kernelOf(run.scenario).has('clusters') ? BUFFER_CACHE : undefined),
};
