/** What power cuts left of programs on a real ext4. data/crashes/README.md has the method. */
import recorded from '../../../data/crashes/recorded.json';
import { scenarioOf } from '../../scenario/link';
import type { Scenario } from '../../scenario/scenario';
import type { Files } from './types';

export interface RecordedMode {
  readonly timeline: readonly (readonly [from_s: number, calls_returned: number, files: Files])[];
  readonly reordered: readonly Files[];
  readonly repair: readonly [inOrder: boolean, whenReordered: boolean];
}

export interface RecordedProgram {
  readonly name: string;
  readonly commands: string;
  /** By the options of the mode, parted by commas. */
  readonly modes: Readonly<Record<string, RecordedMode>>;
}

export const RECORDED_CRASHES = recorded as unknown as readonly RecordedProgram[];

const OPTIONS: Readonly<Record<string, readonly [name: string, value: string]>> = {
  noauto_da_alloc: ['fs.auto_da_alloc', '0'],
  nodelalloc: ['fs.delalloc', '0'],
  'data=writeback': ['fs.data', 'writeback'],
  'data=journal': ['fs.data', 'journal'],
  'no-journal': ['fs.data', 'no-journal'],
  'barrier=0': ['fs.barrier', '0'],
  busy: ['fs.busy', 'later'],
  rushed: ['fs.busy', 'at-once'],
};

/** A program on the preset `crash`, in a mode as the recordings name it. */
export function scenarioInMode(commands: string, mode: string): Scenario {
  const options = mode.split(',').flatMap((option) => (OPTIONS[option] ? [OPTIONS[option]] : []));
  const changes = [...options, ['program.commands', commands] as const];
  return scenarioOf({ base: 'crash', changes: changes.map(([name, value]) => ({ name, value })) });
}
