/**
 * The one place where a user's bytes become text. jschardet names the encoding and the platform decodes it.
 * The library is large, so a page loads this file with `import()`, once there is a file to read.
 */
import { chardet } from 'jschardet';
import { InputError } from './input-error';

/** What editors and spreadsheets save: jschardet's name for each, and the platform's. */
const ENCODINGS = new Map([
  ['utf-8', 'utf-8'],
  ['utf-16-le', 'utf-16le'],
  ['utf-16-be', 'utf-16be'],
  ['cp1252', 'windows-1252'],
]);

/** A decoder for the file that starts with these bytes. */
export function decoderFor(bytes: Uint8Array, { fatal = false, keepMark = false } = {}): TextDecoder {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: ENCODINGS.keys(),
    noMatchEncoding: 'utf-8',
    maxBytes: bytes.length + 1,
    compatNames: false,
  });
  return new TextDecoder(ENCODINGS.get(String(encoding)), {
    fatal,
    ignoreBOM: keepMark && encoding === 'utf-8',
  });
}

/** `keepMark` leaves UTF-8's byte order mark in the text, for readPasted() to warn that sysctl trips over it. */
export function decodeText(bytes: Uint8Array, { keepMark = false } = {}): string {
  const decoder = decoderFor(bytes, { fatal: true, keepMark });
  try {
    // Unless it streams, Node 20 reads Windows-1252 as Latin-1, and loses its quotes and dashes.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    throw new InputError('The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.');
  }
}
