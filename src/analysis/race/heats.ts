/**
 * The race's five workloads. Each gives every policy the same work on the same small machine, and lasts one minute.
 * After 45 s everything is synced, so that a policy cannot save on wear by never writing.
 */
import { applyChanges, type Recipe } from '../../scenario/changes';
import { readScenario } from '../../scenario/read';
import type { Scenario } from '../../scenario/scenario';
import '../../scenario/policy';

export interface Heat {
  readonly name: string;
  readonly title: string;
  /** For a narrow column. */
  readonly brief: string;
  readonly story: string;
  /** What wears its device. */
  readonly wear: 'seek' | 'erase';
  readonly device: object;
  readonly tasks: readonly object[];
}

export const SYNC_AT_S = 45;

const QUEUE = { queue_slots: 16, max_request: '256KiB' };
const DISK = { name: 'disk', type: 'disk', rate: '30MiB/s', capacity: '8GiB', ...QUEUE };
const FLASH = {
  type: 'ssd',
  capacity: '256MiB',
  pages_per_block: 128,
  history: 'worn-in',
  spare: 25,
  ...QUEUE,
};

export const HEATS: readonly [Heat, ...Heat[]] = [
  {
    name: 'burst',
    title: 'A burst',
    brief: 'Burst',
    story: 'Two programs each save 12 MiB to a disk as fast as they can, and exit.',
    wear: 'seek',
    device: DISK,
    tasks: [{ name: 'save', count: 2, size: '12MiB', block: '256KiB', compute: '4ms', start: '1s' }],
  },
  {
    name: 'stick',
    title: 'A slow stick',
    brief: 'Stick',
    story: 'A copy of 96 MiB goes to a slow stick, through a cache of 64 MiB.',
    wear: 'erase',
    device: { ...FLASH, name: 'stick', rate: '5MiB/s', latency: '5ms', history: 'filled' },
    tasks: [{ name: 'cp', size: '96MiB', block: '128KiB', compute: '2ms', start: '1s' }],
  },
  {
    name: 'commits',
    title: 'A busy database',
    brief: 'Commits',
    story: 'A database commits 100 times with fsync(), while a backup writes 160 MiB to the same disk.',
    wear: 'seek',
    device: { ...DISK, scheduler: 'fifo' },
    tasks: [
      { name: 'db', size: '1600KiB', block: '16KiB', fsync_every: 1, think: '50ms', start: '1s' },
      { name: 'backup', size: '160MiB', block: '256KiB', compute: '4ms', start: '1s' },
    ],
  },
  {
    name: 'scatter',
    title: 'Scattered writes on a disk',
    brief: 'Scatter',
    story: 'A download fills a file of 96 MiB in pieces of 64 KiB, in random order.',
    wear: 'seek',
    device: DISK,
    tasks: [
      {
        name: 'download',
        ...{ size: '96MiB', file_size: '96MiB', block: '64KiB', pattern: 'shuffled' },
        ...{ compute: '1ms', start: '1s' },
      },
    ],
  },
  {
    name: 'rewrites',
    title: 'Rewrites on flash',
    brief: 'Rewrites',
    story: 'An app rewrites the same 12 MiB on a flash card, eight times over.',
    wear: 'erase',
    device: { ...FLASH, name: 'card', rate: '20MiB/s', latency: '1ms' },
    tasks: [
      {
        name: 'app',
        ...{ size: '96MiB', file_size: '12MiB', block: '128KiB', pattern: 'random' },
        ...{ think: '20ms', start: '1s' },
      },
    ],
  },
];

export const findHeat = (name: unknown): Heat | undefined => HEATS.find((heat) => heat.name === name);

const bases = new Map<Heat, Scenario>();

/** With the default policy. It is the same object each time. */
export function baseOfHeat(heat: Heat): Scenario {
  const base =
    bases.get(heat) ??
    readScenario({
      version: 1,
      title: heat.title,
      kernel: 'policy',
      duration: '60s',
      patience: '35s',
      event_budget: 1_000_000,
      machine: { dirtyable: '64MiB' },
      devices: [heat.device],
      tasks: [...heat.tasks, { name: 'sync', type: 'script', commands: 'sync', start: SYNC_AT_S }],
    });
  bases.set(heat, base);
  return base;
}

export const recipeOfHeat = (heat: Heat, policy: string): Recipe => ({
  base: baseOfHeat(heat),
  changes: [{ name: 'policy', value: policy }],
});

/** Throws an InputError if the policy has a fault. */
export const scenarioOfHeat = (heat: Heat, policy: string): Scenario =>
  applyChanges(baseOfHeat(heat), recipeOfHeat(heat, policy).changes);
