/** The files of a zip. None is unpacked until it is read, and then to no more than the size that it declares. */
import { BlobReader, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { formatBytes, formatCount } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { MARKING_LIMITS } from './limits';
import { baseName, type Upload } from './upload';

async function entriesOf(zip: Upload): Promise<FileEntry[]> {
  const reader = new ZipReader(new BlobReader(await zip.open()), {
    useWebWorkers: false,
    checkCrc32: true,
    // Nothing is written under these names.
    filenameValidation: 'tolerant',
  });
  const entries: FileEntry[] = [];
  let count = 0;
  for await (const entry of reader.getEntriesGenerator()) {
    if (!entry.directory) entries.push(entry);
    // Each file may have a folder of its own.
    if (entries.length > MARKING_LIMITS.files || ++count > 2 * MARKING_LIMITS.files)
      throw new InputError(
        `${quote(baseName(zip.path))} is over the limit of ${formatCount(MARKING_LIMITS.files)} files.`,
      );
  }
  return entries;
}

/** Their paths go on from that of the zip, as if it were a folder. */
export async function filesInZip(zip: Upload): Promise<Upload[]> {
  const name = quote(baseName(zip.path));
  const refuse = (error: unknown): never => {
    throw error instanceof InputError
      ? error
      : new InputError(`${name} is damaged or cut short, or is no zip file. Download it again.`);
  };
  const entries = await entriesOf(zip).catch(refuse);
  if (entries.some(({ encrypted }) => encrypted))
    throw new InputError(`${name} needs a password. Unpack it, and give the folder.`);
  const unpacked = entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  if (unpacked > Math.max(MARKING_LIMITS.documentBytes, MARKING_LIMITS.inflation * zip.size))
    throw new InputError(
      `${name} would unpack to ${formatBytes(unpacked)}, which is over the limit of ${MARKING_LIMITS.inflation} times its own size.`,
    );
  return entries.map((entry) => ({
    path: `${zip.path}/${entry.filename.replaceAll('\\', '/')}`,
    size: entry.uncompressedSize,
    open: () => entry.arrayBuffer().then((bytes) => new Blob([bytes]), refuse),
  }));
}
