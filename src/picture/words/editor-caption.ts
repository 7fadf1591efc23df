/** The caption for someone who has pressed Save, and knows nothing of kernels. */
import { plural } from '../../scenario/format';
import { PAGE_BYTES } from '../../scenario/settings';
import type { Scene } from '../scene';
import { say, term, type Sentence } from './sentence';

export function editorCaption({ view: { machine, view_task }, cut }: Scene): Sentence {
  const lost = machine.lost_bytes / PAGE_BYTES;
  if (cut && lost > 0)
    return say`The editor said “Saved”, yet ${term(`${plural(lost, 'page')} of your work`, 'lost')} went with the power.`;
  if (view_task[0]?.moved_bytes === 0)
    return cut ? say`Nothing was saved, so nothing is lost.` : say`Press Save, and follow your data.`;
  if (cut) return say`Nothing is lost: it had all ${term('crossed the line', 'durable')}.`;
  if (machine.writeback_bytes > 0)
    return say`At last the flusher comes. Neighbours travel as ${term('one request', 'writing')}, here in slow motion.`;
  if (machine.dirty_bytes > 0)
    return say`The editor says “Saved”, but your data is ${term('only in memory', 'dirty')}.`;
  return say`Only now is your data ${term('safe', 'durable')}, and a ${term('clean copy', 'clean')} stays in memory.`;
}
