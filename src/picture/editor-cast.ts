/** The home page's machine needs few figures and few words, and a worker with only those loads much sooner. */
import { formatNs, plural } from '../scenario/format';
import { PAGE_BYTES } from '../scenario/settings/types';
import { DRIVE } from './figures/drive';
import { EDITOR } from './figures/editor';
import { SHELF } from './figures/shelf';
import type { Cast } from './stage/figure';
import { say, term } from './words/sentence';

const captionOf: Cast['captionOf'] = ({ view: { machine, view_task }, cut }) => {
  const lost = machine.lost_bytes / PAGE_BYTES;
  if (cut && lost > 0)
    return say`The editor said “Saved”, yet ${term(`${plural(lost, 'page')} are lost`, 'lost')}.`;
  if (view_task[0]?.moved_bytes === 0)
    return cut ? say`Nothing was saved, so nothing is lost.` : say`Press Save, and follow your data.`;
  if (cut) return say`Nothing is lost: it had all ${term('crossed the line', 'durable')}.`;
  if (machine.writeback_bytes > 0)
    return say`At last the flusher sends it, as ${term('one request', 'writing')}. This is slow motion.`;
  if (machine.dirty_bytes > 0)
    return say`The editor says “Saved”, but your data is ${term('only in memory', 'dirty')}.`;
  return say`Only now is your data ${term('safe', 'durable')}, and a ${term('clean copy', 'clean')} stays in memory.`;
};

export const EDITOR_CAST: Cast = {
  usualSize: { width: 1000, height: 480 },
  codeless: true,
  writers: EDITOR,
  cacheFigureOf: () => SHELF,
  deviceFigureOf: () => DRIVE,
  captionOf,
  threadLabel({ cut, run, view: { machine } }, { thread }) {
    if (thread.role === 'task') return { title: 'An editor', brief: '', note: '' };
    const expireNs = Number(run.scenario.sysctls['vm.dirty_expire_centisecs']) * 1e7;
    const waiting = machine.dirty_bytes > 0 ? `takes what is ${formatNs(expireNs)} old` : 'has nothing to do';
    return {
      title: 'Flusher',
      brief: '',
      note: cut ? 'no power' : machine.writeback_bytes > 0 ? 'has sent old pages' : waiting,
    };
  },
  deviceLabel: ({ cut, view }, { name }) => ({
    title: name,
    note: cut ? 'no power' : view.machine.writeback_bytes > 0 ? 'writing' : 'idle',
  }),
};
