/** A whole scenario as one word that can stand in a link: JSON, deflated, in URL-safe Base64. */
import { Inflate, deflateSync, strFromU8, strToU8 } from 'fflate';
import { formatCount } from './format';
import { InputError } from './input-error';
import { LIMITS } from './limits';
import { readScenario } from './read';
import type { Scenario } from './scenario';

const PIECE_BYTES = 1024;

export function packText(text: string): string {
  const bytes = deflateSync(strToU8(text), { level: 9 });
  return btoa(strFromU8(bytes, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export const pack = (scenario: Scenario): string => packText(JSON.stringify(scenario));

/** Inflates a piece at a time, so that a small link cannot unfold into a huge text. */
function inflate(bytes: Uint8Array, what: string): string {
  const decoder = new TextDecoder();
  let text = '';
  const stream = new Inflate((piece) => {
    text += decoder.decode(piece, { stream: true });
    if (text.length > LIMITS.textBytes) {
      throw new InputError(
        `The ${what} in this link is over the limit of ${formatCount(LIMITS.textBytes)} bytes.`,
      );
    }
  });
  for (let at = 0; at < bytes.length; at += PIECE_BYTES)
    stream.push(bytes.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= bytes.length);
  return text;
}

/** `what` names it in a message, and `read` may refuse the text by throwing. */
export function unpackText<T>(word: string, what: string, read: (text: string) => T): T {
  try {
    return read(inflate(strToU8(atob(word.replaceAll('-', '+').replaceAll('_', '/')), true), what));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `The ${what} in this link is damaged. It may have been cut short when it was copied.`,
    );
  }
}

export const unpack = (word: string): Scenario =>
  readScenario(unpackText(word, 'scenario', (text): unknown => JSON.parse(text)));
