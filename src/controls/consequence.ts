/** What a setting's value comes to on this machine. Thresholds are the engine's own, at the playhead. */
import type { Scene } from '../narration/scene';
import { formatBytes, formatRate, formatSeconds } from '../scenario/format';
import { valueIn, type Slot } from '../scenario/names';
import type { Scenario } from '../scenario/scenario';
import { isNumeric } from '../scenario/settings';

/** The little that consequences need to know of the machine. */
export interface Facts {
  readonly limit: number;
  readonly freerun: number;
  readonly background: number;
  readonly device: string;
}

export function factsOf({ marks, devices }: Scene): Facts | undefined {
  const { limit, freerun, background } = marks;
  return limit === undefined || freerun === undefined || background === undefined
    ? undefined
    : { limit, freerun, background, device: devices[0]?.name ?? '' };
}

/** Whether a ratio or its twin in bytes is the one not in use. */
export function isOff({ setting, owner }: Slot): boolean {
  if (!isNumeric(setting) || !setting.twin || owner[setting.key] !== 0) return false;
  return setting.unit === 'bytes' || owner[setting.twin.key] !== 0;
}

function forSysctl(slot: Slot, scenario: Scenario, facts: Facts): string {
  const { setting } = slot;
  const value = Number(valueIn(slot));
  const memory = Number(scenario.machine.dirtyable);
  if (isOff(slot) && isNumeric(setting)) return `Off: ${setting.twin?.key ?? ''} is in charge`;
  if (setting.unit === 'centisecs') {
    if (setting.key.includes('expire')) return `${formatSeconds(value / 100)}, however little is dirty`;
    return value === 0
      ? 'Never: old data is not written for its age'
      : `Every ${formatSeconds(value / 100)}, while a file is dirty`;
  }
  const asked = setting.unit === 'percent' ? (memory * value) / 100 : value;
  const amount = setting.unit === 'percent' ? `${value}% = ${formatBytes(asked)}` : formatBytes(asked);
  if (setting.key.includes('background')) {
    return asked >= facts.limit
      ? `${amount} is not below the limit, so half the limit is used`
      : `${amount}; pauses begin at ${formatBytes(facts.freerun)}`;
  }
  const rate = Number(scenario.devices.find(({ name }) => name === facts.device)?.rate);
  return rate > 0 ? `${amount}, or ${formatSeconds(asked / rate)} of ${facts.device}’s work` : amount;
}

export function consequenceOf(slot: Slot, scenario: Scenario, facts: Facts | undefined): string {
  const { setting, owner } = slot;
  const value = Number(valueIn(slot));
  if (setting.scope === 'sysctl') return facts ? forSysctl(slot, scenario, facts) : '';
  if (isNumeric(setting) && setting.zero && value === 0) return `0 means “${setting.zero}”`;
  const device = scenario.devices.find(({ name }) => name === owner.device);
  switch (`${setting.scope}.${setting.key}`) {
    case 'device.rate':
      return facts
        ? `Drains the hard limit in ${formatSeconds(facts.limit / value)}`
        : `1 GiB takes ${formatSeconds(2 ** 30 / value)}`;
    case 'device.max_ratio':
    case 'device.min_ratio':
      return facts ? `${value}% of the limit = ${formatBytes((facts.limit * value) / 100)}` : '';
    case 'task.size':
      return device ? `${formatSeconds(value / Number(device.rate))} of ${device.name}’s work` : '';
    case 'task.count':
      return device && value > 1
        ? `A fair share of ${device.name} is ${formatRate(Number(device.rate) / value)}`
        : setting.help;
    case 'machine.dirtyable':
      return facts
        ? `${formatBytes(value)}, with the hard limit at ${formatBytes(facts.limit)}`
        : formatBytes(value);
    default:
      return setting.help.replaceAll('`', '');
  }
}
