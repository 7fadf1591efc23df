/** Uses every export as a typed project would. The test checks its types, and then runs it. */
import {
  crash,
  InputError,
  link,
  presets,
  series,
  show,
  simulate,
  straceCommand,
  type Hazard,
  type Result,
} from 'writeback-lab';

const set = { 'vm.dirty_bytes': '16MiB', duration: 5 };
export const result: Result = await simulate('throttle', { set });

export const hashes: string[] = [
  await simulate(link('throttle', { set, base: 'https://example.org/lab/' })),
  await simulate(show('throttle'), { set: ['vm.dirty_bytes=16MiB', 'duration=5s'] }),
].map((run) => run.trace_hash);

export const names: string[] = presets().map(({ name }) => name);

export const { columns, stopped } = await series({
  version: 1,
  kernel: 'write-through',
  devices: [{ name: 'disk', capacity: '8MiB' }],
  tasks: [{ name: 'dd', count: 1 }],
});
export const times: number[] = columns.t_s;

export const hazards: readonly Hazard[] | undefined = (await crash('given f "AA"\nwrite f "BB" at 0')).hazards
  .f;
export const tracing: string = straceCommand('./save');

export const refusals: string[] = await Promise.all(
  [
    simulate('throtle'),
    // @ts-expect-error A scenario has devices and tasks.
    simulate({ version: 1 }),
    // @ts-expect-error Settings go under `set`.
    simulate('throttle', { seed: 2 }),
    // @ts-expect-error It is a list, not one text.
    simulate('throttle', { set: 'seed=2' }),
  ].map((run) => run.then(String, (error: unknown) => (error instanceof InputError ? error.message : ''))),
);
