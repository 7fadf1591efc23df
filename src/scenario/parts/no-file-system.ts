/** Flat files, laid out before the run. They have no names, and under Linux no metadata. */
import type { FileSystem } from './declaration';

export const noFileSystem = { name: 'no-file-system', mounted: () => true } as const satisfies FileSystem;
