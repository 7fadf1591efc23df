/** What threads are called, and which are worth showing. */
import type { Member, Row } from '../../engine/abi';
import type { Run } from '../../analysis/computed-run';
import { devicesOf } from '../../scenario/devices';
import { groupNumbered, groupNumberOf } from '../../scenario/groups';
import type { Values } from '../../scenario/scenario';
import { hasNames } from '../../scenario/parts';
import { readScript } from '../../scenario/script';

/** "dd", or "dd#3" if it has several copies. */
export function nameOfCopy({ scenario }: Run, task: number, copy: number): string {
  const settings = scenario.tasks[task];
  return settings?.count === 1 ? settings.name : `${settings?.name ?? 'task'}#${copy + 1}`;
}

/** The same for a file that is known by its own number. */
export function nameOfFile(run: Run, file: number): string {
  const files = run.opening.view_file;
  const row = files.find((other) => other.file === file);
  if (!row) return 'a file';
  const first = files.find(({ task, copy }) => task === row.task && copy === row.copy);
  return fileName(run, { ...row, number: file - (first?.file ?? file) });
}

/** The letter by which a task is known on the stage. */
export function initialOf(name: string): string {
  return name.length <= 2 ? name : name.slice(0, 1).toUpperCase();
}

/** False for a daemon of Linux 2.4 that writes nothing in the whole run. */
export function hasPart({ report, scenario }: Run, { role }: Row<'view_thread'>): boolean {
  if (role !== 'bdflush' && role !== 'kswapd' && role !== 'kupdate') return true;
  const waking = role === 'kupdate' && scenario.sysctls['vm.bdflush.interval'] !== 0;
  return waking || report.report_daemon.some((daemon) => daemon.role === role && daemon.write_requests > 0);
}

/** `number` is its place among its owner's files. */
export function fileName(
  run: Run,
  { task, copy, number }: { task: number; copy: number; number: number },
): string {
  const { commands, files }: Values = run.scenario.tasks[task] ?? {};
  const owner = nameOfCopy(run, task, copy);
  if (commands !== undefined) {
    const { files: flat, inodes } = readScript(String(commands));
    const named = hasNames(run.scenario, run.scenario.tasks[task]);
    return `${(named ? inodes[number]?.path : flat[number]) ?? 'file'} (${owner})`;
  }
  return Number(files) > 1 ? `${owner}’s file ${number + 1}` : `${owner}’s file`;
}

/** The number of the group that a task's copy is in, or that a flusher serves. The root is 0. */
export function groupOfThread({ scenario, report, opening }: Run, thread: number): number {
  const task = scenario.tasks[report.report_thread[thread]?.task ?? -1];
  return task
    ? groupNumberOf(scenario, task)
    : (opening.view_thread.find((other) => other.thread === thread)?.group ?? 0);
}

export const groupNameOf = (run: Run, thread: number): string | undefined =>
  groupNumbered(run.scenario, groupOfThread(run, thread))?.name;

/** A task's copy, or a thread of the kernel. */
export function nameOfThread(run: Run, thread: number): string {
  const row = run.report.report_thread[thread];
  if (row && row.task >= 0) return nameOfCopy(run, row.task, row.copy);
  const { role = 'thread', device = -1 } =
    run.opening.view_thread.find((other) => other.thread === thread) ?? {};
  const name = [devicesOf(run.scenario)[device]?.label, groupNameOf(run, thread)].filter(Boolean).join(', ');
  return name ? `${role} (${name})` : role;
}

/** The kernel's own threads: as a sentence calls them, as the stage does, and what their work is. */
export const DAEMONS: Record<
  Exclude<Member<'role'>, 'task'>,
  { name: string; title: string; work: string }
> = {
  flusher: { name: 'the flusher', title: 'Flusher', work: 'collects unsaved data' },
  bufdaemon: { name: 'bufdaemon', title: 'bufdaemon', work: 'scans the dirty queue' },
  syncer: { name: 'the syncer', title: 'Syncer', work: 'collects old data' },
  bdflush: { name: 'bdflush', title: 'bdflush', work: 'collects the oldest data' },
  kupdate: { name: 'kupdate', title: 'kupdate', work: 'collects data that is due' },
  kswapd: { name: 'kswapd', title: 'kswapd', work: 'frees memory' },
  journal: { name: 'the journal', title: 'Journal', work: 'commits' },
  converter: { name: 'the converter', title: 'Converter', work: 'marks blocks as written' },
  neighbour: { name: 'the neighbour', title: 'Neighbour', work: 'forces commits' },
  throttler: { name: 'io.max’s worker', title: 'io.max', work: 'sends what may pass' },
  driver: { name: 'the driver', title: 'Driver', work: 'moves data' },
};

/** "cp", "the flusher" or "bufdaemon". */
export function actorName(run: Run, thread: number): string {
  const row = run.report.report_thread[thread];
  if (row) return nameOfCopy(run, row.task, row.copy);
  const role = run.opening.view_thread.find((other) => other.thread === thread)?.role;
  if (!role || role === 'task') return 'the kernel';
  const group = groupNameOf(run, thread);
  return group ? DAEMONS[role].name.replace(/^the /, `${group}’s `) : DAEMONS[role].name;
}

export const KIND_NAMES: Record<Member<'buffer_kind'>, string> = {
  data: 'data',
  index: 'an index block',
  superblock: 'the superblock',
  bitmap: 'the bitmap',
  journal: 'a block of the journal',
  inode: 'the inode',
  directory: 'a directory',
  group: 'the group descriptor',
};

export function blockRange(first: number, count: number): string {
  return count === 1 ? `block ${first}` : `blocks ${first}–${first + count - 1}`;
}
