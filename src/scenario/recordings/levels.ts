/** What the real kernel's level was in each recording: dirty and in-flight pages, ten times a second from t = 0. */
import { presetOfExt4 } from './setups';

const files = import.meta.glob<readonly number[]>('../../../data/recordings*/*/level.json', {
  eager: true,
  import: 'default',
});

const LEVELS = new Map<unknown, readonly number[]>(
  Object.entries(files).map(([path, pages]) => {
    const [folder, name = ''] = path.split('/').slice(-3);
    return [folder === 'recordings' ? name : presetOfExt4(name), pages];
  }),
);

export const recordedLevelsOf = (preset: unknown): readonly number[] | undefined => LEVELS.get(preset);
