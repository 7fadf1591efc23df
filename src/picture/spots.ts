/** The parts of the stage that a word in a lesson can light up. */
export const SPOTS = [
  'program',
  'cache',
  'dirty',
  'group',
  'memory',
  'flusher',
  'queue',
  'device',
  'drive-cache',
  'line',
  'file',
  'lock',
  'flash-block',
  'background',
  'freerun',
  'setpoint',
  'limit',
] as const;

export type Spot = (typeof SPOTS)[number];
