/**
 * A View, sorted into who is who. The stage, the caption and the "why" chain all read this, so they
 * cannot disagree.
 */
import type { Member, Row, View } from '../engine/abi';
import type { Frame, LabState, LiveState, Run } from '../lab/state';
import type { Part } from '../scenario/scenario';

export type ThreadState = Member<'thread_state'>;

/** Above this speed a pause is over in a flash, so the picture shows averages of the last second. */
const BLUR_SPEED = 0.07;

export interface Actor {
  readonly thread: Row<'view_thread'>;
  /** What it is doing; or, when that changes too fast to see, what it mostly does. */
  readonly state: ThreadState;
  readonly averaged: boolean;
  /** Seen from afar, a copy that waits only for its source is simply at work. */
  readonly streaming?: boolean;
}

export interface TaskScene extends Actor {
  readonly name: string;
  readonly settings: Part;
  /** All copies together. `thread` is the first copy that has yet to finish. */
  readonly totals: Row<'view_task'>;
  readonly writes: boolean;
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
  readonly run: Run;
  readonly view: View;
  readonly nowNs: number;
  /** Simulated seconds per second. 0 while paused. */
  readonly speed: number;
  readonly blurred: boolean;
  readonly cut: boolean;
  readonly level: number;
  readonly marks: Partial<Record<Member<'mark'>, number>>;
  /** The task being followed comes first, and so does its device. */
  readonly tasks: readonly TaskScene[];
  readonly devices: readonly DeviceScene[];
}

/** The share of the last second that a thread spent in each state. */
export function sharesOf(thread: Row<'view_thread'>): [ThreadState, number][] {
  const times: [ThreadState, number][] = [
    ['running', thread.recent_running_ns],
    ['runnable', thread.recent_runnable_ns],
    ['paused', thread.recent_paused_ns],
    ['waiting_io', thread.recent_io_ns],
    ['waiting_lock', thread.recent_lock_ns],
  ];
  const shares = times.map(([state, ns]): [ThreadState, number] => [
    state,
    ns / Math.max(thread.recent_ns, 1),
  ]);
  return [...shares, ['sleeping', Math.max(1 - shares.reduce((total, [, share]) => total + share, 0), 0)]];
}

function actorOf(thread: Row<'view_thread'>, nowNs: number, speed: number): Actor {
  const exact = { thread, state: thread.state, averaged: false };
  if (speed <= BLUR_SPEED || thread.state === 'unborn' || thread.state === 'finished') return exact;
  // A nap that is over within a second of viewing, or a flash of work between two long ones.
  const napping =
    thread.state === 'sleeping' && thread.until_ns >= 0 && thread.until_ns - thread.since_ns < speed * 1e9;
  const justWoken = thread.recent_ns < Math.min(speed, 1) * 2e8 && thread.slept_ns > 1e9;
  if ((napping && thread.until_ns - thread.since_ns > 5e8) || justWoken)
    return { thread, state: 'sleeping', averaged: true };
  if (nowNs - thread.since_ns >= thread.recent_ns) return exact;
  const [state] = sharesOf(thread).reduce((most, next) => (next[1] > most[1] ? next : most));
  return { thread, state, averaged: true };
}

function taskOf(view: View, run: Run, task: number, speed: number): TaskScene[] {
  const nowNs = view.machine.now_ns;
  const copies = view.view_thread.filter((thread) => thread.task === task);
  const thread = copies.find((copy) => copy.state !== 'finished') ?? copies[0];
  const [settings, totals] = [run.scenario.tasks[task], view.view_task[task]];
  if (!thread || !settings || !totals) return [];
  const actor = actorOf(thread, nowNs, speed);
  const copying = thread.call === 'write' || thread.call === 'read';
  const held = thread.allowed_bytes_s >= 0 && thread.recent_paused_ns > thread.recent_ns / 4;
  const throttled = thread.state === 'paused' || (held && (copying || thread.state === 'runnable'));
  const cached = view.view_flusher.length > 0;
  const streaming =
    actor.averaged && actor.state === 'waiting_io' && settings.type === 'copy' && cached && copying;
  // The last second says little about a task that works only now and then.
  const sporadic = actor.averaged && actor.state === 'sleeping' && Number(settings.think) > 0.2;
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
      writes: 'finish' in settings,
    },
  ];
}

function deviceOf(view: View, run: Run, row: Row<'view_device'>, speed: number): DeviceScene[] {
  const settings = run.scenario.devices[row.device];
  if (!settings) return [];
  const its = <T extends { device: number }>(rows: readonly T[]): T[] =>
    rows.filter(({ device }) => device === row.device);
  const [job] = its(view.view_flusher);
  const thread = view.view_thread.find((other) => other.thread === job?.thread);
  const driver = its(view.view_thread).find(({ role }) => role === 'driver');
  const requests = its(view.view_request);
  const averaged =
    speed > BLUR_SPEED &&
    !requests.some(
      ({ started_ns, ends_ns }) =>
        started_ns >= 0 && Math.max(ends_ns, view.machine.now_ns) - started_ns > 3e8,
    );
  const lately = (bytesPerSecond: number): boolean =>
    bytesPerSecond > row.rate_bytes_s / 50 || (bytesPerSecond > 0 && row.recent_busy_permille > 300);
  return [
    {
      name: settings.name,
      settings,
      row,
      requests,
      driver: driver && actorOf(driver, view.machine.now_ns, speed),
      flash: its(view.view_flash)[0],
      sectors: its(view.view_sector),
      flusher: job &&
        thread && { ...actorOf(thread, view.machine.now_ns, speed), job, files: its(view.view_listed) },
      writing: averaged ? lately(row.recent_write_bytes_s) : row.writes_held > 0,
      reading: averaged ? lately(row.recent_read_bytes_s) : row.reads_held > 0,
    },
  ];
}

const firstIf = <T>(items: T[], test: (item: T) => boolean): T[] => [
  ...items.filter(test),
  ...items.filter((item) => !test(item)),
];

export function sceneOf({ run, view, focus }: Frame, speed: number): Scene {
  const nowNs = view.machine.now_ns;
  const blurred = speed > BLUR_SPEED;
  const watched = [...new Set(view.view_thread.map((thread) => thread.task))];
  const tasks = watched.flatMap((task) => taskOf(view, run, task, speed));
  const devices = view.view_device.flatMap((row) => deviceOf(view, run, row, speed));
  const ordered = firstIf(tasks, (task) => task.totals.task === focus);
  const daemon = (wanted: Member<'role'>): Actor | undefined => {
    const thread = view.view_thread.find(({ role }) => role === wanted);
    return thread && actorOf(thread, nowNs, speed);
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
    run,
    view,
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

export function currentScene(live: LiveState, { playing }: LabState): Scene | undefined {
  return live.frame && sceneOf(live.frame, playing ? live.pace.speed : 0);
}

export function deviceNumbered(scene: Scene, device: number): DeviceScene | undefined {
  return scene.devices.find(({ row }) => row.device === device);
}

/** "dd", or "dd#3" if it has several copies. */
export function nameOfCopy({ scenario }: Run, task: number, copy: number): string {
  const settings = scenario.tasks[task];
  return settings?.count === 1 ? settings.name : `${settings?.name ?? 'task'}#${copy + 1}`;
}

export function isSyncing({ call }: Row<'view_thread'>): boolean {
  return call === 'fsync' || call === 'sync' || call === 'unmount';
}
