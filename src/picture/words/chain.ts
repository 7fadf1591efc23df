/** Follows the engine's live waits from any thread, through other threads and a request, to what the device is doing. */
import type { Glyph } from '../draw/glyphs';
import { MEMBERS, type Member, type Row } from '../../engine/abi';
import type { Selection } from '../frame';
import { formatBytes, formatCount, formatNs, formatRate, plural } from '../../scenario/format';
import { KIND_NAMES } from './buffer-phrases';
import { LOCK_NAMES, bytes, rate, speedOf, time, whyPaused } from './phrases';
import { actorName, cargoOf, senderOf } from './requests';
import { deviceNumbered, type DeviceScene, type Scene } from '../scene';
import { named, say, term, type Sentence } from './sentence';

export interface Reason {
  readonly glyph: Glyph;
  readonly text: Sentence;
  readonly note?: string;
  /** What can be inspected in its turn. */
  readonly more?: Selection;
}

type Wait = Row<'view_wait'>;
type Request = Row<'view_request'>;

const WAITS_FOR: Partial<Record<Member<'rule'>, string>> = {
  queue_full: 'a slot in the full queue',
  page_writeback: 'a page that is being written',
  page_read: 'a page that is being read',
  buffers_locked: 'buffers that are being written',
  queued_sectors: 'the queues to shrink',
  no_buffers: 'a buffer to come free',
  memory_full: 'memory to come free',
  over_high: 'the count of dirty buffers to fall',
  completions: 'writes to complete',
  inode_sync: 'another thread to finish with a file',
  sync_job: 'the flusher to write everything',
  cache_flush: 'the drive to empty its cache',
  direct_io: 'its own request',
  journal_commit: 'a commit of the journal',
  journal_write: 'blocks of the log',
  trim: 'a trim',
  erase: 'an erase',
};

const RESTS: Partial<Record<Member<'rule'>, string>> = {
  think: 'rests between calls',
  pace: 'is ahead of its pace',
  feed: 'waits for its link',
  still_over_low: 'has given up for a tenth of a second',
};

function doing(scene: Scene, wait: Wait): [Glyph, Sentence] {
  const { state, rule, cause_object, cause_value, cause_limit } = wait;
  const device = deviceNumbered(scene, wait.device);
  if (state === 'paused') {
    const why = whyPaused(
      scene,
      { pause_rule: rule, pause_value: cause_value, pause_limit: cause_limit },
      device?.name ?? '',
    );
    return ['paused', say`is paused, because ${why}`];
  }
  if (rule === 'lock_held')
    return [
      'waiting-lock',
      say`${state === 'spinning' ? 'spins' : 'waits'} for ${LOCK_NAMES[MEMBERS.lock_class[cause_object] ?? 'inode_lock']}`,
    ];
  if (state === 'waiting_io') {
    const owner =
      wait.work === 'ordered_data' ? scene.run.scenario.tasks[device?.journal?.file_task ?? -1] : undefined;
    return [
      'waiting-io',
      owner
        ? say`must first write ${named(owner.name)}’s new data, and waits for ${WAITS_FOR[rule] ?? ''}`
        : say`waits for ${WAITS_FOR[rule] ?? 'a device'}`,
    ];
  }
  if (state === 'runnable') {
    const users = scene.view.view_thread.filter(({ cpu }) => cpu >= 0).slice(0, 3);
    return [
      'waiting-io',
      say`needs a CPU, in use by ${users.map(({ thread }) => actorName(scene.run, thread)).join(', ') || 'other tasks'}`,
    ];
  }
  const others = { running: 'is running', unborn: 'has not started', finished: 'has finished' };
  return [
    'clean',
    say`${state in others ? others[state as keyof typeof others] : (RESTS[rule] ?? 'has nothing to do')}`,
  ];
}

function flashReasons(scene: Scene, { ftl, flash, sectors, name, settings }: DeviceScene): Reason[] {
  if (flash && flash.phase !== 'idle') {
    const kind = sectors.find(({ sector }) => sector === flash.sector)?.kind ?? 'data';
    return [
      {
        glyph: 'erase',
        text: say`because ${named(name)} is ${flash.phase} sector ${String(flash.sector)}`,
        note: 'to make room in its cache',
      },
      { glyph: 'dirty', text: say`because ${KIND_NAMES[kind]} was written there` },
    ];
  }
  if (ftl?.phase !== 'copying' && ftl?.phase !== 'erasing') return [];
  const block = scene.view.view_flash_block.find(
    (row) => row.device === ftl.device && row.block === ftl.block,
  );
  const cause =
    settings.mode === 'direct'
      ? say`because a page can only be rewritten with its whole block`
      : block?.used
        ? say`because writes have left only ${term(formatCount(ftl.blocks - ftl.in_use))} of ${plural(ftl.blocks, 'block')} free`
        : say`because a block must be erased before its first use`;
  return [
    {
      glyph: 'erase',
      text: say`because ${named(name)} ${ftl.phase === 'erasing' ? 'erases' : 'moves live pages out of'} block ${formatCount(ftl.block)}`,
      note: block?.live
        ? `${pageAmount(block.live * ftl.unit_pages)} to go`
        : `${formatNs(ftl.ends_ns - scene.nowNs)} to go`,
      more: { kind: 'block', device: ftl.device, block: ftl.block },
    },
    { glyph: 'writing', text: cause },
  ];
}

/** Why a device does not get on faster, at this instant. */
export function deviceReasons(scene: Scene, device: DeviceScene): Reason[] {
  const { name, row, cache, commit, driver, settings } = device;
  const serving = device.requests.find(({ started_ns }) => started_ns >= 0);
  const inFlash = flashReasons(scene, device);
  if (cache?.blocked)
    return [
      {
        glyph: 'dirty',
        text: say`because the drive’s cache ${cache.flushing ? 'still holds' : 'is full, with'} ${bytes(cache.bytes)}`,
        note: `its medium has taken ${formatRate(cache.recent_bytes_s)} lately`,
      },
      ...inFlash,
    ];
  if (inFlash.length > 0) return inFlash;
  const one = (glyph: Glyph, text: Sentence, note?: string): Reason[] => [{ glyph, text, note }];
  if (row.plugged) return one('waiting-io', say`because the queue of ${named(name)} is still plugged`);
  if (!serving && row.capped_until_ns >= 0)
    return one(
      'waiting-io',
      say`because ${named(name)} takes only ${formatCount(Number(settings.iops))} requests a second`,
    );
  if (driver?.state === 'runnable')
    return one('waiting-io', say`because the driver of ${named(name)} needs the CPU`);
  if (commit?.bytes && serving?.op !== 'read')
    return one(
      'writing',
      say`because ${named(name)} is committing ${bytes(commit.bytes)}`,
      'and frees those pages only at the end',
    );
  if (!serving) return [];
  if (settings.type === 'disk' && !cache && scene.nowNs < serving.transfer_ns)
    return one(
      'waiting-io',
      say`because the head of ${named(name)} ${scene.nowNs < serving.seek_end_ns ? 'is seeking' : 'waits for its sector'}`,
      `${formatNs(serving.transfer_ns - serving.started_ns)} before any data moves`,
    );
  const speed =
    serving.op === 'read'
      ? Number(settings.flash_read_rate ?? row.rate_bytes_s)
      : cache
        ? Number(settings.interface_rate)
        : speedOf(device);
  return one(
    serving.op === 'read' ? 'reading' : 'writing',
    say`because ${named(name)} moves ${rate(speed)}`,
    row.capped_until_ns >= 0 || settings.iops
      ? `and at most ${formatCount(Number(settings.iops))} requests a second`
      : undefined,
  );
}

export function requestReason(scene: Scene, lead: string, request: Request): Reason {
  return {
    glyph: request.op === 'read' ? 'reading' : 'writing',
    text: say`${lead} ${cargoOf(scene.run, request)}`,
    note: senderOf(scene.run, request),
    more: { kind: 'request', request, atNs: scene.nowNs },
  };
}

/** From a request on: those ahead of it, and the device. */
export function queueReasons(scene: Scene, request: Request): Reason[] {
  const device = deviceNumbered(scene, request.device);
  if (!device) return [];
  const serving = device.requests.find(({ started_ns }) => started_ns >= 0);
  if (request.started_ns >= 0) return deviceReasons(scene, device);
  const order = request.idle
    ? 'it gives way to all others'
    : device.settings.scheduler === 'sorted'
      ? 'they are served in order of sector'
      : undefined;
  return [
    {
      glyph: 'waiting-io',
      text: say`which has been queued for ${time(scene.nowNs - request.queued_ns)}, with ${term(plural(device.row.writes_held + device.row.reads_held - 1, 'other'))}`,
      note: order ?? `${formatCount(request.ahead)} came before it`,
    },
    ...(serving ? [requestReason(scene, 'behind', serving)] : []),
    ...deviceReasons(scene, device),
  ];
}

const LINKS_MAX = 6;
const FOR_ANY: readonly Member<'rule'>[] = [
  'queue_full',
  'buffers_locked',
  'queued_sectors',
  'no_buffers',
  'completions',
];

export function chainFrom(scene: Scene, thread: number): Reason[] {
  const reasons: Reason[] = [];
  let wait = scene.view.view_wait.find((row) => row.thread === thread);
  for (let before: Wait | undefined; wait && reasons.length < LINKS_MAX;) {
    const [glyph, what] = doing(scene, wait);
    const who = named(actorName(scene.run, wait.thread));
    const lock = wait.rule === 'lock_held' ? MEMBERS.lock_class[wait.cause_object] : undefined;
    reasons.push({
      glyph,
      text: !before
        ? say`It ${what}`
        : before.rule === 'lock_held'
          ? say`which ${who} holds, and that ${what}`
          : say`and ${who} ${what}`,
      note:
        wait.call === 'none'
          ? undefined
          : `${formatNs(scene.nowNs - wait.call_since_ns)} in ${wait.call}() so far`,
      more: lock ? { kind: 'lock', lock } : before && { kind: 'thread', thread: wait.thread },
    });
    const { request: id, next }: Wait = wait;
    const request = scene.view.view_awaited.find((row) => row.id === id);
    const device = deviceNumbered(scene, wait.cause_object);
    if (request) {
      const own = !FOR_ANY.includes(wait.rule) && wait.state !== 'paused';
      return [
        ...reasons,
        requestReason(scene, own ? 'that is in' : 'while the device works on', request),
        ...queueReasons(scene, request),
      ];
    }
    if (next < 0 && wait.state === 'waiting_io' && device)
      return [...reasons, ...deviceReasons(scene, device)];
    before = wait;
    wait = scene.view.view_wait.find((row) => row.thread === next);
  }
  return reasons;
}

export const pageAmount = (pages: number): string =>
  pages < 1000 ? plural(pages, 'page') : formatBytes(pages * 4096);
