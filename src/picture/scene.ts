/**
 * A View, sorted into who is who. The stage, the caption and the "why" chain all read this, so they
 * cannot disagree.
 */
import type { Member, Row, View } from '../engine/abi';
import type { Run } from '../analysis/computed-run';
import type { Frame } from './frame';
import { devicesOf } from '../scenario/devices';
import type { Part } from '../scenario/scenario';
import { BLUR_SPEED, actorOf, viewingOf, type Actor, type Viewing } from './actor';
import { lruSceneOf, type LruScene } from './words/lru-scene';

export { nameOfCopy } from './words/names';
export { sharesOf, type Actor, type ThreadState } from './actor';

export interface TaskScene extends Actor {
  readonly name: string;
  readonly settings: Part;
  /** All copies together. `thread` is the one picked out, or else the first that has yet to finish. */
  readonly totals: Row<'view_task'>;
  readonly writes: boolean;
  /** Its data bypasses the page cache. */
  readonly direct: boolean;
  readonly bytesPerSecond: number;
  /** The kernel is pausing it, now or in between its bursts of copying. */
  readonly throttled: boolean;
}

export interface DeviceScene {
  readonly name: string;
  readonly settings: Part;
  readonly row: Row<'view_device'>;
  readonly requests: readonly Row<'view_request'>[];
  readonly flusher?: Actor & {
    readonly job: Row<'view_flusher'>;
    readonly files: readonly Row<'view_listed'>[];
  };
  readonly driver?: Actor;
  /** The drives of a RAID. */
  readonly members: readonly Row<'view_member'>[];
  readonly commit?: Row<'view_commit'>;
  readonly ftl?: Row<'view_ftl'>;
  readonly cache?: Row<'view_drive_cache'>;
  readonly journal?: Row<'view_journal'>;
  readonly flash?: Row<'view_flash'>;
  readonly sectors: readonly Row<'view_sector'>[];
  /** Now, or for much of the last second if the picture is blurred. */
  readonly writing: boolean;
  readonly reading: boolean;
}

/** What a kernel with a buffer cache adds. */
export interface BufferScene {
  readonly row: Row<'view_buffers'>;
  readonly queue: readonly Row<'view_buffer'>[];
  readonly daemon?: Actor;
  readonly syncer?: Actor;
  /** The followed task's file. */
  readonly vnode?: Row<'view_vnode'>;
  readonly blocks: readonly Row<'view_block'>[];
}

export interface Scene {
  readonly buffers?: BufferScene;
  readonly lru?: LruScene;
  readonly run: Run;
  readonly view: View;
  /** The user has said which task to follow. */
  readonly chosen: boolean;
  readonly nowNs: number;
  /** Simulated seconds per second. 0 while paused. */
  readonly speed: number;
  readonly blurred: boolean;
  readonly cut: boolean;
  readonly level: number;
  /** The thresholds that may be shown and named. If undefined, all. */
  readonly revealed?: readonly Member<'mark'>[];
  readonly marks: Partial<Record<Member<'mark'>, number>>;
  /** The task being followed comes first, and so does its device. */
  readonly tasks: readonly TaskScene[];
  readonly devices: readonly DeviceScene[];
}

function taskOf({ view, run, picked }: Frame, task: number, viewing: Viewing): TaskScene[] {
  const nowNs = view.machine.now_ns;
  const copies = view.view_thread.filter((thread) => thread.task === task);
  const thread =
    copies.find((copy) => copy.thread === picked) ??
    copies.find((copy) => copy.state !== 'finished') ??
    copies[0];
  const [settings, totals] = [run.scenario.tasks[task], view.view_task[task]];
  if (!thread || !settings || !totals) return [];
  const actor = actorOf(thread, viewing);
  const copying = thread.call === 'write' || thread.call === 'read';
  const held = thread.allowed_bytes_s >= 0 && thread.recent_paused_ns > 0;
  const throttled = thread.state === 'paused' || (held && (copying || thread.state === 'runnable'));
  const cached = view.view_flusher.length > 0;
  const streaming =
    actor.averaged && actor.state === 'waiting_io' && settings.type === 'copy' && cached && copying;
  // The last second says little about a task that works only now and then.
  const sporadic = actor.state === 'sleeping' && Number(settings.think) > 0.2;
  const lifetimeNs = Math.max(nowNs - Number(settings.start) * 1e9, Number(settings.think) * 1e9);
  const bytesPerSecond = sporadic ? (totals.moved_bytes * 1e9) / lifetimeNs : totals.recent_bytes_s;
  return [
    {
      ...actor,
      name: settings.name,
      settings,
      totals,
      throttled,
      streaming,
      bytesPerSecond,
      writes: 'finish' in settings || 'commands' in settings,
      direct: cached && settings.o_direct === true,
    },
  ];
}

function deviceOf(view: View, run: Run, row: Row<'view_device'>, viewing: Viewing): DeviceScene[] {
  const { settings, label = '' } = devicesOf(run.scenario)[row.device] ?? {};
  if (!settings) return [];
  const its = <T extends { device: number }>(rows: readonly T[]): T[] =>
    rows.filter(({ device }) => device === row.device);
  const [job] = its(view.view_flusher);
  const thread = view.view_thread.find((other) => other.thread === job?.thread);
  const driver = its(view.view_thread).find(({ role }) => role === 'driver');
  const requests = its(view.view_request);
  const { nowNs, speed } = viewing;
  const blinkNs = speed * 2e8;
  /** Blurred, a moment's work or a moment's rest is not shown, since it would only flicker. */
  const busyWith = (op: Member<'op'>, held: number, lastNs: number, bytesPerSecond: number): boolean => {
    if (row.plugged && speed <= 2) return false;
    const lasting = requests.some(
      (request) => request.op === op && Math.max(request.ends_ns, nowNs) - request.queued_ns > blinkNs,
    );
    if (speed <= BLUR_SPEED || lasting) return held > 0;
    const steady =
      bytesPerSecond > row.rate_bytes_s / 50 || (bytesPerSecond > 0 && row.recent_busy_permille > 300);
    return steady && (held > 0 || nowNs - lastNs < blinkNs);
  };
  return [
    {
      name: label,
      settings,
      row,
      requests,
      driver: driver && actorOf(driver, viewing),
      members: its(view.view_member),
      commit: its(view.view_commit)[0],
      ftl: its(view.view_ftl)[0],
      cache: its(view.view_drive_cache)[0],
      journal: its(view.view_journal)[0],
      flash: its(view.view_flash)[0],
      sectors: its(view.view_sector),
      flusher: job && thread && { ...actorOf(thread, viewing), job, files: its(view.view_listed) },
      writing: busyWith('write', row.writes_held, row.last_write_ns, row.recent_write_bytes_s),
      reading: busyWith('read', row.reads_held, row.last_read_ns, row.recent_read_bytes_s),
    },
  ];
}

const firstIf = <T>(items: T[], test: (item: T) => boolean): T[] => [
  ...items.filter(test),
  ...items.filter((item) => !test(item)),
];

/** Whether a device throttles by its own share at some time in the run, so that the free-run mark is no promise. */
export const hasStrictDevice = ({ run: { scenario } }: Scene): boolean =>
  scenario.devices.some(({ strictlimit }) => strictlimit) ||
  scenario.events.some((event) => event.type === 'set' && event.name.endsWith('.strictlimit'));

export function sceneOf(frame: Frame, speed: number, chosen = false): Scene {
  const { run, view, focus } = frame;
  const nowNs = view.machine.now_ns;
  const blurred = speed > BLUR_SPEED;
  const viewing = viewingOf(view, Number(run.scenario.machine.cpus), speed);
  const watched = [...new Set(view.view_thread.map((thread) => thread.task))];
  const tasks = watched.flatMap((task) => taskOf(frame, task, viewing));
  const devices = view.view_device.flatMap((row) => deviceOf(view, run, row, viewing));
  const ordered = firstIf(tasks, (task) => task.totals.task === focus);
  const daemon = (wanted: Member<'role'>): Actor | undefined => {
    const thread = view.view_thread.find(({ role }) => role === wanted);
    return thread && actorOf(thread, viewing);
  };
  const [row] = view.view_buffers;
  return {
    buffers: row && {
      row,
      queue: view.view_buffer,
      daemon: daemon('bufdaemon'),
      syncer: daemon('syncer'),
      vnode: view.view_vnode[0],
      blocks: view.view_block,
    },
    lru: lruSceneOf(view, run, viewing, focus),
    run,
    view,
    chosen,
    nowNs,
    speed,
    blurred,
    cut: view.machine.status === 'power_cut',
    level: view.machine.dirty_bytes + view.machine.writeback_bytes,
    marks: Object.fromEntries(view.view_mark.map(({ mark, bytes }) => [mark, bytes])),
    tasks: ordered,
    devices: firstIf(devices, (device) => device.row.device === ordered[0]?.thread.device),
  };
}

export const isRevealed = ({ revealed }: Pick<Scene, 'revealed'>, mark: Member<'mark'>): boolean =>
  revealed?.includes(mark) ?? true;

export function deviceNumbered(scene: Scene, device: number): DeviceScene | undefined {
  return scene.devices.find(({ row }) => row.device === device);
}

export function isSyncing({ call }: Row<'view_thread'>): boolean {
  return ['fsync', 'fdatasync', 'sync', 'unmount', 'close'].includes(call);
}
