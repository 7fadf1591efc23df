/** One preset for each recording of a real kernel. */
import { fileForSetup } from '../recordings/machine';
import { readSetup } from '../recordings/setup';
import { SETUP_FILES } from '../recordings/setups';
import type { PresetFile } from './preset';

const WORDING = new Map<string, readonly [label: string, question: string]>([
  ['one-writer', ['One writer', 'Where does the level settle under one writer?']],
  ['32-writers', ['32 writers', 'How do 32 writers share one device?']],
  ['light-beside-heavy', ['A light writer beside a heavy one', 'Does a light writer pay for a heavy one?']],
  ['dirty-bytes-16m', ['A limit of 16 MiB', 'What does a limit of only 16 MiB do to writers?']],
  ['fast-and-slow', ['A fast and a slow device', 'How do a fast and a slow device share the limit?']],
  [
    'fast-and-slow-max-ratio',
    ['The same, with max_ratio', 'Does max_ratio keep a slow device in its place?'],
  ],
  ['slow-stick-fsync', ['fsync on a slow stick', 'How long does fsync take after the writes have returned?']],
  ['burst-then-trickle', ['A burst, then a trickle', 'When do small amounts get written?']],
]);

export const RECORDED: readonly PresetFile[] = [...WORDING].flatMap(([name, [label, title]]) =>
  SETUP_FILES.filter((setup) => setup.name === name).map((setup) => {
    const scenario = (): object => ({ ...fileForSetup(readSetup(setup)), title });
    const devices = setup.devices.map((device) => device.name);
    const special = devices.length > 1 ? `${devices.at(-1) ?? ''}.max_ratio` : 'vm.dirty_expire_centisecs';
    const controls = [
      'vm.dirty_ratio',
      'vm.dirty_bytes',
      'vm.dirty_background_ratio',
      special,
      ...devices.map((device) => `${device}.rate`),
    ];
    const front = [
      'vm.dirty_ratio',
      `${devices.at(-1) ?? ''}.rate`,
      setup.sysctl.dirty_bytes ? 'vm.dirty_background_bytes' : 'vm.dirty_background_ratio',
    ];
    return { name, label, scenario, controls, front, recorded: '6.1' } as const;
  }),
);
