/** The limits between settings, with those that the parts declare. They are checked once, after all changes have been applied. */
import { assign, timedWrite } from './assign';
import { extraDevices } from './devices';
import { formatCount, formatSeconds } from './format';
import { InputError } from './input-error';
import { LIMITS } from './limits';
import { hasNames, partsOf } from './parts';
import type { Part, Scenario } from './scenario';
import { readScript, ScriptError, type Script } from './script';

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

function checkCalls({ withNames, onFlatFiles }: Script, task: Part, named = false): void {
  const [command, problem] = (named ? withNames : onFlatFiles) ?? [];
  const cure = named
    ? ''
    : `, and ${String(task.device)} has flat files. Set fs.type=ext4, on a local device`;
  if (command) throw new ScriptError(`${task.name}.commands`, command, `${problem}${cure}`);
}

function checkCounts(scenario: Scenario): void {
  const { tasks, devices } = scenario;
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
    const named = script && hasNames(scenario, task);
    if (script) checkCalls(script, task, named);
    steps +=
      (script?.steps.length ?? 0) + (script?.inodes.filter(({ given }) => given !== undefined).length ?? 0);
    requireAtMost('calls in scripts', steps, LIMITS.scriptSteps);
    files +=
      Number(task.count) *
      Number(task.files ?? Math.max((named ? script.inodes : script?.files)?.length ?? 1, 1));
    requireAtMost(`files (count times files, up to ${task.name})`, files, LIMITS.files);
    deviceCount += extraDevices(task);
    if (deviceCount > LIMITS.devices) {
      throw new InputError(
        `${task.name}.count (${String(task.count)}) with a device for each copy makes ${deviceCount} devices. The limit is ${LIMITS.devices}.`,
      );
    }
  }
}

function checkEvents(scenario: Scenario): void {
  requireAtMost('timed events', scenario.events.length, LIMITS.events);
  if (scenario.events.length === 0) return;
  const live = structuredClone(scenario);
  const checks = partsOf(scenario).all('checkLive');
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
    for (const check of checks) check(live, ` at ${moment}`);
  }
}

/** Puts the events in order of time, and throws if the scenario cannot be run. */
export function settle(scenario: Scenario): Scenario {
  scenario.events.sort((a, b) => a.at - b.at);
  checkCounts(scenario);
  const parts = partsOf(scenario);
  for (const check of [...parts.all('check'), ...parts.all('checkLive')]) check(scenario, '');
  checkEvents(scenario);
  return scenario;
}
