/**
 * The one settings table. Sliders, validation, links, the command line, the reference page and
 * the engine's C structs are all made from it.
 */
import { DEVICE_SETTINGS } from './devices';
import { CALL_SETTINGS, DRIVE_CACHE_SETTINGS, JOURNAL_SETTINGS } from './durability';
import { FREEBSD_SETTINGS } from './freebsd';
import { JOB_SETTINGS } from './jobs';
import { LINUX_2_4_SETTINGS } from './linux-2.4';
import { MACHINE_SETTINGS, RUN_SETTINGS } from './machine';
import { SSD_SETTINGS } from './ssd';
import { SYSCTL_SETTINGS } from './sysctls';
import { TASK_SETTINGS } from './tasks';
import type { Scope, Setting } from './types';

export * from './types';

/**
 * A setting's place in this list is its number in the engine. No saved format holds that number, but
 * a timed change puts it in the trace hash, so new settings go at the end.
 */
export const SETTINGS: readonly Setting[] = [
  ...RUN_SETTINGS,
  ...MACHINE_SETTINGS,
  ...SYSCTL_SETTINGS,
  ...FREEBSD_SETTINGS,
  ...DEVICE_SETTINGS,
  ...DRIVE_CACHE_SETTINGS,
  ...SSD_SETTINGS,
  ...TASK_SETTINGS,
  ...CALL_SETTINGS,
  ...JOURNAL_SETTINGS,
  ...LINUX_2_4_SETTINGS,
  ...JOB_SETTINGS,
];

export function settingsIn(scope: Scope): Setting[] {
  return SETTINGS.filter((setting) => setting.scope === scope);
}

/** Kernels may have different settings under one key. */
export function settingsNamed(scope: Scope, key: string): Setting[] {
  return SETTINGS.filter((setting) => setting.scope === scope && setting.key === key);
}

export function hasSetting(kernel: string, setting: Setting): boolean {
  return applies(setting, kernel, setting.types?.[0]);
}

/** The kernel's own setting of that name, or else another kernel's. */
export function findSetting(scope: Scope, key: string, kernel: string): Setting | undefined {
  const named = settingsNamed(scope, key);
  return named.find((setting) => hasSetting(kernel, setting)) ?? named[0];
}

/** Whether this kernel, and this type of device or task, has the setting. */
export function applies(setting: Setting, kernel: string, type?: string): boolean {
  const within = (list: readonly string[] | undefined, item: string | undefined): boolean =>
    list === undefined || (item !== undefined && list.includes(item));
  return within(setting.kernels, kernel) && within(setting.types, type);
}
