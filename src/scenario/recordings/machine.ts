/**
 * The machine on which the recordings were made, and how a set-up becomes a scenario on it.
 * These constants were chosen with the eight recordings in view. All recordings share them.
 */
import { InputError, quote } from '../input-error';
import { LIMITS } from '../limits';
import { NAME_PATTERN, RESERVED_NAMES, readScenario } from '../read';
import type { Scenario } from '../scenario';
import { KiB, MiB, PAGE_BYTES } from '../settings';
import type { Setup } from './setup';

const COPY_MIB_S = 790;

const MACHINE = {
  cache_overhead: 35,
  timeslice: '4ms',
  wake_order: 'first',
  list_lock_hold: 0,
  flusher_wake: '20us',
  flusher_wake_per_task: '1ms',
  idle_before: '10s',
  boot_limit_permille: 3,
};

const NULL_BLK = {
  type: 'fixed',
  scheduler: 'fifo',
  latency: '11us',
  page_time: '1us',
  whole_requests: true,
  capacity: '1024TiB',
};

/** Requests that a busy device holds besides those it is serving. */
const WAITING_REQUESTS = 3;

/** A set-up from a faster or slower computer brings its own speed. Small differences are noise. */
function copyRate(setup: Setup): number {
  const speeds = setup.writers.flatMap((writer) => writer.unthrottled_mib_s ?? []).sort((a, b) => a - b);
  const median = speeds[Math.floor(speeds.length / 2)] ?? COPY_MIB_S;
  return Math.round((Math.abs(median / COPY_MIB_S - 1) > 0.15 ? median : COPY_MIB_S) * MiB);
}

/** Hands out names that a scenario accepts, as close as possible to those asked for. */
export function namer(): (wanted: string, fallback: string) => string {
  const taken = new Set(RESERVED_NAMES);
  return (wanted, fallback) => {
    let name = NAME_PATTERN.test(wanted) && !taken.has(wanted) ? wanted : fallback;
    for (let suffix = taken.size; taken.has(name); suffix++) name = `${fallback}${suffix}`;
    taken.add(name);
    return name;
  };
}

/** Neighbouring writers that are alike become copies of one task, so threads keep the writers' order. */
function tasksFor(setup: Setup, deviceNames: readonly string[], nameFor: ReturnType<typeof namer>): object[] {
  const groups: { first: string; count: number; settings: object }[] = [];
  for (const writer of setup.writers) {
    const device = deviceNames[setup.devices.findIndex(({ name }) => name === writer.device)];
    if (!device)
      throw new InputError(
        `The writer ${quote(writer.name)} uses the device ${quote(writer.device)}, which is not among the devices.`,
      );
    const settings = {
      device,
      block: Math.ceil(writer.block_kib * KiB),
      size: Math.ceil((writer.total_mib ?? 0) * MiB),
      pace: Math.ceil((writer.pace_mib_s ?? 0) * MiB),
      start: writer.start_s,
      finish: writer.fsync ? 'fsync' : 'exit',
    };
    const last = groups.at(-1);
    if (last && JSON.stringify(last.settings) === JSON.stringify(settings)) last.count++;
    else groups.push({ first: writer.name, count: 1, settings });
  }
  return groups.map(({ first, count, settings }) => ({
    name: nameFor(count > 1 ? 'writer' : first, 'writer'),
    count,
    ...settings,
  }));
}

/** The set-up as a scenario's file. */
export function fileForSetup(setup: Setup): { devices: { name: string }[] } & Record<string, unknown> {
  const twice = setup.devices.find(
    ({ name }, index) => setup.devices.findIndex((other) => other.name === name) < index,
  );
  if (twice) throw new InputError(`Two devices are named ${quote(twice.name)}. Each needs its own name.`);
  const nameFor = namer();
  const devices = setup.devices.map((device) => ({
    name: nameFor(device.name, 'device'),
    ...NULL_BLK,
    rate: Math.round((device.max_sectors_kb * KiB * 1e9) / device.completion_ns),
    max_request: device.max_sectors_kb * KiB,
    parallel: device.queue_depth,
    queue_slots: device.queue_depth + WAITING_REQUESTS,
    min_ratio: device.min_ratio,
    max_ratio: device.max_ratio,
  }));
  return {
    version: 1,
    title: setup.name.slice(0, LIMITS.titleLength),
    duration: setup.duration_s,
    machine: {
      ...MACHINE,
      dirtyable: setup.dirtyable_pages.start * PAGE_BYTES,
      cpus: setup.cpus,
      hz: setup.hz,
      copy_rate: copyRate(setup),
    },
    sysctls: Object.fromEntries(Object.entries(setup.sysctl).map(([key, value]) => [`vm.${key}`, value])),
    devices,
    tasks: tasksFor(
      setup,
      devices.map((device) => device.name),
      nameFor,
    ),
  };
}

export const scenarioForSetup = (setup: Setup): Scenario => readScenario(fileForSetup(setup));

/** The ways in which a set-up goes beyond what the recordings cover. */
export function caveatsFor(setup: Setup): string[] {
  const caveats: [boolean, string][] = [
    [
      !/^6\.1(?!\d)/.test(setup.kernel),
      `The kernel is ${quote(setup.kernel)}, and the prediction follows the rules of Linux 6.1.`,
    ],
    [
      setup.devices.some((device) => device.wbt_lat_usec),
      'Writeback throttling (wbt_lat_usec) is not modelled, and was ignored.',
    ],
    [
      setup.devices.some((device) => device.queue_depth > 1),
      'No recording has a queue_depth above 1, so that part is unchecked.',
    ],
    [setup.cpus > 1, 'No recording has more than one CPU, so that part is unchecked.'],
  ];
  return caveats.filter(([applies]) => applies).map(([, text]) => text);
}
