/** The words under a thread or a device on the stage. */
import { formatNs, formatRate } from '../../scenario/format';
import type { Actor, ThreadState } from '../actor';
import type { DeviceScene, Scene } from '../scene';
import { nameOfThread } from './names';
import { speedOf } from './phrases';

const DOING: Record<ThreadState, [title: string, brief: string]> = {
  unborn: ['has not started', 'not started'],
  running: ['runs', 'runs'],
  runnable: ['needs a CPU', 'needs a CPU'],
  spinning: ['spins on a lock', 'spins'],
  paused: ['is paused', 'paused'],
  waiting_io: ['waits', 'waits'],
  waiting_lock: ['waits for a lock', 'locked out'],
  sleeping: ['sleeps', 'sleeps'],
  finished: ['has exited', 'exited'],
};

export function threadLabel(scene: Scene, actor: Actor): { title: string; brief: string; note: string } {
  const { thread, state, averaged } = actor;
  const [doing, brief] = DOING[state];
  const name = nameOfThread(scene.run, thread.thread);
  const note = !averaged && thread.until_ns >= 0 ? `${formatNs(thread.until_ns - scene.nowNs)} to go` : '';
  return { title: thread.task < 0 ? name : `${name} ${doing}`, brief, note };
}

export function deviceLabel(scene: Scene, device: DeviceScene): { title: string; note: string } {
  return { title: device.name, note: scene.cut ? 'no power' : `takes ${formatRate(speedOf(device))}` };
}
