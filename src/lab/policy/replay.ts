import type { Lab } from '../lab';
import { prefersStillness } from '../transport';

/** A policy is run once the typing has paused for this long. */
export const TYPING_MS = 400;

/** Plays a new policy from the start. Where motion is not wanted, the moment stays. */
export function replay({ transport }: Lab): void {
  if (prefersStillness()) return;
  transport.open(0, undefined);
  transport.playOn();
}
