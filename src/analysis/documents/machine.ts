/** How lessons, challenges and assignments name a machine, changes to it, and its numbers in a text. */
import * as z from 'zod';
import type { Change, Recipe } from '../../scenario/changes';
import '../../scenario/policy';
import { readScenario } from '../../scenario/read';

export const settingsShape = z.record(
  z.string(),
  z.union([z.string(), z.number(), z.boolean()], 'expected a value, such as 16MiB'),
);
export const machineShape = z.union(
  [z.string(), z.record(z.string(), z.unknown())],
  'expected a preset’s name, or a whole scenario',
);

export type Settings = z.infer<typeof settingsShape>;

export const changesOf = (settings: Settings): Change[] =>
  Object.entries(settings).map(([name, value]) => ({ name, value: String(value) }));

export const baseFrom = (machine: z.infer<typeof machineShape>, title: string): Recipe['base'] =>
  typeof machine === 'string' ? machine : readScenario({ version: 1, title, ...machine });

/** `{formula}` in a text. */
export const PLACEHOLDER = /\{([^{}]+)\}/g;
