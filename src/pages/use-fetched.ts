/** A teacher's file on their own site. It is the only thing that a page ever asks of another origin. */
import { useEffect, useState } from 'react';
import { formatCount } from '../scenario/format';
import { InputError, quote } from '../scenario/input-error';
import { LIMITS } from '../scenario/limits';
import { urlOf } from '../scenario/url';

const PATIENCE_S = 30;
/** No character takes more. */
const BYTES_MAX = 4 * LIMITS.documentLength;

async function bytesOf({ body }: Response): Promise<Uint8Array> {
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, onward) {
      size += piece.length;
      if (size > BYTES_MAX) onward.terminate();
      else onward.enqueue(piece);
    },
  });
  const bytes = await new Response(body?.pipeThrough(limited)).arrayBuffer();
  if (size > BYTES_MAX)
    throw new InputError(`The file is over the limit of ${formatCount(LIMITS.documentLength)} characters.`);
  return new Uint8Array(bytes);
}

/** `address` may be relative to the page. Every failure is an InputError. */
export async function fetchText(address: string): Promise<string> {
  const url = urlOf(address, location.href);
  if (!url || !/^https?:$/.test(url.protocol) || address.trim() === '')
    throw new InputError(`${quote(address)} is not the address of a file on the web.`);
  const signal = AbortSignal.timeout(PATIENCE_S * 1000);
  try {
    const response = await fetch(url, { signal, cache: 'no-cache', referrerPolicy: 'no-referrer' });
    if (!response.ok)
      throw new InputError(`${url.host} answered ${response.status} for ${quote(url.pathname)}.`);
    const [bytes, { decodeText }] = await Promise.all([bytesOf(response), import('../scenario/text')]);
    const text = decodeText(bytes);
    if (/^\s*<(!doctype|html)/i.test(text))
      throw new InputError(`${quote(url.pathname)} is a web page. Give the address of the file itself.`);
    return text;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      signal.aborted
        ? `${url.host} did not send the file within ${PATIENCE_S} s.`
        : `The file could not be fetched from ${url.host}. It may not be there, or that site may not send the header Access-Control-Allow-Origin.`,
    );
  }
}

/** The address of the file that a link to a lesson or an assignment names, if it names one. */
export const srcIn = (query: URLSearchParams): string | undefined => query.get('src') ?? undefined;

interface Fetched {
  readonly text?: string;
  readonly problem?: string;
}

/** It has neither text nor problem while the file is on its way, or without an address. */
export function useFetched(address: string | null | undefined): Fetched {
  const [fetched, setFetched] = useState<Fetched & { readonly address: string }>();
  useEffect(() => {
    if (typeof address !== 'string') return;
    let wanted = true;
    fetchText(address).then(
      (text) => wanted && setFetched({ address, text }),
      (error: unknown) => wanted && setFetched({ address, problem: (error as InputError).message }),
    );
    return () => {
      wanted = false;
    };
  }, [address]);
  return fetched && fetched.address === address ? fetched : {};
}
