/** The 32-bit words in which one state of the engine differs from another. */
export interface Patch {
  /** A bit for each word of the state, set where it differs. Without these, it has every word. */
  readonly marks?: Int32Array;
  /** The marked words, end to end. */
  readonly words: Int32Array;
}

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

export const wordsOf = (bytes: Uint8Array): Int32Array =>
  new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);

/** Where `base` is shorter than `state`, it counts as zeros. */
export function patchOf(state: Int32Array, base: Int32Array): Patch {
  const [length, known] = [state.length, base.length];
  const marks = new Int32Array(Math.ceil(length / 32));
  let count = 0;
  for (let mark = 0; mark < marks.length; mark++) {
    let bits = 0;
    for (let first = mark << 5, at = Math.min(first + 32, length) - 1; at >= first; at--) {
      // As a number it takes no branch, which a processor could not predict.
      const differs = +(state[at] !== (at < known ? base[at] : 0));
      bits = (bits << 1) | differs;
      count += differs;
    }
    marks[mark] = bits;
  }
  const words = new Int32Array(count);
  for (let mark = 0, next = 0; mark < marks.length; mark++)
    for (let bits = marks[mark] ?? 0; bits !== 0; bits &= bits - 1)
      words[next++] = state[32 * mark + lowestBit(bits)] ?? 0;
  return { marks, words };
}

export function applyPatch({ marks, words }: Patch, state: Int32Array): void {
  if (!marks) {
    state.set(words);
    return;
  }
  for (let mark = 0, next = 0; mark < marks.length; mark++)
    for (let bits = marks[mark] ?? 0; bits !== 0; bits &= bits - 1)
      state[32 * mark + lowestBit(bits)] = words[next++] ?? 0;
}
