/** Streams the lines of a trace file, gzipped or not, within the limits on its size. */
import { formatBytes } from '../../scenario/format';
import { InputError } from '../../scenario/input-error';
import { LIMITS } from '../../scenario/limits';
import { decoderFor } from '../../scenario/text';

type Bytes = Uint8Array<ArrayBuffer>;

/** Deflate shrinks by about 1,000 to 1 at best, so this bounds what one piece can become. */
const GZIP_PIECE = 16 * 1024;
const TEXT_PIECE = 256 * 1024;
/** No tracepoint's line is near this long. */
const LONGEST_LINE = 4096;
const MAGIC_BYTES = 10;

/** For a caller that knows the file's size, and so can refuse it unread. */
function requireTraceSize(bytes: number): void {
  if (bytes > LIMITS.traceBytes)
    throw new InputError(
      `The trace is over the limit of ${formatBytes(LIMITS.traceBytes)} for a file. Gzip it, or record for less time.`,
    );
}

function requireInflatedSize(bytes: number, packedBytes: number): void {
  if (bytes > LIMITS.inflatedTraceBytes)
    throw new InputError(`The trace inflates past the limit of ${formatBytes(LIMITS.inflatedTraceBytes)}.`);
  if (bytes > LIMITS.traceInflation * packedBytes)
    throw new InputError(
      `The file inflates past the limit of ${LIMITS.traceInflation} times its size. If it is a trace, unpack it first.`,
    );
}

/** The first chunk is long enough to show the kind of file. */
async function* chunksOf(
  stream: ReadableStream<Uint8Array>,
  onProgress?: (read: number) => void,
): AsyncGenerator<Bytes, void> {
  const reader = stream.getReader();
  let head: number[] = [];
  let total = 0;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      total += next.value.length;
      requireTraceSize(total);
      onProgress?.(total);
      if (total < MAGIC_BYTES) head.push(...next.value);
      else {
        yield head.length > 0 ? Uint8Array.from([...head, ...next.value]) : (next.value as Bytes);
        head = [];
      }
    }
    if (head.length > 0) yield Uint8Array.from(head);
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

async function* inPieces(
  first: Bytes,
  rest: AsyncIterable<Bytes>,
  size: number,
): AsyncGenerator<Bytes, void> {
  function* cut(chunk: Bytes): Generator<Bytes> {
    for (let at = 0; at < chunk.length; at += size) yield chunk.subarray(at, at + size);
  }
  yield* cut(first);
  for await (const chunk of rest) yield* cut(chunk);
}

/** The platform's inflater, unlike fflate's, checks the CRC. */
async function* inflated(pieces: AsyncIterable<Bytes>): AsyncGenerator<Bytes> {
  const { writable, readable } = new DecompressionStream('gzip');
  const [writer, reader] = [writable.getWriter(), readable.getReader()];
  let failure: Error | undefined;
  let packed = 0;
  // A pipe would read far ahead, and hide how few bytes have made how many.
  async function feed(): Promise<void> {
    for await (const piece of pieces) {
      packed += piece.length;
      // The reader hears of the inflater's failures too.
      if (
        !(await writer.write(piece).then(
          () => true,
          () => false,
        ))
      )
        return;
    }
    await writer.close().catch(() => undefined);
  }
  feed().catch((error: unknown) => writer.abort((failure = error as Error)).catch(() => undefined));
  const damaged = (): never => {
    throw (
      failure ??
      new InputError('The gzip file is damaged or cut short. Copy it again, or unpack what is left.')
    );
  };
  try {
    for (let total = 0; ;) {
      const next = await reader.read().catch(damaged);
      if (next.done) return;
      total += next.value.length;
      requireInflatedSize(total, packed);
      yield next.value;
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

/** Calls `onLine` for every line that is not empty. */
export async function forEachLine(
  stream: ReadableStream<Uint8Array>,
  onLine: (line: string) => void,
  onProgress?: (bytesRead: number) => void,
): Promise<void> {
  const chunks = chunksOf(stream, onProgress);
  try {
    const next = await chunks.next();
    if (next.done) return;
    const first = next.value;
    if (String.fromCharCode(...first.subarray(2, MAGIC_BYTES)) === 'Dtracing')
      throw new InputError('This is trace-cmd’s binary file. Give the text that “trace-cmd report” prints.');
    if (String.fromCharCode(...first.subarray(0, 8)) === 'PERFILE2')
      throw new InputError('This is perf’s binary file. Give the text that “perf script” prints.');
    const gzipped = first[0] === 0x1f && first[1] === 0x8b;
    const pieces = gzipped
      ? inflated(inPieces(first, chunks, GZIP_PIECE))
      : inPieces(first, chunks, TEXT_PIECE);
    let decoder: TextDecoder | undefined;
    let open = '';
    for await (const piece of pieces) {
      decoder ??= decoderFor(piece);
      const lines = (open + decoder.decode(piece, { stream: true })).split(/[\r\n]+/);
      open = lines.pop()?.slice(0, LONGEST_LINE) ?? '';
      for (const line of lines) if (line !== '') onLine(line.slice(0, LONGEST_LINE));
    }
    if (open !== '') onLine(open);
  } finally {
    await chunks.return();
  }
}
