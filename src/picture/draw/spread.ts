/** Moves labels, given from the top down, as little as it takes to keep them apart and within bounds. */
export function spread(wanted: readonly number[], gap: number, top: number, foot: number): number[] {
  let last = top - gap;
  const pushedDown = wanted.map((y) => (last = Math.max(y, last + gap)));
  let next = foot + gap;
  return pushedDown
    .reverse()
    .map((y) => (next = Math.min(y, next - gap)))
    .reverse();
}
