/** A file that was dropped, or that was in a folder or a zip. It is not read until it is opened. */
export interface Upload {
  readonly path: string;
  readonly size: number;
  readonly open: () => Promise<Blob>;
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const uploadOf = (path: string, blob: Blob): Upload => ({
  path,
  size: blob.size,
  open: () => Promise.resolve(blob),
});
