/** Phillips’s early flush: kupdate polls the disk, guesses its speed, and keeps it busy. */
import type { Row } from '../../engine/abi';
import { formatBytes, formatRate } from '../../scenario/format';
import type { Scene, TaskScene } from '../scene';
import { say, term, type Sentence } from '../words/sentence';
import { staying, toWrites, type Part } from './part';

export const POLL_NS = 1e8;
export const SECTOR_BYTES = 512;

export function estimatorOf({
  view,
  devices,
}: Scene): [Row<'view_estimator'> | undefined, Row<'view_poll'>[]] {
  const index = view.view_estimator.findIndex(
    ({ device, op }) => (device < 0 || device === devices[0]?.row.device) && op !== 0,
  );
  return [view.view_estimator[index], view.view_poll.filter(({ estimator }) => estimator === index)];
}

/** What the latest poll came to, if polls can be told apart and no task is at work. */
function polling(scene: Scene, task: TaskScene | undefined): Sentence | undefined {
  const [, polls] = estimatorOf(scene);
  const [before, last] = [polls.at(-2), polls.at(-1)];
  const resting = !task || task.state === 'finished' || task.state === 'sleeping';
  if (
    !last ||
    !resting ||
    scene.spanNs > POLL_NS ||
    scene.level === 0 ||
    scene.nowNs - last.at_ns > 2 * POLL_NS
  )
    return undefined;
  if (last.flushed > 0 && last.verdict === 'idle')
    return say`The disk looked idle at the last poll, so the kernel ${term('queued', 'writing')} what it guesses the disk can take.`;
  if (last.verdict !== 'busy' || !before?.flushed) return undefined;
  return say`At the last poll the kernel took its own writes for a busy disk, and ${term('added none', 'dirty')}.`;
}

export const linux_2_4_5 = {
  causes: {
    early_flush: {
      glyph: 'writing',
      brief: 'flushes early',
      settings: ['early_flush'],
      tell: ({ device, limit }) => ({
        because: say`${device} seemed idle`,
        note: `kupdate keeps ${formatBytes(limit * SECTOR_BYTES)} queued, by its estimate`,
      }),
      onward: toWrites,
    },
  },
  news: (scene, task) => {
    const caption = polling(scene, task);
    return caption && { caption };
  },
  lingering: (scene) => {
    const [estimator, polls] = estimatorOf(scene);
    if (!estimator) return undefined;
    if (estimator.estimate === 0)
      return staying(
        say`the kernel’s guess at the disk’s speed is zero`,
        'so it queues nothing early',
        'estimator',
      );
    return polls.slice(-3).some(({ verdict }) => verdict === 'busy')
      ? staying(say`the kernel thinks that the disk is busy`, 'it saw transfers when it polled', 'estimator')
      : staying(
          say`the kernel looks at the disk only now and then`,
          'kupdate polls ten times a second',
          'early_flush',
        );
  },
  daemonNote: (scene, { thread, state }) => {
    const [estimator] = estimatorOf(scene);
    return thread.role === 'kupdate' && state === 'sleeping' && estimator
      ? `guesses ${formatRate((estimator.estimate * SECTOR_BYTES * 1e9) / POLL_NS)}`
      : undefined;
  },
} satisfies Part;
