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
  const marks = new Int32Array(Math.ceil(state.length / 32));
  let count = 0;
  for (let first = 0; first < state.length; first += 32) {
    let bits = 0;
    for (let at = first, end = Math.min(first + 32, state.length); at < end; at++) {
      const change = (state[at] ?? 0) ^ (at < base.length ? (base[at] ?? 0) : 0);
      // 1 unless it is 0, without a branch that a processor could not predict.
      const differs = (change | (0 - change)) >>> 31;
      bits |= differs << (at & 31);
      count += differs;
    }
    marks[first / 32] = bits;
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
