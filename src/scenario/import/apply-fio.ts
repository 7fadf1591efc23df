/** Makes fio's jobs the tasks of a scenario. */
import { formatBytes, formatSeconds, plural } from '../format';
import { InputError, quote } from '../input-error';
import { LIMITS } from '../limits';
import { readScenario, RESERVED_NAMES } from '../read';
import type { Part, Scenario, Values } from '../scenario';
import { HOUR } from '../settings';
import { paceOf, type FioJob } from './fio-jobs';
import { onlyReads, onlyTrims } from './fio-options';
import type { Reading } from './reading';

/** How long a job with neither a size nor a runtime is watched. */
const ENDLESS_SECONDS = 60;
/** Generous for any device: what a seek or a sync may cost. */
const SLOW_CALL_SECONDS = 0.02;

/** Gives out names that are valid for a task, and that nothing else has. */
function namer(devices: readonly Part[]): (wanted: string) => string {
  const taken = new Set([...RESERVED_NAMES, ...devices.map(({ name }) => name)]);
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

function writerSettings(job: FioJob): Values {
  const dataOnly = job.fdatasync > 0 && (job.fsync === 0 || job.fdatasync < job.fsync);
  return {
    fsync_every: dataOnly ? job.fdatasync : job.fsync,
    sync_call: dataOnly ? 'fdatasync' : 'fsync',
    finish: job.endFsync || job.fsyncOnClose ? 'fsync' : 'exit',
    o_sync: job.sync,
  };
}

function taskFor(job: FioJob, name: string): Part {
  const type = onlyReads(job.rw) ? 'read' : 'write';
  const span = job.size || job.fileSize;
  const size = job.timeBased ? 0 : (job.ioSize || span) * job.loops;
  return {
    name,
    type,
    count: job.numjobs,
    block: job.bs[type],
    size,
    file_size: size === span ? 0 : span,
    pattern: job.rw.startsWith('rand') ? 'random' : 'sequential',
    pace: paceOf(job, type),
    o_direct: job.direct,
    io_priority: job.idle ? 'idle' : 'normal',
    think: job.thinkTime,
    think_every: job.thinkBlocks,
    start: job.startDelay,
    run_for: job.runtime,
    phase: job.phase,
    ...(type === 'read' ? { invalidate: job.invalidate } : writerSettings(job)),
  };
}

const isEndless = (task: Part): boolean => task.size === 0 && task.run_for === 0;

/** On the high side: the time for which a task with a size keeps the device or itself busy. */
function workSeconds(task: Part, device: Part): number {
  const of = (key: string): number => Number(task[key] ?? 0);
  const calls = of('size') / of('block');
  const waitsEachTime = task.pattern === 'random' || task.o_sync === true || task.o_direct === true;
  const slowCalls = waitsEachTime ? calls : of('fsync_every') && calls / of('fsync_every');
  return (
    of('count') * (of('size') / Number(device.rate) + slowCalls * SLOW_CALL_SECONDS) +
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
    seconds += Math.max(...ends) + (together.some((task) => task.finish === 'fsync') ? ENDLESS_SECONDS : 0);
  }
  return Math.ceil(seconds / 10) * 10 + (tasks.some(isEndless) ? 0 : 10);
}

export function applyFio(base: Scenario, reading: Reading): { scenario: Scenario; remarks: string[] } {
  const [device] = base.devices;
  const jobs = reading.jobs.filter((job) => !onlyTrims(job.rw));
  if (!device || jobs.length === 0) throw new InputError('The fio file has no job that reads or writes.');
  const remarks: string[] = [];
  const nameFor = namer(base.devices);
  const tasks = jobs.map((job) => {
    const name = nameFor(job.name);
    if (name !== job.name) remarks.push(`The job ${quote(job.name)} is the task ${name}.`);
    return taskFor(job, name);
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
  const files = jobs.reduce((sum, job) => sum + job.numjobs * (job.size || job.fileSize), 0);
  if (files > room)
    remarks.push(`The files come to ${formatBytes(files)}, but ${device.name} holds ${formatBytes(room)}.`);

  const until = tasks.some(isEndless) ? 'duration' : 'done';
  return { scenario: readScenario({ ...base, duration, until, tasks, events }), remarks };
}
