/** The words under a thread or a device on the stage. */
import { formatNs, formatRate } from '../../scenario/format';
import type { Actor, Spell, ThreadState } from '../actor';
import { askParts, wordsFor } from '../parts';
import type { DeviceScene, Scene } from '../scene';
import { extentOf } from './chain';
import { DAEMONS, actorName } from './names';
import { speedOf } from './phrases';

const FOR_MEMORY: readonly Spell['rule'][] = ['group_full', 'direct_reclaim'];

/** `brief` stands alone, and `doing` follows a task's name. */
const STATES: Record<ThreadState, { brief: string; doing: (spell: Spell) => string }> = {
  unborn: { brief: 'not started', doing: () => 'has not started' },
  running: { brief: 'runs', doing: () => 'runs' },
  runnable: { brief: 'needs a CPU', doing: () => 'needs a CPU' },
  spinning: { brief: 'spins', doing: () => 'spins on a lock' },
  paused: { brief: 'paused', doing: ({ repeated }) => (repeated ? 'keeps being paused' : 'is paused') },
  waiting_io: {
    brief: 'waits',
    doing: (spell) =>
      FOR_MEMORY.includes(spell.rule)
        ? wordsFor(spell).brief
        : spell.call === 'none'
          ? 'waits'
          : `waits in ${spell.call}()`,
  },
  waiting_lock: { brief: 'waits', doing: (spell) => wordsFor(spell).brief },
  sleeping: { brief: 'sleeps', doing: (spell) => wordsFor(spell).brief },
  finished: { brief: 'finished', doing: () => 'has finished' },
};

/** A group's flusher goes by the group's name, if there is room for that. */
const TITLE_MAX = 20;

function daemonNote(scene: Scene, actor: Actor, work: string): string {
  const { state, spell } = actor;
  const untilNs = spell.live?.until_ns ?? -1;
  return (
    askParts((part) => part.daemonNote?.(scene, actor)) ??
    (state === 'running'
      ? work
      : state === 'sleeping' && untilNs >= 0
        ? `wakes in ${formatNs(untilNs - scene.nowNs)}`
        : wordsFor(spell).brief)
  );
}

export function threadLabel(scene: Scene, actor: Actor): { title: string; brief: string; note: string } {
  const { thread, spell } = actor;
  const task = scene.tasks.find(({ totals }) => totals.task === thread.task);
  const streaming = task?.thread === thread && task.streaming;
  const state = streaming ? 'running' : actor.state;
  const { brief, doing } = STATES[state];
  const name = actorName(scene.run, thread.thread);
  if (thread.role !== 'task') {
    const { work } = DAEMONS[thread.role];
    const title = thread.group > 0 && name.length <= TITLE_MAX ? name : DAEMONS[thread.role].title;
    return scene.cut
      ? { title, brief: 'gone', note: 'no power' }
      : { title, brief, note: daemonNote(scene, actor, work) };
  }
  if (scene.cut && state !== 'finished') return { title: `${name} is gone`, brief: 'gone', note: 'no power' };
  const title = `${name} ${doing(spell)}`;
  if (state === 'finished')
    return { title, brief, note: task && task.totals.killed_ns >= 0 ? 'after Ctrl-C' : '' };
  const steady = state === 'running' || (state === 'sleeping' && !spell.live);
  if (!steady) return { title, brief, note: extentOf(scene, spell) };
  const speed = task?.totals.copies === 1 ? task.bytesPerSecond : thread.recent_bytes_s;
  return { title, brief, note: speed > 0 ? `at ${formatRate(speed)}` : '' };
}

function deviceNote(device: DeviceScene): string {
  const { writing, reading, row } = device;
  if (writing) return `takes ${formatRate(speedOf(device))}`;
  return reading ? `reads up to ${formatRate(row.rate_bytes_s)}` : 'idle';
}

export function deviceLabel(scene: Scene, device: DeviceScene): { title: string; note: string } {
  const note = askParts((part) => part.deviceNote?.(scene, device)) ?? deviceNote(device);
  return { title: device.name, note: scene.cut ? 'no power' : note };
}
