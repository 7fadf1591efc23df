/** The hash behind a student's draws and a link's checksum. Released links depend on it, so it must not change. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

export const DIGEST_LENGTH = 12;

/** 48 bits, in hexadecimal. */
export const digestOf = (...data: readonly unknown[]): string =>
  bytesToHex(sha256(utf8ToBytes(JSON.stringify(data)))).slice(0, DIGEST_LENGTH);
