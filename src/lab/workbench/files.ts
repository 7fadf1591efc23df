/** Files that the user opens and saves. Nothing leaves the browser. */
import { formatCount } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { LIMITS } from '../../scenario/limits';

export function save(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(typeof content === 'string' ? new Blob([content]) : content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function textOf(file: File): Promise<string> {
  if (file.size > LIMITS.textBytes)
    throw new InputError(`${quote(file.name)} is over the limit of ${formatCount(LIMITS.textBytes)} bytes.`);
  const { decodeText } = await import('../../scenario/text');
  return decodeText(new Uint8Array(await file.arrayBuffer()), { keepMark: true });
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : 'The file could not be read.';
