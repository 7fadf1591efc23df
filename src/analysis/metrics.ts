/** The flat numbers that sum up a run. Its parts declare them, and docs/command-line.md defines them. */
import type { Report } from '../engine/abi';
import { deviceColumn, groupColumn, headColumn, rowsOf, type Series } from '../engine/series';
import { devicesOf } from '../scenario/devices';
import { formatBytes, formatCount, formatNs } from '../scenario/format';
import { LIMITS } from '../scenario/limits';
import { partsOf, partsOfDevice, type Parts } from '../scenario/parts';
import type { Measures, Outcome } from '../scenario/parts/measures';
import { inOrder } from '../scenario/parts/numbering';
import { accountOfStop } from '../scenario/policy/account';
import type { Scenario } from '../scenario/scenario';
import { eventBudgetFor } from './headway';
import { cpuProfile, lockTable } from './lockmeter';

export type Metrics = Record<string, number>;

export const metricsIn = (parts: Parts): Measures[] =>
  inOrder('first metrics', parts.all('metrics').flat(), ({ names }) => names[0] ?? '');

export function metricsOf(scenario: Scenario, report: Report, series: Series): Metrics {
  const parts = partsOf(scenario);
  const rows = rowsOf(series);
  const outcome: Outcome = {
    setup: scenario,
    report,
    has: parts.has,
    devices: devicesOf(scenario).map((device) => ({ ...device, has: partsOfDevice(device.settings).has })),
    samples: (field) => rows.map(headColumn(series, field)),
    deviceSamples: (device, field) => rows.map(deviceColumn(series, device, field)),
    groupSamples: (group, field) => rows.map(groupColumn(series, group, field)),
    locks: lockTable(Number(scenario.machine.cpus), report),
    profile: cpuProfile(report),
  };
  const metrics: Metrics = {};
  for (const [name, value] of metricsIn(parts).flatMap(({ take }) => take(outcome)))
    if (typeof value === 'number' && value >= 0)
      metrics[name] = Number.isInteger(value) ? value : Number(value.toPrecision(9));
  return metrics;
}

/** Why the run was cut short, if it was. */
export function stoppedBecause(scenario: Scenario, report: Report): string | undefined {
  const { run, report_device } = report;
  const when = `The run stopped at ${formatNs(run.now_ns)}`;
  const device = devicesOf(scenario)[run.full_device]?.settings;
  const account = accountOfStop(scenario, report);
  if (account) return `${when}: ${account}`;
  if (run.status === 'event_budget') {
    const enough = eventBudgetFor(scenario, report);
    const cure =
      enough > scenario.event_budget
        ? `Raise that (--set event_budget=${enough}${enough < LIMITS.eventBudget ? ' should do' : ' is the most'}), or shorten the run.`
        : 'That is the most, so shorten the run.';
    return `${when}: it used up its event_budget of ${formatCount(scenario.event_budget)}. ${cure}`;
  }
  if (run.status === 'memory_budget') {
    return `${when}: the engine’s state grew by its whole memory budget of ${formatBytes(LIMITS.engineStateBytes)}. Use larger blocks, smaller files or a lower dirty limit.`;
  }
  const flash = devicesOf(scenario)[report_device.findIndex(({ flash_full }) => flash_full)]?.settings.name;
  if (flash)
    return `${when}: the device ${flash} is full, with no free block left to write to. Give it more (${flash}.blocks or ${flash}.spare), or let cleaning start sooner (${flash}.gc_high_blocks).`;
  if (run.status === 'device_full' && device) {
    const key = device.logical_pages ? 'logical_pages' : 'capacity';
    return `${when}: the device ${device.name} is full. Raise ${device.name}.${key}, which is ${(key === 'capacity' ? formatBytes : formatCount)(Number(device[key]))}, or write less.`;
  }
  return undefined;
}
