/** A scenario as the list of orders that loads it into the engine. */
import { devicesOf } from '../scenario/devices';
import { requireSlot, slotsOf, valueIn, type Slot } from '../scenario/names';
import type { Part, Scenario } from '../scenario/scenario';
import { readScript } from '../scenario/script';
import { SETTINGS, type Value } from '../scenario/settings';
import { MEMBERS } from './abi';
import { encodeValue, toNs } from './setting-codes';

export type Order = readonly [atNs: number, action: number, setting: number, index: number, value: number];

/** All that the engine needs to know. It holds no names. */
export interface Program {
  readonly devices: number;
  readonly tasks: number;
  readonly durationNs: number;
  readonly mayEndEarly: boolean;
  readonly orders: readonly Order[];
}

const BEFORE_THE_RUN = -1;

function stepsOf({ commands }: Part, task: number): Order[] {
  return commands === undefined
    ? []
    : readScript(String(commands)).steps.flatMap(({ call, file, offset, amount }): Order[] => [
        [BEFORE_THE_RUN, MEMBERS.action.indexOf('step'), MEMBERS.call.indexOf(call), task, amount],
        [BEFORE_THE_RUN, MEMBERS.action.indexOf('step_place'), file, task, offset],
      ]);
}

export function compile(scenario: Scenario): Program {
  const deviceNames = scenario.devices.map((device) => device.name);
  const devices = devicesOf(scenario);
  /** A write to a device goes to all that are like it. */
  const write = (atNs: number, { setting, index }: Slot, value: Value): Order[] =>
    (setting.scope === 'device'
      ? devices.flatMap(({ original }, at) => (original === index ? [at] : []))
      : [index]
    ).map((target) => [
      atNs,
      MEMBERS.action.indexOf('set'),
      SETTINGS.indexOf(setting),
      target,
      encodeValue(setting, value, deviceNames),
    ]);
  const timed = scenario.events.flatMap((event): Order[] =>
    event.type === 'set'
      ? write(toNs(event.at), requireSlot(scenario, event.name), event.value)
      : [[toNs(event.at), MEMBERS.action.indexOf('power_cut'), 0, 0, 0]],
  );
  return {
    devices: devices.length,
    tasks: scenario.tasks.length,
    durationNs: toNs(scenario.duration),
    mayEndEarly: scenario.until !== 'duration' || scenario.events.some(({ type }) => type === 'power_cut'),
    orders: [
      ...slotsOf(scenario).flatMap((slot) => write(BEFORE_THE_RUN, slot, valueIn(slot))),
      ...scenario.tasks.flatMap(stepsOf),
      ...timed,
    ],
  };
}
