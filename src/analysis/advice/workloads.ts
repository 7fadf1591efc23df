/** The two workloads of a host: a person's own fio or dd lines, or ours, sized to show the symptom quickly. */
import { attempt } from '../../scenario/edit';
import { formatBytes } from '../../scenario/format';
import { applyReading, readPasted, type Reading } from '../../scenario/import';
import { InputError } from '../../scenario/input-error';
import { readScenario } from '../../scenario/read';
import type { Part, Scenario } from '../../scenario/scenario';
import { MiB, PAGE_BYTES } from '../../scenario/settings';
import type { Draft } from './draft';
import { speedOf } from './drives';
import { blockOf, deviceOf } from './roles';
import type { Symptom } from './symptoms';

/** What a job's line decides, if only by leaving it out. */
const JOB_KEYS = [
  'type',
  'count',
  'block',
  'pattern',
  'pace',
  'think',
  'file_size',
  'fsync_every',
  'sync_call',
  'o_sync',
  'o_direct',
  'io_depth',
];
/** These are ours to choose unless the line gives them. */
const OPEN_KEYS = ['size', 'start', 'run_for'];

/** The bulk writer keeps the device busy for this long, within the usual requests. To reach the limit it may make the most. */
const BUSY_SECONDS = 20;
const REQUESTS = { usual: 6000, most: 12_000 };
/** The victim makes about so many calls meanwhile, if nothing is in its way. */
const VICTIM_CALLS = 300;

/** The hard limit, as the kernel works it out. NaN under a kernel that has none. */
export const limitOf = ({ sysctls, machine }: Scenario): number =>
  Number(sysctls['vm.dirty_bytes']) ||
  Math.floor(Number(machine.dirtyable) / PAGE_BYTES) *
    Math.floor((Number(sysctls['vm.dirty_ratio']) * PAGE_BYTES) / 100);

/** The nearest of 1, 2, 5, 10 and so on. */
function roundish(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return Number((power * ([1, 2, 5].find((step) => value / power < step * 1.5) ?? 10)).toPrecision(1));
}

/** Two significant digits of whole MiB, and at least one. */
export const inWholeMiB = (bytes: number): number =>
  Math.max(Math.round(Number((bytes / MiB).toPrecision(2))), 1) * MiB;

function markJob(draft: Draft, task: Part): void {
  for (const key of [...JOB_KEYS, ...OPEN_KEYS.filter((open) => task[open])])
    draft.mark(`${task.name}.${key}`, 'pasted');
  if (task.finish !== 'exit') draft.mark(`${task.name}.finish`, 'pasted');
}

function jobIn(scenario: Scenario, text: string): Part {
  const reading = readPasted(text);
  const refused = reading.notes.find(({ verdict }) => verdict === 'refused');
  if (refused) throw new InputError(`Line ${refused.line}: ${refused.note}`);
  if (reading.jobs.length !== 1)
    throw new InputError(
      reading.jobs.length === 0
        ? 'This is no fio job or dd command. An example is: dd if=/dev/zero of=big bs=1M count=4096'
        : 'This box takes one job. Paste a file of several with the output of the command.',
    );
  return applyReading(scenario, { ...reading, kind: 'fio' }).scenario.tasks[0] as Part;
}

/** Gives the scenario its tasks. Jobs in the paste take the place of both of ours. */
export function addWorkloads(draft: Draft, symptom: Symptom, reading: Reading): void {
  if (reading.jobs.length > 0) {
    const { scenario, remarks } = applyReading(draft.scenario, { ...reading, kind: 'fio' });
    draft.scenario = scenario;
    draft.notes.push(...remarks);
    for (const task of scenario.tasks) markJob(draft, task);
    for (const { name } of scenario.tasks) draft.mark(`${name}.start`, 'pasted');
    return;
  }
  const ours = [
    ['victim_job', symptom.victim],
    ['bulk_job', symptom.bulk],
  ] as const;
  const tasks = ours.flatMap(([question, task]): object[] => {
    if (!task) return [];
    const text = draft.ask<string>(question, `Or a fio or dd line for ${task.name}`, '');
    const job = text.trim() === '' ? undefined : attempt(() => jobIn(draft.scenario, text));
    if (job instanceof InputError) draft.problems.set(question, job.message);
    if (!job || job instanceof InputError) return [task];
    markJob(draft, { ...job, name: task.name });
    return [{ ...job, name: task.name }];
  });
  draft.scenario = readScenario({ ...draft.scenario, tasks });
}

/** Small calls in a row dirty the same pages as large ones, and take far longer to simulate. */
function mergeCalls(draft: Draft, bulk: Part): void {
  const plain =
    bulk.pattern === 'sequential' && !['fsync_every', 'o_sync', 'o_direct', 'think'].some((key) => bulk[key]);
  if (!plain || blockOf(bulk) >= MiB / 8 || draft.origins.get(`${bulk.name}.block`) !== 'pasted') return;
  draft.notes.push(
    `${bulk.name} writes ${formatBytes(blockOf(bulk))} at a time. We ran 1 MiB, which dirties the same pages.`,
  );
  draft.mark(`${bulk.name}.block`, 'assumed');
  draft.assume(bulk.name, { block: MiB });
}

/** Chooses what nobody has given: enough data to reach the limit if that is quick, and a victim that samples it well. */
export function sizeWorkloads(draft: Draft, symptom: Symptom, victim: Part, bulk: Part): void {
  const device = deviceOf(draft.scenario, bulk);
  const [speed, limit] = [speedOf(device), limitOf(draft.scenario) || 0];
  const alone = victim.name === bulk.name;
  const most = REQUESTS.most * Number(device.max_request);
  const least = Math.min(BUSY_SECONDS * speed, REQUESTS.usual * Number(device.max_request));
  const total = alone ? Math.max(1.25 * limit, least / 4) : Math.min(Math.max(limit, least), most);
  const size = inWholeMiB(total / Math.max(Number(bulk.count), 1));
  const typed = draft.origins.get(`${bulk.name}.size`) === 'typed';
  const seconds =
    Math.min(typed && bulk.size ? Infinity : total, Number(bulk.size) * Number(bulk.count) || Infinity) /
    Math.min(speed, Number(bulk.pace) * Number(bulk.count) || Infinity);
  if (!alone && Number(bulk.size) > 2 * size && draft.origins.get(`${bulk.name}.size`) === 'pasted') {
    draft.remarks.push(
      `${bulk.name} writes ${formatBytes(Number(bulk.size))}. We ran the first ${formatBytes(size)}.`,
    );
    draft.mark(`${bulk.name}.size`, 'assumed');
  }
  if (total < limit / 2 && !draft.isGiven(`${bulk.name}.size`) && !bulk.run_for)
    draft.remarks.push(
      `To be quick, we gave ${bulk.name} only ${formatBytes(size)}, and this machine may hold ${formatBytes(limit)} unsaved. So most of it is written by its last sync. If yours is larger, type its amount.`,
    );
  mergeCalls(draft, bulk);
  draft.assume(bulk.name, {
    ...(!bulk.run_for && { size }),
    block: MiB * 2 ** Math.min(Math.max(Math.ceil(Math.log2(total / MiB / 8192)), 0), 6),
    start: alone ? 0 : roundish(seconds / 6),
    // So that it is timed until its data is safe, and the run lasts that long.
    finish: symptom.bulk.finish,
  });
  if (!alone) draft.assume(victim.name, { think: Math.max(roundish(seconds / VICTIM_CALLS), 1e-3) });
}
