/** Captions and reasons for a writer that is stopped and not paced: before Linux 3.2, or in the rejected design. */
import { formatBytes, formatCount, formatNs } from '../../scenario/format';
import { bytes, rate, speedOf, time, whyPaused } from './phrases';
import { nameOfCopy, type DeviceScene, type Scene, type TaskScene } from '../scene';
import { named, say, term, type Sentence, type Term } from './sentence';
import type { Reason } from './chain';

const STALLED = term('stalled', 'paused');
const WAITS = term('waits', 'waiting-io');

const whoIs = ({ run }: Scene, { thread }: TaskScene): Term =>
  named(nameOfCopy(run, thread.task, thread.copy));
const inCall = ({ nowNs }: Scene, { thread }: TaskScene): Term => time(nowNs - thread.call_since_ns);

/** Without a controller, a sleep is one nap of a stall that goes on until the level has fallen. */
export function isNapping({ view }: Scene, { state }: TaskScene): boolean {
  return state === 'paused' && view.view_flusher.length > 0 && view.view_curve.length === 0;
}

const awaitsCompletions = ({ run }: Scene, { state, thread }: TaskScene): boolean =>
  state === 'waiting_io' && thread.call === 'write' && Boolean(run.scenario.wait_for_completions);

function submitting(scene: Scene, task: TaskScene, device: DeviceScene): Sentence {
  const count = device.flusher?.job.foreground ?? 0;
  const who =
    count > 1
      ? say`${formatCount(count)} writers went over their limit, so each`
      : say`${whoIs(scene, task)} is over its limit, so it`;
  const spinning = scene.view.view_thread.filter(({ state }) => state === 'spinning').length;
  const cost =
    spinning > 0 && count > 1
      ? say`they ${term('spin', 'waiting-lock')} for the one list of dirty files`
      : count > 1 && device.settings.type === 'disk'
        ? say`the head jumps between their files, and ${named(device.name)} manages ${rate(speedOf(device))}`
        : say`${count > 1 ? say`${whoIs(scene, task)} has been in this write()` : 'this write() has lasted'} for ${inCall(scene, task)}`;
  return say`${who} must ${term('submit', 'writing')} pages itself; ${cost}.`;
}

export function stallCaption(scene: Scene, task: TaskScene, device: DeviceScene): Sentence | undefined {
  const who = whoIs(scene, task);
  if (task.thread.writes_back || task.totals.writing_back > 1) return submitting(scene, task, device);
  if (isNapping(scene, task))
    return say`${who} is ${STALLED} in write(), ${inCall(scene, task)} so far, and naps until the level falls: ${whyPaused(scene, task.thread, device.name)}.`;
  if (!awaitsCompletions(scene, task)) return undefined;
  return device.commit
    ? say`${who} ${WAITS} for completions, ${inCall(scene, task)} so far, and none will come until ${named(device.name)} ends its ${term('COMMIT', 'writing')}.`
    : say`${who} ${WAITS} until ${named(device.name)} has completed as much as it has just dirtied, ${inCall(scene, task)} so far.`;
}

/** The start of the chain, which the device's part follows. */
export function stallReasons(scene: Scene, task: TaskScene, device: DeviceScene): Reason[] | undefined {
  const { thread, state } = task;
  const note = `${formatNs(scene.nowNs - thread.call_since_ns)} in this write()`;
  const level: Reason = { glyph: 'dirty', text: say`because ${whyPaused(scene, thread, device.name)}` };
  if (thread.writes_back) {
    const obstacle =
      state === 'spinning'
        ? 'spins for the list lock'
        : thread.rule === 'queue_full'
          ? 'waits for a slot'
          : '';
    return [
      { glyph: 'writing', text: say`It must submit pages itself${obstacle && `, and ${obstacle}`}`, note },
      level,
    ];
  }
  if (isNapping(scene, task))
    return [
      { glyph: 'paused', text: say`It naps for ${time(thread.pause_ns)}, then looks again`, note },
      level,
    ];
  if (!awaitsCompletions(scene, task)) return undefined;
  return [
    { glyph: 'waiting-io', text: say`It waits for completions`, note },
    { glyph: 'dirty', text: say`because the level was above the setpoint` },
  ];
}

export function feedCaption(scene: Scene, task: TaskScene): Sentence {
  const { thread, settings } = task;
  const who = whoIs(scene, task);
  const [room, link] = [Number(settings.feed_buffer), Number(settings.feed)];
  if (thread.feed_bytes >= room)
    return say`${who} is ${STALLED} in write(), ${inCall(scene, task)} so far; its buffer of ${formatBytes(room)} is full, and ${bytes(thread.missed_bytes)} has found no room so far.`;
  return say`${who} takes ${rate(thread.recent_bytes_s)} from a link that could bring ${rate(link)}; its buffer holds ${bytes(thread.feed_bytes)} of ${formatBytes(room)}, and ${thread.missed_bytes > 0 ? say`${bytes(thread.missed_bytes)} has found it full so far` : 'has never been full'}.`;
}

/** From a kill signal until a little after the last copy has gone. */
export function signalCaption({ run, nowNs }: Scene, { totals, name }: TaskScene): Sentence | undefined {
  if (totals.killed_ns < 0) return undefined;
  const alive = totals.started - totals.finished;
  if (alive > 0) {
    const who =
      totals.copies > 1
        ? say`${formatCount(alive)} of ${formatCount(totals.copies)} ${named(name)} ${alive > 1 ? 'are' : 'is'}`
        : say`${named(name)} is`;
    return say`Ctrl-C was ${time(nowNs - totals.killed_ns)} ago, but ${who} still in the kernel, in a ${term('wait', 'paused')} that no signal can end.`;
  }
  const ends = run.report.report_thread
    .filter(({ task }) => task === totals.task)
    .map((row) => row.finished_ns);
  const tookNs = Math.max(totals.killed_ns, ...ends) - totals.killed_ns;
  if (nowNs > totals.killed_ns + tookNs + run.endNs / 10) return undefined;
  return say`${named(name)} was gone ${tookNs < 1e6 ? say`${term('at once')} after` : say`${time(tookNs)} after`} Ctrl-C; what it had written is still the kernel’s to save.`;
}
