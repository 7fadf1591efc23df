/** Makes jobs, fio's or dd's, the tasks of a scenario. */
import { formatBytes, formatSeconds, plural } from '../format';
import { InputError, quote } from '../input-error';
import { LIMITS } from '../limits';
import { readScenario, RESERVED_NAMES } from '../read';
import type { Part, Scenario } from '../scenario';
import { kernelOf } from '../parts';
import { HOUR } from '../settings';
import { onlyTrims } from './fio-options';
import { fileBytesOf, hasDepth, taskFor } from './fio-task';
import type { Reading } from './reading';

/** How long a job with neither a size nor a runtime is watched. */
const ENDLESS_SECONDS = 60;
/** Generous for any device: what a seek or a sync may cost. */
const SLOW_CALL_SECONDS = 0.02;
const NAMES_IN_TITLE = 3;

/** Gives out names that are valid for a task, and that nothing else has. */
function namer(others: readonly { name: string }[]): (wanted: string) => string {
  const taken = new Set([...RESERVED_NAMES, ...others.map(({ name }) => name)]);
  const counts = new Map<string, number>();
  return (wanted) => {
    const plain = wanted
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .replace(/[^\w-]+/g, '-');
    const stem = (/^[a-z]/i.test(plain) ? plain : `job-${plain}`)
      .slice(0, LIMITS.nameLength)
      .replace(/-+$/, '');
    let name = stem;
    while (taken.has(name)) {
      const count = (counts.get(stem) ?? 1) + 1;
      counts.set(stem, count);
      name = `${stem.slice(0, LIMITS.nameLength - `-${count}`.length)}-${count}`;
    }
    taken.add(name);
    return name;
  };
}

const isEndless = (task: Part): boolean => task.size === 0 && task.run_for === 0;

/** On the high side: the time for which a task with a size keeps the device or itself busy. */
function workSeconds(task: Part, device: Part): number {
  const of = (key: string): number => Number(task[key] ?? 0);
  const calls = of('size') / of('block');
  const waitsEachTime = task.pattern !== 'sequential' || task.o_sync === true || task.o_direct === true;
  const slowCalls = waitsEachTime ? calls : of('fsync_every') && calls / of('fsync_every');
  const passes = task.fsync_on_close ? of('size') / (of('file_size') || Infinity) : 0;
  return (
    of('count') * (of('size') / Number(device.rate) + (slowCalls + passes) * SLOW_CALL_SECONDS) +
    (of('pace') && of('size') / of('pace')) +
    (calls / of('think_every')) * of('think')
  );
}

/** Long enough for every phase. The run ends sooner if the tasks do. */
function durationFor(tasks: readonly Part[], device: Part): number {
  const phases = new Map<unknown, Part[]>();
  for (const task of tasks) phases.set(task.phase, [...(phases.get(task.phase) ?? []), task]);
  let seconds = 0;
  for (const together of phases.values()) {
    const work = 2 * together.reduce((sum, task) => sum + workSeconds(task, device), 0);
    const timed = Math.max(...together.map((task) => (task.size === 0 ? Number(task.run_for) : 0)));
    const ends = together.map((task) => {
      const cap = Number(task.run_for) || Infinity;
      return Number(task.start) + (isEndless(task) ? ENDLESS_SECONDS : Math.min(cap, work + timed));
    });
    seconds +=
      Math.max(...ends) +
      (together.some((task) => task.finish === 'fsync' || task.fsync_on_close) ? ENDLESS_SECONDS : 0);
  }
  return Math.ceil(seconds / 10) * 10 + (tasks.some(isEndless) ? 0 : 10);
}

function titleFor(tasks: readonly Part[]): string {
  const names = tasks.map(({ name }) => name);
  const more = names.length > NAMES_IN_TITLE ? ` and ${names.length - NAMES_IN_TITLE} more` : '';
  return `${names.length === 1 ? 'My job' : 'My jobs'}: ${names.slice(0, NAMES_IN_TITLE).join(', ')}${more}`;
}

export function applyFio(base: Scenario, reading: Reading): { scenario: Scenario; remarks: string[] } {
  const [device] = base.devices;
  const jobs = reading.jobs.filter((job) => !onlyTrims(job.rw));
  if (!device || jobs.length === 0) throw new InputError('There is no job that reads or writes.');
  const remarks: string[] = [];
  const nameFor = namer([...base.devices, ...(base.groups ?? [])]);
  const tasks = jobs.map((job) => {
    const name = nameFor(job.name);
    if (name !== job.name) remarks.push(`The job ${quote(job.name)} is the task ${name}.`);
    if (!hasDepth(job) || kernelOf(base).has('direct-io')) return taskFor(job, name);
    remarks.push(`${name} makes one call at a time, as ${base.kernel} has no asynchronous direct I/O.`);
    return taskFor({ ...job, depth: 1 }, name);
  });

  const events = base.events.filter(
    (event) => event.type !== 'set' || !base.tasks.some(({ name }) => event.name.startsWith(`${name}.`)),
  );
  if (events.length < base.events.length)
    remarks.push(`Dropped ${plural(base.events.length - events.length, 'timed change')} of the old tasks.`);

  const wanted = Math.max(durationFor(tasks, device), events.at(-1)?.at ?? 0);
  const duration = Math.min(wanted, 24 * HOUR);
  if (duration < wanted) remarks.push(`The run stops after ${formatSeconds(duration)}, finished or not.`);
  const room = Number(device.capacity) * Number(device.stripes ?? 1);
  const files = jobs.reduce((sum, job) => sum + job.numjobs * fileBytesOf(job), 0);
  if (files > room)
    remarks.push(`The files come to ${formatBytes(files)}, but ${device.name} holds ${formatBytes(room)}.`);

  const until = tasks.some(isEndless) ? 'duration' : 'done';
  return {
    scenario: readScenario({ ...base, title: titleFor(tasks), duration, until, tasks, events }),
    remarks,
  };
}
