import type { Lab } from '../lab';

/** Holds a lab's clock while its element is out of sight. Returns what ends that. */
export function restOffScreen(element: Element, { transport }: Lab): () => void {
  const watching = new IntersectionObserver((entries) =>
    transport.rest(entries.at(-1)?.isIntersecting === false),
  );
  watching.observe(element);
  return () => watching.disconnect();
}
