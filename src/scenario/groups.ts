/** A scenario's cgroups. In the engine the root is number 0, and those that the scenario lists count from 1. */
import { ROOT_GROUP } from './settings/types';
import type { Group, Part, Setup } from './setup';

/** Those that its kernel gives effect to. */
export const groupsOf = ({ groups = [] }: Pick<Setup, 'groups'>): Group[] =>
  groups.filter((group) => 'memory_max' in group);

/** All that a task can be put in, by number. */
export const groupNames = ({ groups = [] }: Pick<Setup, 'groups'>): string[] => [
  ROOT_GROUP,
  ...groups.map(({ name }) => name),
];

/** Undefined for the root. */
export const groupNumbered = ({ groups }: Pick<Setup, 'groups'>, number: number): Group | undefined =>
  groups?.[number - 1];

export const groupNumberOf = (setup: Pick<Setup, 'groups'>, task: Part | undefined): number =>
  Math.max(groupNames(setup).indexOf(String(task?.group)), 0);

export const groupOf = (setup: Pick<Setup, 'groups'>, task: Part | undefined): Group | undefined =>
  groupNumbered(setup, groupNumberOf(setup, task));
