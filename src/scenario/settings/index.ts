/**
 * The one settings table. Sliders, validation, links, the command line, the reference page and
 * the engine's C structs are all made from it.
 */
import { DEVICE_SETTINGS } from './devices';
import { FREEBSD_SETTINGS } from './freebsd';
import { MACHINE_SETTINGS, RUN_SETTINGS } from './machine';
import { SYSCTL_SETTINGS } from './sysctls';
import { TASK_SETTINGS } from './tasks';
import type { Scope, Setting } from './types';

export * from './types';

/** A setting's place in this list is its number in the engine. No saved format holds that number. */
export const SETTINGS: readonly Setting[] = [
  ...RUN_SETTINGS,
  ...MACHINE_SETTINGS,
  ...SYSCTL_SETTINGS,
  ...FREEBSD_SETTINGS,
  ...DEVICE_SETTINGS,
  ...TASK_SETTINGS,
];

export function settingsIn(scope: Scope): Setting[] {
  return SETTINGS.filter((setting) => setting.scope === scope);
}

export function findSetting(scope: Scope, key: string): Setting | undefined {
  return SETTINGS.find((setting) => setting.scope === scope && setting.key === key);
}

/** Whether this kernel, and this type of device or task, has the setting. */
export function applies(setting: Setting, kernel: string, type?: string): boolean {
  const within = (list: readonly string[] | undefined, item: string | undefined): boolean =>
    list === undefined || (item !== undefined && list.includes(item));
  return within(setting.kernels, kernel) && within(setting.types, type);
}
