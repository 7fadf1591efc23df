/** From a pointer to a moment. */
import type { Lab } from '../lab';
import { roundedFor } from '../transport';
import type { Scale } from './geometry';

export const offsetIn = (element: Element, clientX: number): number =>
  clientX - element.getBoundingClientRect().left;

export function seekTo({ transport }: Lab, x: Scale, pixel: number): void {
  const [fromNs = 0, toNs = 0] = x.domain();
  transport.seek(roundedFor(x.copy().clamp(true).invert(pixel), toNs - fromNs));
}
