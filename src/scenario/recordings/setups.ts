/** The set-ups of the recordings in data/. Presets need only these, so the first page does not load what was measured. */
import { readExt4Setup, type Ext4Setup } from './ext4-setup';
import type { Setup } from './setup';

/** As their files hold them. `readSetup` checks one, and fills in its defaults. */
export const SETUP_FILES = Object.values(
  import.meta.glob<Pick<Setup, 'name' | 'sysctl' | 'devices'>>('../../../data/recordings/*/setup.json', {
    eager: true,
    import: 'default',
  }),
);

const ON_EXT4 = import.meta.glob<unknown>('../../../data/recordings-6.12/*/setup.json', {
  eager: true,
  import: 'default',
});

export const ext4SetupNamed = (name: string): Ext4Setup =>
  readExt4Setup(Object.entries(ON_EXT4).find(([path]) => path.endsWith(`/${name}/setup.json`))?.[1]);

/** Both sets of recordings have a `one-writer`. */
export const presetOfExt4 = (name: string): string => `ext4-${name}`;
