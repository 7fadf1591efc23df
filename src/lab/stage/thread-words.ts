/** The words under a thread on the stage: what it does, and a number. */
import type { Words } from '../../picture/draw/pen';
import { waitsForBuffer } from '../../picture/words/buffer-phrases';
import {
  deviceNumbered,
  isSyncing,
  sharesOf,
  type Scene,
  type TaskScene,
  type ThreadState,
} from '../../picture/scene';
import { isNapping } from '../../picture/words/stall-caption';
import { formatBytes, formatNs, formatRate } from '../../scenario/format';

export interface ThreadWords {
  /** It follows the thread's name. */
  readonly doing: string;
  /** For a narrow stage. */
  readonly brief: string;
  readonly detail: Words;
  readonly progress: string;
}

function activity(scene: Scene, task: TaskScene): [doing: string, brief: string] {
  const { state, thread, averaged } = task;
  const { call } = thread;
  const phrases: Record<ThreadState, [string, string]> = {
    unborn: ['has not started', 'not started'],
    running: thread.call === 'none' && !averaged ? ['computes', 'computes'] : ['runs', 'runs'],
    runnable: ['waits for a CPU', 'needs a CPU'],
    spinning: ['spins on a lock', 'spins'],
    paused: averaged ? ['keeps being paused', 'paused'] : ['is paused', 'paused'],
    waiting_io: call === 'none' ? ['waits for I/O', 'waits'] : [`waits in ${call}()`, `in ${call}()`],
    waiting_lock: waitsForBuffer(thread)
      ? ['waits for a buffer', 'waits']
      : ['waits for a lock', 'locked out'],
    sleeping: averaged ? ['mostly sleeps', 'sleeps'] : ['sleeps', 'sleeps'],
    finished: ['has finished', 'finished'],
  };
  if (thread.writes_back && state !== 'spinning') return ['submits pages', 'submits'];
  if (thread.rule === 'feed' && !averaged) return ['waits for its link', 'reads'];
  if (isNapping(scene, task)) return ['is stalled', 'stalled'];
  return task.streaming ? ['runs free', 'runs free'] : phrases[state];
}

function detailOf(scene: Scene, task: TaskScene): Words {
  const { state, thread, averaged } = task;
  const short = (words: string): string => (scene.blurred ? '' : words);
  if (state === 'finished') return task.totals.killed_ns >= 0 ? 'killed' : '';
  if (thread.writes_back || isNapping(scene, task))
    return [[formatNs(scene.nowNs - thread.call_since_ns)], ' in this write()'];
  if (averaged && state === 'paused') {
    const share = sharesOf(thread).find(([other]) => other === 'paused')?.[1] ?? 0;
    return [[`${Math.min(Math.round(share * 100), 99)}%`], ` of the time, ${formatNs(thread.pause_ns)} each`];
  }
  if (isSyncing(thread)) {
    if (state === 'waiting_io') return [[formatNs(scene.nowNs - thread.call_since_ns)], ' so far'];
  }
  if (averaged || state === 'running')
    return task.bytesPerSecond > 0 ? [[formatRate(task.bytesPerSecond)], short(' lately')] : '';
  if (state === 'paused')
    return [[formatNs(thread.until_ns - scene.nowNs)], ` left of ${formatNs(thread.pause_ns)} + a tick`];
  if (thread.until_ns >= 0) return [[formatNs(thread.until_ns - scene.nowNs)], ' to go'];
  const device = deviceNumbered(scene, thread.waits_on_device);
  const sinceNs = device ? thread.call_since_ns : thread.since_ns;
  return [[formatNs(scene.nowNs - sinceNs)], device ? ` so far, for ${device.name}` : ' so far'];
}

export function threadWords(scene: Scene, task: TaskScene): ThreadWords {
  const { moved_bytes, total_bytes } = task.totals;
  const [doing, brief] = scene.cut ? ['is gone', 'gone'] : activity(scene, task);
  const verb = task.writes ? 'written' : 'read';
  const amount =
    total_bytes > 0 ? `${formatBytes(moved_bytes)} of ${formatBytes(total_bytes)}` : formatBytes(moved_bytes);
  return {
    doing,
    brief,
    detail: scene.cut ? '' : detailOf(scene, task),
    progress: task.thread.device < 0 ? '' : `${task.totals.copies > 1 ? 'all: ' : ''}${amount} ${verb}`,
  };
}
