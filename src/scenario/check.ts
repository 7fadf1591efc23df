/** The limits between settings. They are checked once, after all changes have been applied. */
import { assign, timedWrite } from './assign';
import { extraDevices } from './devices';
import { formatCount, formatSeconds } from './format';
import { InputError, quote } from './input-error';
import { LIMITS } from './limits';
import type { Part, Scenario } from './scenario';
import { readScript, type Script } from './script';
import { PAGE_BYTES } from './settings';

export function requireAtMost(what: string, count: number, limit: number): void {
  if (count > limit)
    throw new InputError(`The limit is ${formatCount(limit)} ${what}, and this has ${formatCount(count)}.`);
}

export function requireShallow(data: unknown): void {
  const nested = (item: unknown): item is object => typeof item === 'object' && item !== null;
  let level = [data].filter(nested);
  for (let depth = 1; level.length > 0; depth++) {
    if (depth > LIMITS.nesting)
      throw new InputError(
        `The scenario’s lists and objects nest too deeply. The limit is ${LIMITS.nesting} levels.`,
      );
    level = [...new Set(level.flatMap((item) => Object.values(item).filter(nested)))];
  }
}

function requireOrdered(part: Part, lower: string, upper: string, when: string): void {
  if (Number(part[lower]) > Number(part[upper])) {
    throw new InputError(
      `${part.name}.${lower} (${String(part[lower])}) cannot be above ${part.name}.${upper} (${String(part[upper])})${when}.`,
    );
  }
}

function checkDevices({ devices, tasks }: Scenario, when: string): void {
  let reserved = 0;
  for (const device of devices) {
    requireOrdered(device, 'min_ratio', 'max_ratio', when);
    checkFlash(device);
    requireOrdered(device, 'seek_min', 'seek_max', when);
    const alike = tasks.reduce(
      (total, task) => total + (task.device === device.name ? extraDevices(task) : 0),
      1,
    );
    reserved += alike * Number(device.min_ratio ?? 0);
    if (reserved >= 100) {
      throw new InputError(
        `${device.name}.min_ratio (${String(device.min_ratio)}) brings the sum over all devices to ${reserved}${when}. It must stay below 100.`,
      );
    }
  }
}

function checkBuffers({ sysctls, fs }: Scenario, when: string): void {
  const [low, high] = [Number(sysctls['vfs.lodirtybuffers']), Number(sysctls['vfs.hidirtybuffers'])];
  if (low >= high) {
    throw new InputError(
      `vfs.lodirtybuffers (${low}) must be below vfs.hidirtybuffers (${high})${when}. Otherwise bufdaemon would rest while writers wait for it.`,
    );
  }
  if (Number(fs.iosize_max) < Number(fs.block_size)) {
    throw new InputError(
      `fs.iosize_max (${String(fs.iosize_max)}) must be at least one block, and fs.block_size is ${String(fs.block_size)}.`,
    );
  }
}

function checkPages(task: Part, { steps }: Script, devices: readonly Part[]): void {
  const device = devices.find(({ name }) => name === task.device);
  const pages = Number(device?.logical_pages) * Number(device?.stripes);
  const beyond = steps.find(
    ({ call, offset, amount }) => call !== 'none' && pages > 0 && offset + amount > pages * PAGE_BYTES,
  );
  if (device && beyond)
    throw new InputError(
      `${task.name}.commands has ${quote(beyond.text)}, but the pages of ${device.name} run from 0 to ${pages - 1}. Raise ${device.name}.logical_pages.`,
    );
}

function checkFlash({ name, mode, logical_pages, blocks, pages_per_block, capacity }: Part): void {
  const [logical, physical] = [
    Number(logical_pages) || Number(capacity) / PAGE_BYTES,
    Number(blocks) * Number(pages_per_block),
  ];
  if (mode === 'direct' && physical > 0 && physical < Math.floor(logical))
    throw new InputError(
      `In direct mode each logical page needs its own place, but ${name}.blocks times ${name}.pages_per_block is ${formatCount(physical)} and there are ${formatCount(Math.floor(logical))} logical pages.`,
    );
}

function checkTasks({ tasks, devices }: Scenario): void {
  let copies = 0;
  let files = 0;
  let steps = 0;
  let deviceCount = devices.length;
  for (const task of tasks) {
    copies += Number(task.count);
    if (copies > LIMITS.tasks) {
      throw new InputError(
        `${task.name}.count (${String(task.count)}) brings the running tasks to ${copies}. The limit is ${LIMITS.tasks}.`,
      );
    }
    const script = task.commands === undefined ? undefined : readScript(String(task.commands));
    if (script) checkPages(task, script, devices);
    steps += script?.steps.length ?? 0;
    requireAtMost('calls in scripts', steps, LIMITS.scriptSteps);
    files += Number(task.count) * Number(task.files ?? Math.max(script?.files.length ?? 1, 1));
    requireAtMost(`files (count times files, up to ${task.name})`, files, LIMITS.files);
    deviceCount += extraDevices(task);
    if (deviceCount > LIMITS.devices) {
      throw new InputError(
        `${task.name}.count (${String(task.count)}) with a device for each copy makes ${deviceCount} devices. The limit is ${LIMITS.devices}.`,
      );
    }
    if (
      task.planted &&
      (task.size === 0 ||
        task.pattern !== 'sequential' ||
        task.file_size !== 0 ||
        task.shared_file ||
        task.read_share !== 0 ||
        task.files !== 1)
    ) {
      throw new InputError(
        `${task.name}.planted needs a task that writes its own file once, in order: a size above 0, pattern sequential, and no file_size, files, read_share or shared_file. Change those, or set ${task.name}.planted=0.`,
      );
    }
    if (Number(task.io_depth) > 1 && (!task.o_direct || task.o_sync)) {
      throw new InputError(
        `${task.name}.io_depth (${String(task.io_depth)}) needs ${task.name}.o_direct=1 and no o_sync. Other calls are made one at a time.`,
      );
    }
    if (task.type === 'think' && task.compute === 0 && task.think === 0) {
      throw new InputError(
        `${task.name} has nothing to do. Give ${task.name}.compute or ${task.name}.think a time above 0.`,
      );
    }
  }
}

function checkEvents(scenario: Scenario): void {
  requireAtMost('timed events', scenario.events.length, LIMITS.events);
  if (scenario.events.length === 0) return;
  const live = structuredClone(scenario);
  for (const event of scenario.events) {
    const moment = formatSeconds(event.at);
    if (event.at > scenario.duration) {
      const what = event.type === 'set' ? `The change of ${event.name}` : 'power_cut';
      throw new InputError(
        `${what} at ${moment} comes after the end. It must be within duration, which is ${formatSeconds(scenario.duration)}.`,
      );
    }
    if (event.type !== 'set') continue;
    timedWrite(live, event.at, event.name, event.value);
    assign(live, event.name, event.value);
    checkDevices(live, ` at ${moment}`);
    checkBuffers(live, ` at ${moment}`);
  }
}

/** Puts the events in order of time, and throws if the scenario cannot be run. */
export function settle(scenario: Scenario): Scenario {
  scenario.events.sort((a, b) => a.at - b.at);
  checkTasks(scenario);
  checkDevices(scenario, '');
  checkBuffers(scenario, '');
  checkEvents(scenario);
  return scenario;
}
