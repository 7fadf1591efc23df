/** Follows the live waits from the followed task down to its device. */
import { formatCount, formatNs, formatRate } from '../../scenario/format';
import { requestFor, waitsForBuffer, wantedBuffer, whySent } from './buffer-phrases';
import { subjectOf } from './caption';
import { chainFrom, type Reason } from './chain';
import { lruWhy } from './lru-caption';
import { JOB_LABELS, bytes, lockHolder, rate, speedOf, threadName, time, whyPaused } from './phrases';
import {
  deviceNumbered,
  isSyncing,
  nameOfCopy,
  type DeviceScene,
  type Scene,
  type TaskScene,
} from '../scene';
import { named, plain, say, term } from './sentence';
import { stallReasons } from './stall-caption';

export interface Why {
  readonly question: string;
  readonly reasons: readonly Reason[];
}

function deviceIsBusy(device: DeviceScene, reading = false): Reason {
  const { flash, name, driver, commit } = device;
  if (commit?.bytes && !reading)
    return {
      glyph: 'writing',
      text: say`because ${named(name)} is committing ${bytes(commit.bytes)}`,
      note: 'and frees all those pages only at the end',
    };
  if (driver?.state === 'runnable')
    return {
      glyph: 'waiting-io',
      text: say`because the driver of ${named(name)} needs the CPU`,
      note: 'and a more urgent thread has it',
    };
  if (flash && flash.phase !== 'idle') {
    return {
      glyph: 'erase',
      text: say`because ${named(name)} is ${flash.phase} sector ${String(flash.sector)}`,
      note: 'to make room in its cache; it serves nothing meanwhile',
    };
  }
  const text = reading
    ? say`because ${named(device.name)} reads ${rate(device.row.rate_bytes_s)} at best`
    : say`because ${named(device.name)} takes ${rate(speedOf(device))}`;
  return {
    glyph: reading ? 'reading' : 'writing',
    text,
    note: `busy ${Math.round(device.row.recent_busy_permille / 10)}% of the last second`,
  };
}

function flusherOf(device: DeviceScene): Reason[] {
  const { flusher, row } = device;
  if (flusher?.state !== 'waiting_io') return [];
  const note = `${JOB_LABELS[flusher.job.rule] ?? 'its job'}; ${formatCount(row.writes_held)} of ${formatCount(row.slots)} queued`;
  return [
    {
      glyph: 'waiting-io',
      text: say`because the flusher waits for ${flusher.thread.rule === 'page_writeback' ? 'pages in flight' : 'a slot'}`,
      note,
    },
  ];
}

function reasonsFor(scene: Scene, task: TaskScene, device: DeviceScene): Reason[] {
  const { thread, state } = task;
  const waited = `for ${formatNs(scene.nowNs - thread.call_since_ns)} so far`;
  const stall = stallReasons(scene, task, device);
  if (stall) return [...stall, ...(device.writing || device.commit ? [deviceIsBusy(device)] : [])];
  if (task.throttled || state === 'paused') {
    const allowed =
      thread.pause_rule === 'memory_full'
        ? 'until memory comes free'
        : `balance_dirty_pages allows it ${formatRate(Math.max(thread.allowed_bytes_s, 0))}`;
    return [
      { glyph: 'paused', text: say`It is put to sleep for ${time(thread.pause_ns)}`, note: allowed },
      { glyph: 'dirty', text: say`because ${whyPaused(scene, thread, device.name)}` },
      ...flusherOf(device),
      ...(device.writing || device.commit?.bytes ? [deviceIsBusy(device)] : []),
    ];
  }
  const vnode = scene.buffers?.vnode;
  if (vnode && waitsForBuffer(thread)) {
    const request = requestFor(device, vnode);
    return [
      {
        glyph: 'waiting-lock',
        text: say`It needs ${wantedBuffer(vnode)}`,
        note: vnode.owner === thread.thread ? 'and holds the vnode lock meanwhile' : undefined,
      },
      {
        glyph: 'writing',
        text: say`which is locked while it is written`,
        note: request && `sent ${plain(whySent(request.rule))}`,
      },
      deviceIsBusy(device),
    ];
  }
  if (thread.rule === 'over_high') {
    return [
      { glyph: 'waiting-io', text: say`It is in ${term('bwillwrite()')}` },
      {
        glyph: 'dirty',
        text: say`because ${term(formatCount(thread.cause_value))} buffers were dirty`,
        note: `the high mark is ${formatCount(thread.cause_limit)}`,
      },
    ];
  }
  if (thread.rule === 'lock_held') {
    const { holder, lock } = lockHolder(scene, thread);
    return [
      {
        glyph: 'waiting-lock',
        text: say`It needs ${lock}`,
        note: `${holder} held it, with ${formatCount(thread.cause_value)} more in line`,
      },
    ];
  }
  if (state !== 'waiting_io') return [];
  const source = scene.devices.find(({ settings }) => settings.name === task.settings.source);
  const reading = thread.call === 'read' || task.streaming;
  const target = (reading ? source : deviceNumbered(scene, thread.waits_on_device)) ?? device;
  if (reading)
    return [
      { glyph: 'waiting-io', text: say`It is in ${term('read()')}`, note: 'its pages are not cached yet' },
      deviceIsBusy(target, true),
    ];
  return [
    {
      glyph: 'waiting-io',
      text: say`It is in ${term(`${thread.call === 'none' ? 'write' : thread.call}()`)}`,
      note: waited,
    },
    {
      glyph: 'dirty',
      text: say`because ${bytes(target.row.unsaved_bytes)} has yet to reach ${named(target.name)}`,
      note: thread.rule === 'queue_full' ? 'and the I/O queue is full' : undefined,
    },
    deviceIsBusy(target),
  ];
}

export function whyOf(scene: Scene): Why | undefined {
  const task = subjectOf(scene);
  if (!task || scene.view.machine.status !== 'running') return undefined;
  const who = nameOfCopy(scene.run, task.thread.task, task.thread.copy);
  const device = deviceNumbered(scene, task.thread.device);
  // A wait for a device is told link by link, if it can be seen or has links that an average would hide.
  const layered = Boolean(device?.ftl ?? device?.cache ?? device?.journal) || task.direct;
  if (
    (task.thread.state === 'waiting_io' || (layered && task.state === 'waiting_io')) &&
    (layered || (isSyncing(task.thread) && !task.averaged && !task.settings.raw))
  )
    return { question: `Why is ${who} waiting?`, reasons: chainFrom(scene, task.thread.thread) };
  const special = scene.lru && lruWhy(scene, scene.lru, task);
  if (special) return special;
  const cpu: Reason[] =
    task.state === 'runnable' && !task.throttled
      ? [
          {
            glyph: 'waiting-io',
            text: say`It needs a CPU`,
            note: `in use by ${
              scene.view.view_thread
                .filter((other) => other.cpu >= 0)
                .slice(0, 3)
                .map((other) => threadName(scene, other.thread))
                .join(', ') || 'other tasks'
            }`,
          },
        ]
      : [];
  const reasons = cpu.length > 0 || !device ? cpu : reasonsFor(scene, task, device);
  if (reasons.length > 0) return { question: `Why is ${who} waiting?`, reasons };
  const queued = scene.view.view_thread.filter(
    (other) => other.state === 'runnable' && other.thread !== task.thread.thread,
  );
  const others = queued
    .slice(0, 3)
    .map((other) => threadName(scene, other.thread))
    .join(', ');
  return {
    question: `Nothing is holding ${who} up.`,
    reasons:
      queued.length > 0 && !scene.blurred
        ? [{ glyph: 'waiting-io', text: say`But others are in line for a CPU`, note: others }]
        : [],
  };
}
