/** The recordings of a real Linux 6.12 on ext4, in data/recordings-6.12. */
import { readExt4Setup, type Ext4Setup } from './ext4-setup';
import type { Ext4Summary } from './ext4-summary';

export interface Ext4Recording {
  readonly setup: Ext4Setup;
  readonly summary: Ext4Summary;
  /** A second real run, whose tasks started a few milliseconds later. */
  readonly again: Ext4Summary;
}

const files = import.meta.glob<unknown>('../../../data/recordings-6.12/*/s*.json', {
  eager: true,
  import: 'default',
});

export const ext4Recordings = (): Ext4Recording[] =>
  Object.keys(files)
    .filter((path) => path.endsWith('/setup.json'))
    .map((path) => ({
      setup: readExt4Setup(files[path]),
      summary: files[path.replace('setup.json', 'summary.json')] as Ext4Summary,
      again: files[path.replace('setup.json', 'summary-again.json')] as Ext4Summary,
    }));
