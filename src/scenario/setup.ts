/** The values of a scenario, which is all that a part is shown of it. */
import type { Value } from './settings/types';

/** Settings by key, in base units. Only those that apply are present, and all of those are. */
export type Values = Record<string, Value>;

/** A device or a task. */
export type Part = Values & { name: string; type: string };

/** A cgroup. Under a kernel that has none, only its name is left. */
export type Group = Values & { name: string };

export interface Setup {
  kernel: string;
  fix?: string;
  nrsync?: number;
  early_flush?: string;
  estimator?: string;
  wait_for_completions?: boolean;
  policy?: string;
  patience?: number;
  machine: Values;
  sysctls: Values;
  fs: Values;
  devices: Part[];
  /** Left out if there are none. */
  groups?: Group[];
  tasks: Part[];
}
