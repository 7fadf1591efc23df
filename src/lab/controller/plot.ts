/** What the controller's four small plots share. */
import { bottom, centre, right, type Box, type Pen, type Words } from '../../picture/draw/pen';
import type { Size } from '../use-canvas';
import type { Lab } from '../lab';
import { currentScene } from '../state';
import type { Scene } from '../../picture/scene';

export type Painter = (pen: Pen, size: Size, lab: Lab) => void;

export interface Plot {
  readonly pen: Pen;
  readonly scene: Scene;
  readonly lab: Lab;
  readonly box: Box;
}

/** `draw` fills the box, and returns the line that goes under the title. */
export function plotOf(title: string, draw: (plot: Plot) => Words): Painter {
  return (pen, { width, height }, lab) => {
    const scene = currentScene(lab.live.getState(), lab.store.getState());
    if (!scene) return;
    const box = { x: 1, y: 42, w: width - 2, h: height - 42 - 20 };
    pen.rects([box], { fill: 'panel' });
    pen.text([[title]], 0, 9, { room: width });
    pen.text(draw({ pen, scene, lab, box }), 0, 27, { room: width });
    pen.line(
      [
        { x: box.x, y: bottom(box) },
        { x: right(box), y: bottom(box) },
      ],
      { stroke: 'outline' },
    );
  };
}

/** A label under the axis, kept inside the plot. */
export function tick({ pen, box }: Plot, x: number, text: string): void {
  const half = pen.measure(text, 13) / 2;
  pen.text(text, Math.min(Math.max(x, box.x + half), right(box) - half), bottom(box) + 11, {
    align: 'center',
  });
}

/** For a plot that this kernel has nothing for. */
export function absent({ pen, box }: Plot, text: string): Words {
  pen.text(text, centre(box).x, centre(box).y, { align: 'center', room: box.w });
  return '';
}
