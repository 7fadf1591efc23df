/** One sentence on what is happening and why, made from the causes that the engine recorded. */
import { formatBytes, formatCount, formatNs } from '../../scenario/format';
import { bufferCaption, flashCaption } from './buffer-caption';
import { lruCaption } from './lru-caption';
import { UNSAVED, bytes, lockHolder, rate, speedOf, time, whyFlushing, whyPaused } from './phrases';
import {
  deviceNumbered,
  hasStrictDevice,
  isRevealed,
  isSyncing,
  nameOfCopy,
  type DeviceScene,
  type Scene,
  type TaskScene,
} from '../scene';
import { named, say, term, type Sentence } from './sentence';
import { storageCaption } from './storage-caption';
import { feedCaption, signalCaption, stallCaption } from './stall-caption';

const WRITES = term('writes', 'writing');
const WAITS = term('waits', 'waiting-io');
const DIRTY = term('dirty', 'dirty');

function ending({ view, nowNs, cut, level, buffers }: Scene): Sentence {
  const { lost_bytes, at_risk_bytes, status } = view.machine;
  const written = view.view_device.reduce((total, device) => total + device.written_bytes, 0);
  if (cut && lost_bytes === 0 && at_risk_bytes > 0)
    return say`The power is cut at ${time(nowNs)}, and nothing that was promised is lost: what was still on its way belongs to a write() that never returned.`;
  if (cut && lost_bytes === 0)
    return say`The power is cut at ${time(nowNs)}, and nothing is lost: all that write() had accepted is ${term('durable', 'durable')}.`;
  if (cut)
    return say`The power is cut at ${time(nowNs)}: ${bytes(lost_bytes)} that write() had accepted is ${term('lost', 'lost')}, because it was only in ${view.view_drive_cache.length === 0 || lost_bytes <= level ? 'memory' : level > 0 ? 'memory or the drive’s cache' : 'the drive’s cache'}.`;
  if (level === 0 && at_risk_bytes > 0) {
    return say`The run is over after ${time(nowNs)}: all has been written, but ${bytes(at_risk_bytes)} is only in a device’s memory and still ${term('at risk', 'dirty')}.`;
  }
  // A buffer cache also holds metadata, which no task wrote.
  const unsaved = (buffers && lost_bytes) || at_risk_bytes;
  const left = unsaved > 0 ? say`${bytes(unsaved)} is still ${UNSAVED}` : say`nothing is left ${UNSAVED}`;
  return say`The run ${status === 'ended' ? 'is over' : 'was stopped'} after ${time(nowNs)}: ${bytes(written)} has been ${term('written', 'durable')}, and ${left}.`;
}

function throttling(scene: Scene, { thread, totals }: TaskScene, who: string, device: DeviceScene): Sentence {
  const paused = term('paused', 'paused');
  const pause = time(thread.pause_ns);
  const because = say`because ${whyPaused(scene, thread, device.name)}, and ${named(device.name)} ${WRITES} only ${rate(speedOf(device))}.`;
  if (thread.pause_ns === 0)
    return say`${named(who)} is ${paused} for no ticks at all, which still sends it to sleep until the next, ${because}`;
  if (totals.paused > 1)
    return say`${formatCount(totals.paused)} of ${formatCount(totals.copies)} writers are ${paused}, ${named(who)} for ${pause}, ${because}`;
  if (device.commit?.bytes)
    return say`${named(who)} is ${paused} for only ${pause}, although ${named(device.name)} frees pages ${bytes(device.commit.bytes)} at once.`;
  if (thread.state === 'paused' && scene.speed === 0)
    return say`${named(who)} is ${paused} for ${pause} ${because}`;
  return say`${named(who)} is ${paused} again and again, ${pause} at a time, ${because}`;
}

function writingFreely(scene: Scene, task: TaskScene, device: DeviceScene): Sentence {
  const { background = 0, freerun = 0, limit = 0, setpoint = limit } = scene.marks;
  const speed = task.bytesPerSecond;
  const makes = say`${named(task.name)} makes ${DIRTY} pages${speed > 0 ? say` at ${rate(speed)}` : ''}`;
  const level = bytes(scene.level);
  if (task.thread.allowed_bytes_s >= 0 && scene.level > freerun) {
    return say`${makes}; ${level} is past the free-run mark, so the kernel now allows it ${rate(task.thread.allowed_bytes_s)}.`;
  }
  if (device.writing && (!isRevealed(scene, 'freerun') || hasStrictDevice(scene)))
    return say`${makes} while ${named(device.name)} ${WRITES} ${rate(speedOf(device))}; ${level} is unsaved.`;
  if (!isRevealed(scene, 'background'))
    return say`${makes} and write() returns at once: ${level} is only in memory.`;
  if (device.writing) {
    return say`${makes} while ${named(device.name)} ${WRITES} ${rate(speedOf(device))}; ${level} is unsaved, and ${scene.view.view_curve.length > 0 || scene.level <= freerun ? `nobody is slowed below ${formatBytes(freerun)}` : `nothing slows it until it is stopped, at ${formatBytes(setpoint)} at the latest`}.`;
  }
  const mark =
    scene.level <= background
      ? `below the background threshold of ${formatBytes(background)}`
      : 'and the flusher is about to start';
  return say`${makes} and write() returns at once: ${level} is only in memory, ${mark}.`;
}

function waitingForDevice(scene: Scene, { thread }: TaskScene, who: string, device: DeviceScene): Sentence {
  if (thread.call === 'read') {
    const source = deviceNumbered(scene, thread.waits_on_device) ?? device;
    return say`${named(who)} ${WAITS} in read() because its pages are not cached, and ${named(source.name)} reads at most ${rate(source.row.rate_bytes_s)}.`;
  }
  if (thread.call === 'unlink')
    return say`${named(who)} ${WAITS} in unlink(), because part of its file is ${term('being written', 'writing')}.`;
  if (isSyncing(thread)) {
    const waited = formatNs(scene.nowNs - thread.call_since_ns);
    const target = deviceNumbered(scene, thread.waits_on_device) ?? device;
    return say`${named(who)} ${WAITS} in ${thread.call}(), ${waited} so far, because ${bytes(target.row.unsaved_bytes)} is still ${UNSAVED} and ${named(target.name)} ${WRITES} ${rate(speedOf(target))}.`;
  }
  return say`${named(who)} ${WAITS} in every write() because there is no cache: its data goes straight to ${named(device.name)}, which ${WRITES} ${rate(speedOf(device))}.`;
}

/** The expiry, if nothing but their youth will keep the device's files in memory at the flusher's next wake-up. */
function expiryAhead({ run, marks }: Scene, { flusher, row }: DeviceScene): number | undefined {
  const name = 'vm.dirty_expire_centisecs';
  const { sysctls, events } = run.scenario;
  if (!flusher || events.some((event) => event.type === 'set' && event.name === name)) return undefined;
  const { job, files } = flusher;
  const expiryNs = Number(sysctls[name]) * 1e7;
  const share = (job.share_bytes * (marks.background ?? 0)) / (marks.limit ?? Infinity);
  const young = files.every(({ dirtied_ns }) => job.next_wake_ns - dirtied_ns < expiryNs);
  return job.next_wake_ns >= 0 && young && row.unsaved_bytes <= share ? expiryNs : undefined;
}

/** With no task at work, what is left to tell is what becomes of the unsaved data. */
function draining(scene: Scene, lead: Sentence): Sentence {
  const busy = scene.devices.find((device) => device.flusher && device.flusher.job.rule !== 'no_work');
  if (busy?.flusher)
    return say`${lead}, and the flusher ${WRITES} to ${named(busy.name)} because ${whyFlushing(busy.flusher.job)}.`;
  if (scene.level === 0) return say`${lead}, and nothing is ${UNSAVED}.`;
  if (scene.buffers && scene.view.machine.dirty_bytes > 0)
    return say`${lead}, and ${bytes(scene.level)} stays ${UNSAVED} until something pushes it out.`;
  if (scene.view.machine.dirty_bytes === 0)
    return say`${lead}, and the last ${bytes(scene.level)} is ${term('being written', 'writing')}.`;
  const { dirty_bytes, writeback_bytes } = scene.view.machine;
  if (writeback_bytes > 0)
    return say`${lead}; ${bytes(writeback_bytes)} is ${term('being written', 'writing')}, and ${bytes(dirty_bytes)} waits for the flusher’s next round.`;
  const device = scene.devices.find(({ row }) => row.unsaved_bytes > 0);
  const expiryNs = device && expiryAhead(scene, device);
  if (expiryNs !== undefined)
    return say`${lead}; ${bytes(scene.level)} stays ${UNSAVED} because it has not yet been dirty for ${time(expiryNs)}.`;
  const wake = device?.flusher?.job.next_wake_ns ?? -1;
  const flusher =
    wake < 0
      ? say`nothing is due to wake the flusher`
      : say`the flusher sleeps for another ${time(wake - scene.nowNs)}`;
  return say`${lead}; ${bytes(scene.level)} stays ${UNSAVED} because ${flusher}.`;
}

function resting(scene: Scene, task: TaskScene): Sentence {
  const { thread } = task;
  const name = named(task.name);
  if (thread.state === 'unborn') return say`${name} starts in ${time(thread.until_ns - scene.nowNs)}`;
  if (thread.state === 'finished') return say`${name} has finished`;
  return task.bytesPerSecond > 0
    ? say`${name} moves ${rate(task.bytesPerSecond)} and mostly sleeps`
    : say`${name} is asleep`;
}

/** The followed task, unless the user has left the choice to us and another is more worth a word. */
export function subjectOf({ tasks, chosen }: Scene): TaskScene | undefined {
  return (
    tasks.find(({ totals }) => chosen || totals.killed_ns >= 0) ??
    tasks.find(({ state }) => state !== 'unborn' && state !== 'finished') ??
    tasks[0]
  );
}

export function captionOf(scene: Scene): Sentence {
  if (scene.view.machine.status !== 'running') return ending(scene);
  const task = subjectOf(scene);
  const special =
    (task && signalCaption(scene, task)) ??
    flashCaption(scene, task) ??
    (task && storageCaption(scene, task)) ??
    (scene.buffers && bufferCaption(scene, scene.buffers, task));
  if (special) return special;
  if (scene.lru) return lruCaption(scene, scene.lru, task);
  if (!task) return draining(scene, say`No task is running`);
  const { thread, state } = task;
  const who = nameOfCopy(scene.run, thread.task, thread.copy);
  const device = deviceNumbered(scene, thread.device);
  if (task.settings.feed && state !== 'unborn' && state !== 'finished') return feedCaption(scene, task);
  if (state === 'unborn' || state === 'finished' || state === 'sleeping')
    return draining(scene, resting(scene, task));
  const stall = device && stallCaption(scene, task, device);
  if (stall) return stall;
  if (device && (task.throttled || state === 'paused')) return throttling(scene, task, who, device);
  // Writers that take turns at a CPU are, between them, simply writing.
  const takingTurns =
    task.writes &&
    scene.marks.limit !== undefined &&
    task.totals.moved_bytes + scene.level > 0 &&
    scene.nowNs - thread.since_ns < 2e8;
  if (state === 'runnable' && !takingTurns)
    return say`${named(who)} ${WAITS} for a CPU, because other threads are using ${scene.run.scenario.machine.cpus === 1 ? 'the only one' : 'them all'}.`;
  if (!device) return draining(scene, say`${named(who)} is computing`);
  if ((state === 'waiting_lock' || state === 'spinning') && thread.rule === 'lock_held') {
    const { holder, lock } = lockHolder(scene, thread);
    return say`${named(who)} ${term('waits', 'waiting-lock')} for ${lock}, which ${named(holder)} held when it asked; ${bytes(scene.level)} is ${UNSAVED}.`;
  }
  const cached = scene.marks.limit !== undefined;
  const syncing = isSyncing(thread) || (thread.call === 'unlink' && state === 'waiting_io');
  if (task.writes && cached && !syncing) return writingFreely(scene, task, device);
  if (state === 'waiting_io' || task.writes) return waitingForDevice(scene, task, who, device);
  return say`${named(who)} reads ${rate(task.bytesPerSecond)}, and is now copying pages that are ${term('in memory', 'clean')}.`;
}
