/** A scenario as the list of orders that loads it into the engine. */
import { devicesOf } from '../scenario/devices';
import { namesFor, requireSlot, slotsOf, valueIn, type Slot } from '../scenario/names';
import { hasNames } from '../scenario/parts';
import { bytecodeOf, type Bytecode } from '../scenario/policy/bytecode';
import type { Part, Scenario } from '../scenario/scenario';
import { readScript, type Step } from '../scenario/script';
import { PAGE_BYTES, SETTINGS, type Value } from '../scenario/settings';
import { MEMBERS, type Member } from './abi';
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

/** On a file system with names, what is given comes first, as the calls that would make it. */
function stepsOf(scenario: Scenario, settings: Part, task: number): Order[] {
  if (settings.commands === undefined) return [];
  const { steps, inodes } = readScript(String(settings.commands));
  const named = hasNames(scenario, settings);
  const order = (action: Member<'action'>, setting: number, value: number): Order => [
    BEFORE_THE_RUN,
    MEMBERS.action.indexOf(action),
    setting,
    task,
    value,
  ];
  const ordersOf = ({
    call,
    file,
    inode,
    entry,
    to,
    offset,
    amount,
  }: Omit<Step, 'text' | 'line'>): Order[] => [
    order('step', MEMBERS.call.indexOf(call), amount),
    order('step_place', named ? inode : file, offset),
    ...(named ? [entry, to] : []).flatMap((name) =>
      name ? [order('step_name', name.name, name.directory)] : [],
    ),
  ];
  const givens = inodes.flatMap(({ given, entry, directory }, inode) => {
    if (given === undefined) return [];
    const call = directory ? 'mkdir' : given ? 'write' : 'close';
    const amount = given.length * PAGE_BYTES;
    return [...ordersOf({ call, file: inode, inode, entry, offset: 0, amount }), order('step_given', 0, 0)];
  });
  return [...givens, ...steps.flatMap(ordersOf)];
}

function ordersOfPolicy({ code, rules }: Bytecode): Order[] {
  const { action, opcode, gauge, mark, pick } = MEMBERS;
  return [
    ...code.map(({ opcode: name, place = 0, value = 0 }): Order => [
      BEFORE_THE_RUN,
      action.indexOf('instruction'),
      opcode.indexOf(name),
      typeof place === 'number'
        ? place
        : 'gauge' in place
          ? gauge.indexOf(place.gauge)
          : mark.indexOf(place.mark),
      value,
    ]),
    ...rules.map((rule): Order => [
      BEFORE_THE_RUN,
      action.indexOf('policy_rule'),
      pick.indexOf(rule.pick),
      rule.until,
      rule.gauge ? gauge.indexOf(rule.gauge.name) : -1,
    ]),
  ];
}

export function compile(scenario: Scenario): Program {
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
      encodeValue(setting, value, namesFor(setting, scenario)),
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
      ...scenario.tasks.flatMap((task, index) => stepsOf(scenario, task, index)),
      ...(scenario.policy === undefined ? [] : ordersOfPolicy(bytecodeOf(scenario.policy))),
      ...timed,
    ],
  };
}
