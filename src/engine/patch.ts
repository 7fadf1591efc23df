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

export function applyPatch({ marks, words }: Patch, state: Int32Array): void {
  if (!marks) {
    state.set(words);
    return;
  }
  for (let mark = 0, next = 0; mark < marks.length; mark++)
    for (let bits = marks[mark] ?? 0; bits !== 0; bits &= bits - 1)
      state[32 * mark + lowestBit(bits)] = words[next++] ?? 0;
}
