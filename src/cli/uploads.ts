/** The files that `grade` is given: one, or all those of a folder. */
import { openAsBlob, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { MARKING_LIMITS } from '../analysis/marking/limits';
import { uploadOf, type Upload } from '../analysis/marking/upload';
import { requireAtMost } from '../scenario/check';
import { LIMITS } from '../scenario/limits';
import { readFile, atPath } from './inputs';

/** Symbolic links are not followed, since a student's archive could hold one to anywhere. */
function filesBelow(folder: string, path: string, found: Upload[]): Upload[] {
  for (const entry of atPath(folder, () => readdirSync(folder, { withFileTypes: true }))) {
    const [file, below] = [join(folder, entry.name), `${path}/${entry.name}`];
    if (entry.isDirectory() && !entry.name.startsWith('.')) filesBelow(file, below, found);
    if (entry.isFile()) found.push(onDisk(file, below));
    requireAtMost('files', found.length, MARKING_LIMITS.files);
  }
  return found;
}

/** A zip is read a piece at a time, so its size does not matter. */
function onDisk(file: string, path: string): Upload {
  const { size } = atPath(file, () => statSync(file));
  const whole = (): Promise<Blob> => Promise.resolve(new Blob([readFile(file, size)]));
  return { path, size, open: /\.zip$/i.test(file) ? () => openAsBlob(file) : whole };
}

/** What is neither a folder nor a zip may be a pipe, so it is read at once. */
export function uploadsAt(path: string): Upload[] {
  const found = path === '-' ? undefined : atPath(path, () => statSync(path));
  if (found?.isDirectory()) return filesBelow(path, basename(resolve(path)), []);
  if (found?.isFile() && /\.zip$/i.test(path)) return [onDisk(path, basename(path))];
  return [uploadOf(basename(path), new Blob([readFile(path, LIMITS.handInBytes)]))];
}
