/** FreeBSD of 2012: marks on the count of dirty buffers, and the daemon that scans their queue. */
import { formatCount } from '../../scenario/format';
import type { BufferScene, Scene } from '../scene';
import { actorName } from '../words/names';
import { UNSAVED } from '../words/phrases';
import { named, say, term, type Sentence } from '../words/sentence';
import { nowhere, toHolder, toWrites, type Part } from './part';

const SKIP = term('skip', 'waiting-lock');

/** The task whose lock keeps the daemon away from a file's buffers. */
function lockingOut({ run }: Scene, { queue, daemon }: BufferScene): string | undefined {
  const locked = queue.find(
    ({ vnode_owner, kind }) => kind === 'data' && vnode_owner >= 0 && vnode_owner !== daemon?.thread.thread,
  );
  return locked && actorName(run, locked.vnode_owner);
}

function scanning(scene: Scene, buffers: BufferScene): Sentence | undefined {
  if (
    buffers.daemon?.state !== 'running' ||
    buffers.row.dirty === 0 ||
    (buffers.row.cursor < 0 && !buffers.daemon.averaged)
  )
    return undefined;
  const holder = lockingOut(scene, buffers);
  return holder === undefined
    ? say`The kernel scans the ${UNSAVED} buffers, and ${term('sends', 'writing')} the oldest out.`
    : say`The scan must ${SKIP} every buffer of ${named(holder)}’s file, because ${named(holder)} holds the lock.`;
}

export const freebsd_2012 = {
  causes: {
    over_high: {
      glyph: 'dirty',
      brief: 'waits for buffers',
      mark: 'high',
      settings: ['vfs.hidirtybuffers'],
      tell: ({ value, limit }) => ({
        because: say`too many buffers are ${UNSAVED}`,
        note: `${formatCount(value)}, and the high mark is ${formatCount(limit)}`,
      }),
      onward: ({ buffers }) => ({ thread: buffers?.daemon?.thread.thread, op: 'write' }),
    },
    still_over_low: {
      glyph: 'waiting-lock',
      brief: 'has given up for now',
      settings: ['vfs.lodirtybuffers'],
      tell: () => ({
        because: say`the last scan had to ${SKIP} every buffer`,
        note: 'they are locked, so it tries again in 100 ms',
      }),
      onward: nowhere,
    },
    over_file_thresh: {
      glyph: 'dirty',
      brief: 'sends its own buffers',
      mark: 'file_thresh',
      settings: ['vfs.dirtybufthresh'],
      tell: ({ limit }) => ({
        because: say`its file has too many ${UNSAVED} buffers`,
        note: `one file may have ${formatCount(limit)}`,
      }),
      onward: toWrites,
    },
    over_low: {
      glyph: 'dirty',
      brief: 'lowers the pile',
      mark: 'low',
      settings: ['vfs.lodirtybuffers'],
      tell: ({ limit }) => ({
        because: say`many buffers are ${UNSAVED}`,
        note: `bufdaemon writes what it can, down to ${formatCount(limit)}`,
      }),
      onward: toWrites,
    },
  },
  locks: {
    bdlock: {
      name: 'bdlock',
      glyph: 'waiting-lock',
      brief: 'waits for bdlock',
      settings: ['machine.bdlock_remedy', 'machine.full_preemption'],
      tell: ({ other }) => ({ because: say`${other} holds the lock for waking bufdaemon` }),
      onward: toHolder,
    },
  },
  news: (scene) => {
    const caption = scene.buffers && scanning(scene, scene.buffers);
    return caption && { caption };
  },
  daemonNote: ({ buffers }, { thread, state, spell }) => {
    if (buffers?.daemon?.thread.thread !== thread.thread) return undefined;
    const { skipped, flushed } = buffers.row;
    const passed = (state === 'running' && !spell.repeated) || spell.rule === 'still_over_low';
    return passed && skipped + flushed > 0
      ? `${formatCount(skipped)} skipped, ${formatCount(flushed)} taken`
      : undefined;
  },
} satisfies Part;
