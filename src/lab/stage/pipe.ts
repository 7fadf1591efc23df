import { centre, right, type Box, type Point } from '../../picture/draw/pen';

/** From the end of a queue across to `x`, down, and back into a device's side. */
export function pipeInto(device: Box, queue: Box, x: number): Point[] {
  const [from, to] = [centre(queue).y, centre(device).y];
  return [
    { x: right(queue), y: from },
    { x, y: from },
    { x, y: to },
    { x: right(device) - 4, y: to },
  ];
}
