/** The recordings of a real Linux 6.1 kernel in data/recordings. */
import { readSetup, type Setup } from './setup';
import type { Summary } from './summary';

export interface Recording {
  readonly setup: Setup;
  readonly summary: Summary;
  /** Dirty and in-flight pages, ten times a second from t = 0. */
  readonly levelPages: readonly number[];
  /** The hard limit at the start. */
  readonly threshPages: number;
}

const files = import.meta.glob<unknown>('../../../data/recordings/*/*.json', {
  eager: true,
  import: 'default',
});

export const RECORDINGS: readonly Recording[] = Object.keys(files)
  .filter((path) => path.endsWith('/setup.json'))
  .map((path) => ({
    setup: readSetup(files[path]),
    summary: files[path.replace('setup.json', 'summary.json')] as Summary,
    levelPages: files[path.replace('setup.json', 'level.json')] as number[],
    threshPages: (files[path] as { dirty_thresh_pages: number }).dirty_thresh_pages,
  }));
