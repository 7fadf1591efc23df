/** Linux from 3.0 on: a flusher for each device, and the ways in which writers are held back. */
import { formatBytes, formatNs } from '../../scenario/format';
import { deviceNumbered, type DeviceScene, type Scene } from '../scene';
import { groupOfThread } from '../words/names';
import { UNSAVED, WRITE, bytes } from '../words/phrases';
import { say } from '../words/sentence';
import { staying, toHolder, toOwnWrite, toWrites, type CauseWords, type Part } from './part';

export const LIMIT = ['vm.dirty_bytes', 'vm.dirty_ratio'];
export const BACKGROUND = ['vm.dirty_background_bytes', 'vm.dirty_background_ratio'];

/** That of the thread's own group if it is at work, and else whichever is. */
export const toFlusher: CauseWords['onward'] = ({ run }, spell, device) => {
  const group = groupOfThread(run, spell.thread);
  const own = device?.flushers.find(({ job, state }) => job.group === group && state !== 'sleeping');
  return { thread: (own ?? device?.flusher)?.thread.thread, op: 'write' };
};

const listLock = (name: string, note: string): CauseWords & { name: string } => ({
  name,
  glyph: 'waiting-lock',
  brief: 'spins for the list',
  settings: ['machine.list_lock_hold'],
  tell: ({ run, other }) => ({
    because: say`${other} is using the list of unsaved files`,
    ...(run.scenario.machine.bounce_time
      ? { note: 'and must fetch its cache lines from another CPU', settings: ['machine.bounce_time'] }
      : { note }),
  }),
  onward: toHolder,
});

/** The expiry, if nothing but their youth will keep the device's files in memory at the flusher's next wake-up. */
function expiryAhead({ run, marks }: Scene, { flusher, row }: DeviceScene): number | undefined {
  const name = 'vm.dirty_expire_centisecs';
  const { sysctls, events } = run.scenario;
  if (!flusher || events.some((event) => event.type === 'set' && event.name === name)) return undefined;
  const { job, files } = flusher;
  const expiryNs = Number(sysctls[name]) * 1e7;
  const share = (job.share_bytes * (marks.background ?? 0)) / (marks.limit ?? Infinity);
  const young = files.every(({ dirtied_ns }) => job.next_wake_ns - dirtied_ns < expiryNs);
  return young && row.unsaved_bytes <= share ? expiryNs : undefined;
}

export const linux = {
  causes: {
    over_freerun: {
      glyph: 'dirty',
      brief: 'is paused',
      mark: 'freerun',
      settings: LIMIT,
      tell: ({ who, device, value, limit }) => ({
        because: say`${device} cannot ${WRITE} as fast as ${who} can`,
        line: say`${bytes(value)} is ${UNSAVED}`,
        note: `pauses begin at ${formatBytes(limit)}`,
      }),
      onward: toFlusher,
    },
    over_limit: {
      glyph: 'dirty',
      brief: 'is stopped',
      mark: 'limit',
      settings: LIMIT,
      tell: ({ value, limit }) => ({
        because: say`the kernel will hold no more ${UNSAVED} data`,
        line: say`${bytes(value)} is ${UNSAVED}`,
        note: `the hard limit is ${formatBytes(limit)}`,
      }),
      onward: toFlusher,
    },
    over_share: {
      glyph: 'dirty',
      brief: 'is paused',
      settings: ['DEVICE.max_ratio'],
      tell: ({ device, value, limit }) => ({
        because: say`${device} has more than its share of ${UNSAVED} data`,
        line: say`${bytes(value)} is ${UNSAVED} for ${device}`,
        note: `its share allows ${formatBytes(limit)}`,
      }),
      onward: toFlusher,
    },
    inode_sync: {
      glyph: 'waiting-lock',
      brief: 'waits for a file',
      settings: ['TASK.count'],
      tell: () => ({ because: say`another thread is already sending the file out` }),
      onward: toWrites,
    },
    sync_job: {
      glyph: 'dirty',
      brief: 'waits for the flusher',
      settings: LIMIT,
      tell: ({ device }) => ({
        because: say`all ${UNSAVED} data must first reach ${device}`,
        note: 'the flusher is sending it',
      }),
      onward: toFlusher,
    },
    direct_io: {
      glyph: 'waiting-io',
      brief: 'waits for direct I/O',
      settings: ['TASK.o_direct'],
      tell: ({ device }) => ({
        because: say`O_DIRECT makes it wait for ${device} every time`,
        note: 'the cache is bypassed',
      }),
      onward: (_, { call }) => (call === 'read' ? { op: 'read', own: true } : toOwnWrite()),
    },
    over_background: {
      glyph: 'dirty',
      brief: 'lowers the pile',
      mark: 'background',
      settings: BACKGROUND,
      tell: ({ limit }) => ({
        because: say`a lot of ${UNSAVED} data has piled up`,
        note: `writing starts at ${formatBytes(limit)}`,
      }),
      onward: toWrites,
    },
    over_background_share: {
      glyph: 'dirty',
      brief: 'lowers the pile',
      mark: 'background',
      settings: BACKGROUND,
      tell: ({ device, limit }) => ({
        because: say`${device} has more than its share of ${UNSAVED} data`,
        note: `for this device, writing starts at ${formatBytes(limit)}`,
      }),
      onward: toWrites,
    },
    flush_all: {
      glyph: 'dirty',
      brief: 'writes everything',
      settings: ['machine.dirtyable'],
      tell: () => ({ because: say`the kernel was told to write everything` }),
      onward: toWrites,
    },
  },
  locks: {
    list_lock: listLock('the flusher’s list lock', 'one lock guards it'),
    inode_wb_list_lock: listLock('inode_wb_list_lock', 'all devices share its one lock'),
  },
  lingering: (scene, device) => {
    if (!device.flusher) return undefined;
    const wakeNs = device.flusher.job.next_wake_ns;
    const timer = 'vm.dirty_writeback_centisecs';
    if (wakeNs < 0) return staying(say`nothing is due to collect it`, 'the flusher has no timer set', timer);
    const expiryNs = expiryAhead(scene, device);
    return expiryNs === undefined
      ? staying(
          say`the kernel collects it only now and then`,
          `the flusher wakes in ${formatNs(wakeNs - scene.nowNs)}`,
          timer,
        )
      : staying(
          say`it is not yet old enough to be written`,
          `the flusher leaves data alone for ${formatNs(expiryNs)}`,
          'vm.dirty_expire_centisecs',
        );
  },
  daemonNote: (scene, { thread, state }) => {
    const device = deviceNumbered(scene, thread.device);
    const job = device?.flushers.find((flusher) => flusher.thread === thread)?.job;
    if (!job || state !== 'sleeping') return undefined;
    return job.next_wake_ns - scene.nowNs > 0
      ? `wakes in ${formatNs(job.next_wake_ns - scene.nowNs)}`
      : undefined;
  },
} satisfies Part;
