/** The set-ups in data/recordings. Presets need only these, so the first page does not load what was measured. */
import { readSetup, type Setup } from './setup';

export const SETUPS: readonly Setup[] = Object.values(
  import.meta.glob<unknown>('../../../data/recordings/*/setup.json', { eager: true, import: 'default' }),
).map(readSetup);
