/**
 * A View, sorted into who is who, with one decision on what each thread and device is doing. The
 * stage's labels, the caption and the "why" chain all read that, so they cannot disagree.
 */
import type { Member, Row, View } from '../engine/abi';
import type { Run } from '../analysis/computed-run';
import type { Frame } from './frame';
import { devicesOf } from '../scenario/devices';
import { groupNumberOf } from '../scenario/groups';
import { kernelOf } from '../scenario/parts';
import { isWriter, type Part } from '../scenario/scenario';
import { actorsOf, type Actor } from './actor';

export { nameOfCopy } from './words/names';
export type { ThreadState } from './actor';

/** The eye takes in this much of a film at once. What is over sooner is not told by itself. */
const GLANCE_S = 1 / 3;

/** Above this speed a pause is over in a flash. */
const BLUR_SPEED = 0.07;

/** A writer still counts as throttled this long after a pause. */
const THROTTLED_NS = 2.5e8;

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

/** Work that flash does besides taking data. It is `cleaning` when the steps follow each other too fast to be seen. */
export interface Chore {
  readonly phase: 'copying' | 'erasing' | 'programming' | 'cleaning';
  /** The sector or block. */
  readonly place: number;
}

export interface FlusherScene extends Actor {
  readonly job: Row<'view_flusher'>;
  readonly files: readonly Row<'view_listed'>[];
}

export interface DeviceScene {
  readonly name: string;
  readonly settings: Part;
  readonly row: Row<'view_device'>;
  readonly requests: readonly Row<'view_request'>[];
  /** One for each group that has files on it, and the root's. */
  readonly flushers: readonly FlusherScene[];
  /** Of those, the one that is at work or has most to do. The followed task's comes before others like it. */
  readonly flusher?: FlusherScene;
  readonly driver?: Actor;
  /** The drives of a RAID. */
  readonly members: readonly Row<'view_member'>[];
  readonly commit?: Row<'view_commit'>;
  readonly ftl?: Row<'view_ftl'>;
  readonly cache?: Row<'view_drive_cache'>;
  readonly journal?: Row<'view_journal'>;
  readonly flash?: Row<'view_flash'>;
  readonly sectors: readonly Row<'view_sector'>[];
  /** The sorts of request that it has served lately, the most time-consuming first. */
  readonly traffic: readonly Row<'view_traffic'>[];
  readonly chore?: Chore;
  /** At some time in the scene's span. */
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
  readonly run: Run;
  readonly view: View;
  /** The user has said which task to follow. */
  readonly chosen: boolean;
  readonly nowNs: number;
  /** Simulated seconds per second, whether or not the run is playing. */
  readonly speed: number;
  /** The scene describes this much time, up to `nowNs`. At a speed of 0 it describes an instant. */
  readonly spanNs: number;
  readonly blurred: boolean;
  readonly cut: boolean;
  readonly level: number;
  /** The thresholds that may be shown and named. If undefined, all. */
  readonly revealed?: readonly Member<'mark'>[];
  readonly marks: Partial<Record<Member<'mark'>, number>>;
  /** Every watched thread, task or daemon. */
  readonly actors: readonly Actor[];
  /** The task being followed comes first, and so does its device. */
  readonly tasks: readonly TaskScene[];
  readonly devices: readonly DeviceScene[];
}

function taskOf({ view, run, picked }: Frame, task: number, actors: readonly Actor[]): TaskScene[] {
  const nowNs = view.machine.now_ns;
  const copies = actors.filter(({ thread }) => thread.task === task);
  const actor =
    copies.find(({ thread }) => thread.thread === picked) ??
    copies.find(({ state }) => state !== 'finished') ??
    copies[0];
  const [settings, totals] = [run.scenario.tasks[task], view.view_task[task]];
  if (!actor || !settings || !totals) return [];
  const { thread, state, spell } = actor;
  const copying =
    (state === 'running' || state === 'runnable' || spell.call === 'read') && !isSyncing(thread);
  const justPaused = view.view_habit.some(
    (habit) =>
      habit.thread === thread.thread && habit.state === 'paused' && nowNs - habit.ended_ns < THROTTLED_NS,
  );
  const throttled = state === 'paused' || (copying && justPaused);
  const writes = isWriter(settings) || 'commands' in settings;
  const streaming = spell.repeated && state === 'waiting_io' && spell.call === 'read' && 'source' in settings;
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
      writes,
      direct: kernelOf(run.scenario).has('direct-io') && settings.o_direct === true,
    },
  ];
}

/** Raw flash erases a sector and then programs it. Its driver sleeps through the erase. */
function sectorChore(
  { flash, driver, settings }: DeviceScene,
  view: View,
  spanNs: number,
): Chore | undefined {
  if (!flash) return undefined;
  const [eraseNs, programNs] = [Number(settings.erase_time) * 1e9, Number(settings.program_time) * 1e9];
  const last = view.view_habit.find(
    ({ thread, rule }) => thread === driver?.thread.thread && rule === 'erase',
  );
  const blurred = Math.min(eraseNs, programNs) < spanNs;
  // Programming takes longer than its own time when the driver has to share the CPU.
  const justDone =
    last && spanNs > 0 && view.machine.now_ns - last.ended_ns < (blurred ? 2 : 1) * programNs + spanNs;
  if (flash.phase === 'idle' && !justDone) return undefined;
  const place = flash.phase === 'idle' ? (last?.cause_value ?? 0) : flash.sector;
  if (blurred) return { phase: 'cleaning', place };
  return { phase: flash.phase === 'erasing' ? 'erasing' : 'programming', place };
}

/** An SSD empties a block and then erases it. */
function blockChore({ ftl, row, settings }: DeviceScene, spanNs: number): Chore | undefined {
  if (!ftl) return undefined;
  const blockNs = (ftl.block_units * ftl.unit_pages * 4096e9) / row.rate_bytes_s;
  if (Math.max(blockNs, Number(settings.block_erase_time) * 1e9) < spanNs)
    return ftl.recent_cleaning_permille >= 150 &&
      (ftl.tidying || (ftl.copied_pages > 0 && row.recent_busy_permille > 0))
      ? { phase: 'cleaning', place: ftl.victim }
      : undefined;
  return ftl.phase === 'copying' || ftl.phase === 'erasing'
    ? { phase: ftl.phase, place: ftl.block }
    : undefined;
}

function deviceOf(
  { view, run, focus }: Frame,
  row: Row<'view_device'>,
  actors: readonly Actor[],
  spanNs: number,
): DeviceScene[] {
  const { settings, label = '' } = devicesOf(run.scenario)[row.device] ?? {};
  if (!settings) return [];
  const its = <T extends { device: number }>(rows: readonly T[]): T[] =>
    rows.filter(({ device }) => device === row.device);
  const flushers = its(view.view_flusher).flatMap((job) => {
    const actor = actors.find(({ thread }) => thread.thread === job.thread);
    const files = its(view.view_listed).filter(({ group }) => group === job.group);
    return actor ? [{ ...actor, job, files }] : [];
  });
  const followed = groupNumberOf(run.scenario, run.scenario.tasks[focus]);
  const claim = ({ job, state }: FlusherScene): number =>
    (state === 'sleeping' ? 0 : 4) + (job.listed_files > 0 ? 2 : 0) + (job.group === followed ? 1 : 0);
  const traffic = its(view.view_traffic);
  const busyWith = (op: Member<'op'>, held: number): boolean =>
    (held > 0 && !row.plugged) ||
    traffic.some((sort) => sort.op === op && view.machine.now_ns - sort.ended_ns < spanNs);
  const device = {
    name: label,
    settings,
    row,
    requests: its(view.view_request),
    traffic,
    driver: actors.find(({ thread }) => thread.role === 'driver' && thread.device === row.device),
    members: its(view.view_member),
    commit: its(view.view_commit)[0],
    ftl: its(view.view_ftl)[0],
    cache: its(view.view_drive_cache)[0],
    journal: its(view.view_journal)[0],
    flash: its(view.view_flash)[0],
    sectors: its(view.view_sector),
    flushers,
    flusher: flushers.toSorted((a, b) => claim(b) - claim(a))[0],
    writing: busyWith('write', row.writes_held),
    reading: busyWith('read', row.reads_held),
  };
  return [{ ...device, chore: sectorChore(device, view, spanNs) ?? blockChore(device, spanNs) }];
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
  // Once the run has stopped, its last instant is all that there is to see.
  const spanNs = view.machine.status === 'running' ? speed * GLANCE_S * 1e9 : 0;
  const actors = actorsOf(view, Number(run.scenario.machine.cpus), spanNs);
  const watched = [...new Set(view.view_thread.map((thread) => thread.task))];
  const tasks = watched.flatMap((task) => taskOf(frame, task, actors));
  const devices = view.view_device.flatMap((row) => deviceOf(frame, row, actors, spanNs));
  const ordered = firstIf(tasks, (task) => task.totals.task === focus);
  const daemon = (role: Member<'role'>): Actor | undefined =>
    actors.find(({ thread }) => thread.role === role);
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
    run,
    view,
    chosen,
    nowNs,
    speed,
    spanNs,
    blurred: speed > BLUR_SPEED,
    cut: view.machine.status === 'power_cut',
    level: view.machine.dirty_bytes + view.machine.writeback_bytes,
    marks: Object.fromEntries(view.view_mark.map(({ mark, bytes }) => [mark, bytes])),
    actors,
    tasks: ordered,
    devices: firstIf(devices, (device) => device.row.device === ordered[0]?.thread.device),
  };
}

export const isRevealed = ({ revealed }: Pick<Scene, 'revealed'>, mark: Member<'mark'>): boolean =>
  revealed?.includes(mark) ?? true;

/** Whether writes can stay in memory after write() has returned. */
export const hasCache = ({ run }: Pick<Scene, 'run'>): boolean => kernelOf(run.scenario).has('page-cache');

export function deviceNumbered(scene: Scene, device: number): DeviceScene | undefined {
  return scene.devices.find(({ row }) => row.device === device);
}

export function isSyncing({ call }: Pick<Row<'view_thread'>, 'call'>): boolean {
  return ['fsync', 'fdatasync', 'sync', 'unmount', 'close'].includes(call);
}
