/**
 * The one settings table, put together from what the parts declare. Sliders, validation, links, the
 * command line, the reference page and the engine's C structs are all made from it.
 */
import { ALL_PARTS, namesOf, Parts, type Declaration, type Kind } from '../parts';
import { inOrder } from '../parts/numbering';
import { REGISTRY } from '../parts/registry';
import type { Values } from '../setup';
import { PREFIXES, SCOPES, type DeclaredSetting, type Scope, type Setting } from './types';

export type { KernelName } from '../parts/declared';
export * from './types';

export const KERNELS = namesOf('kernel');
/** That of a scenario which names none. It is part of the format, so it is not the newest. */
export const USUAL_KERNEL = 'linux-6.1';
export const DEVICE_TYPES = namesOf('device');

/** Its name on the reference page, such as `DEVICE.rate`. */
export const genericName = ({ scope, key }: Setting): string => PREFIXES[scope] + key;

/** The same, but unlike that of any other kernel's setting. */
export const uniqueName = ({ scope, key, cName }: Setting): string => PREFIXES[scope] + (cName ?? key);

function placed(name: string, declared: DeclaredSetting): Setting {
  const prefixed = SCOPES.find((scope) => PREFIXES[scope] && name.startsWith(PREFIXES[scope]));
  const scope = prefixed ?? (name.includes('.') ? 'sysctl' : 'run');
  return { ...declared, scope, key: name.slice(PREFIXES[scope].length) };
}

/** A setting whose choices are the parts of one kind. */
function chooser(kind: Kind, name: string, usual: string, label: string, ...opening: string[]): Setting {
  const sentences = REGISTRY[kind].flatMap((part) => new Parts([part]).all('help').slice(0, 1));
  const help = [...opening, ...new Set(sentences)].join(' ');
  return placed(name, { unit: 'choice', choices: namesOf(kind), default: usual, label, help });
}

export const CHOOSERS = {
  kernel: chooser('kernel', 'kernel', USUAL_KERNEL, 'Kernel', 'Whose rules the machine follows.'),
  device: chooser('device', 'DEVICE.type', 'fixed', 'Kind of device'),
  scheduler: chooser('scheduler', 'DEVICE.scheduler', 'sorted', 'Order of service'),
};

/** A setting exists wherever a part is chosen that declares or shares it. */
function settingsOf(declaration: Declaration): Setting[] {
  const having = (kind: Kind, wanted = declaration): string[] | undefined => {
    const names = namesOf(kind, ({ declarations }) => declarations.includes(wanted));
    return names.length > 0 ? names : undefined;
  };
  const [kernels, types, schedulers] = [
    having('kernel', declaration.needs),
    having('device'),
    having('scheduler'),
  ];
  return Object.entries(declaration.settings ?? {}).map(([name, declared]) => ({
    kernels,
    types,
    when: schedulers && { key: CHOOSERS.scheduler.key, among: schedulers },
    ...placed(name, declared),
  }));
}

/** A setting's place in this list is its number in the engine. */
export const SETTINGS: readonly Setting[] = inOrder(
  'settings',
  [...Object.values(CHOOSERS), ...ALL_PARTS.declarations.flatMap(settingsOf)],
  uniqueName,
);

const BY_SCOPE = new Map(
  SCOPES.map((scope) => [scope, SETTINGS.filter((setting) => setting.scope === scope)]),
);

export const settingsIn = (scope: Scope): readonly Setting[] => BY_SCOPE.get(scope) ?? [];

/** Kernels may have different settings under one key. */
export function settingsNamed(scope: Scope, key: string): Setting[] {
  return settingsIn(scope).filter((setting) => setting.key === key);
}

export const hasSetting = (kernel: string, { kernels }: Setting): boolean =>
  kernels?.includes(kernel) ?? true;

/** The kernel's own setting of that name, or else another kernel's. */
export function findSetting(scope: Scope, key: string, kernel: string): Setting | undefined {
  const named = settingsNamed(scope, key);
  return named.find((setting) => hasSetting(kernel, setting)) ?? named[0];
}

/** The choice that stands in a setting's way, among the values beside it, and what it would have to be. */
export function obstacleTo({ types, when }: Setting, beside: Readonly<Values>): Setting['when'] {
  if (types && !types.includes(String(beside.type))) return { key: 'type', among: types };
  return when && !when.among.includes(String(beside[when.key])) ? when : undefined;
}

/** Whether other settings beside this one come and go with its value. */
export const decidesOthers = ({ scope, key }: Setting): boolean =>
  key === 'kernel' ||
  key === 'type' ||
  SETTINGS.some((other) => other.scope === scope && other.when?.key === key);
