/** The parts that a scenario has, and the way to ask them what they do. */
import type { Setup, Values } from '../setup';
import type { Declaration, FileSystem } from './declaration';
import type { Feature } from './features';
import { REGISTRY } from './registry';

export type { Declaration, Feature };
export type Kind = keyof typeof REGISTRY;

/** Some parts, with all that they share. */
export class Parts {
  /** Each comes before those that it shares. */
  readonly declarations: readonly Declaration[];

  private readonly gathered: Partial<Record<keyof Declaration, readonly unknown[]>> = {};

  constructor(parts: readonly Declaration[]) {
    const within = (part: Declaration): Declaration[] => [part, ...(part.shares ?? []).flatMap(within)];
    this.declarations = parts.flatMap(within).filter((part, at, all) => all.lastIndexOf(part) === at);
  }

  readonly has = (feature: Feature): boolean => this.all('features').some((own) => own.includes(feature));

  /** What each declares under this key, the most particular first. */
  all<Key extends keyof Declaration>(key: Key): readonly NonNullable<Declaration[Key]>[] {
    this.gathered[key] ??= this.declarations
      .map((part) => part[key])
      .filter((declared) => declared !== undefined);
    return this.gathered[key] as readonly NonNullable<Declaration[Key]>[];
  }
}

const assembled = new Map<string, Parts>();

/** Every frame asks what the machine is made of, so each set of parts is put together only once. */
function assemble(parts: readonly Declaration[]): Parts {
  const key = parts.map(({ name }) => name).join();
  const whole = assembled.get(key) ?? new Parts(parts);
  assembled.set(key, whole);
  return whole;
}

export const ALL_PARTS = new Parts(Object.values(REGISTRY).flat());

const named = (kind: Kind, names: readonly unknown[]): Declaration[] =>
  REGISTRY[kind].filter(({ name }) => names.includes(name));

/** The names of the parts of one kind that pass a test, in the registry's order. */
export const namesOf = <K extends Kind>(
  kind: K,
  test: (part: Parts) => boolean = () => true,
): (typeof REGISTRY)[K][number]['name'][] =>
  REGISTRY[kind].filter((part) => test(assemble([part]))).map(({ name }) => name);

export const kernelOf = ({ kernel }: Pick<Setup, 'kernel'>): Parts => assemble(named('kernel', [kernel]));

function serving(devices: readonly Values[]): Declaration[] {
  const chosen = (key: string): unknown[] => devices.map((device) => device[key]);
  return [
    ...named('device', chosen('type')),
    ...named('scheduler', chosen('scheduler')),
    ...REGISTRY.throttle,
  ];
}

/** A device's model, scheduler and throttles. */
export const partsOfDevice = (device: Values): Parts => assemble(serving([device]));

/** All that the machine is made of. */
export function partsOf({ kernel, fs, devices }: Setup): Parts {
  const fileSystems: readonly FileSystem[] = REGISTRY.fileSystem;
  return assemble([
    ...serving(devices),
    ...fileSystems.filter(({ mounted }) => mounted(fs)).slice(-1),
    ...named('kernel', [kernel]),
    ...REGISTRY.core,
  ]);
}

export function lastingRateOf(device: Values): number {
  const rate = Number(device.rate) * Number(device.stripes ?? 1);
  return partsOfDevice(device).all('lastingRate')[0]?.(device, rate) ?? rate;
}

/** Whether a task's files lie on a file system with names. */
export function hasNames(setup: Setup, task: Values | undefined): boolean {
  const device = setup.devices.find(({ name }) => name === task?.device);
  return device !== undefined && partsOf(setup).has('names') && !partsOfDevice(device).has('remote');
}
