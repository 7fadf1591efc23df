/** What a picture is made of, and the one renderer that paints it. */
import { GLYPHS, drawHatch, type Glyph } from '../draw/glyphs';
import type { Colour } from '../draw/palette';
import {
  around,
  clamp,
  type Box,
  type Paint,
  type Pen,
  type Point,
  type Type,
  type Words,
} from '../draw/pen';
import type { Pose } from './motion';

export interface Look {
  readonly glyph: Glyph;
  readonly alpha?: number;
  /** From 0 to 1, the small bar that says how near it is to being old. */
  readonly age?: number;
  /** From 0 to 1, how far its left and its right corners are squared off against its neighbours in a bar. */
  readonly joined?: readonly [number, number];
  /** It is only the copy that stays in memory. */
  readonly pale?: boolean;
  /** In place of the sign. */
  readonly letter?: string;
  /** Beside the sign: a letter, or a short word. */
  readonly label?: string;
}

export type Shape =
  | { readonly is: 'box'; readonly box: Box; readonly radius: number; readonly paint: Paint }
  | { readonly is: 'rects'; readonly boxes: readonly Box[]; readonly paint: Paint }
  | { readonly is: 'path'; readonly path: string; readonly paint: Paint }
  | { readonly is: 'hatch'; readonly box: Box; readonly alpha: number }
  | {
      readonly is: 'text';
      readonly words: Words;
      readonly at: Point;
      readonly type: Type;
      /** What the picture has allowed for it. */
      readonly width: number;
      readonly alpha: number;
    }
  | Square;

interface Square {
  readonly is: 'square';
  /** Data that travels has a key, which stays the same all the way. */
  readonly key?: string;
  readonly pose: Pose;
  readonly look: Look;
  /** The least size of the type on it. */
  readonly smallest: number;
}

/** A smaller square has no room for its sign. */
const SIGN_FROM = 9;
const NARROWEST = 0.8;

/** From this size on, a square has room for both its label and its sign. */
const BOTH_FROM = 30;

/** A letter is large, with the sign in a corner. A word stands under the sign. */
function paintLabel(pen: Pen, { pose, look, smallest }: Square, label: string, colour: Colour): void {
  const [{ x, y, size }, { glyph }] = [pose, look];
  const { sign, stroke } = GLYPHS[glyph];
  const both = size >= BOTH_FROM && glyph !== 'clean';
  const word = label.length > 1;
  const type = { size: word ? smallest : Math.max(size * 0.48, smallest), align: 'center', colour } as const;
  pen.text([[label]], x, y + (both && word ? size * 0.22 : 0), type);
  const at = word ? { x, y: y - size * 0.2 } : { x: x + size * 0.3, y: y - size * 0.3 };
  if (both) pen.sign(sign, around(at, size * (word ? 0.46 : 0.38)), colour, stroke * 1.2);
}

function paintSquare(pen: Pen, square: Square): void {
  const { pose, look, smallest } = square;
  const { glyph, alpha = 1, age, joined = [0, 0], letter, label, pale } = look;
  const { colour, round, ink, sign, stroke, alpha: usual = 1 } = GLYPHS[glyph];
  const own = pale ? 0.2 : usual;
  const { size } = pose;
  const box = around(pose, size);
  if (size < SIGN_FROM && !round) {
    pen.rects([box], { fill: colour, alpha: alpha * own });
    return;
  }
  const [left = 0, right = 0] = joined.map((share) => size * (round ? 0.5 : 0.18) * (1 - share));
  pen.shape(
    (context) => context.roundRect(box.x, box.y, size + joined[1] * 0.7, size, [left, right, right, left]),
    {
      fill: colour,
      stroke: ink && 'outline',
      alpha: alpha * own,
    },
  );
  pen.context.globalAlpha = pale ? 0.55 * alpha : alpha;
  if (label) paintLabel(pen, square, label, pale ? 'muted' : ink ? 'text' : 'panel');
  else if (letter)
    pen.text([[letter]], pose.x, pose.y, {
      size: Math.max(size * Math.min(0.5, 1.4 / letter.length), smallest),
      align: 'center',
      colour: 'panel',
    });
  else if (glyph !== 'clean')
    pen.sign(sign, around(pose, size * (round ? 1 : 0.86)), pale ? colour : (ink ?? 'panel'), stroke);
  if (age !== undefined) {
    const bar = { x: pose.x - size * 0.34, y: pose.y + size * 0.29, w: size * 0.68, h: size * 0.09 };
    pen.rects([bar], { fill: 'panel', alpha: alpha * 0.35 });
    pen.rects([{ ...bar, w: bar.w * age }], { fill: 'panel', alpha });
  }
}

/** A font that is wider than ours, as a sandboxed frame may have to use, is narrowed to the room that was allowed. */
function paintText(pen: Pen, { words, at, type, width, alpha }: Extract<Shape, { is: 'text' }>): void {
  const fit = type.mono ? 1 : clamp(width / pen.measure(words, type.size), NARROWEST, 1);
  pen.context.save();
  pen.context.globalAlpha = alpha;
  pen.context.transform(fit, 0, 0, 1, at.x, at.y);
  pen.text(words, 0, 0, { ...type, room: (type.room ?? Infinity) / fit + 1 });
  pen.context.restore();
}

export function paintShapes(pen: Pen, shapes: readonly Shape[]): void {
  for (const shape of shapes) {
    switch (shape.is) {
      case 'box':
        pen.box(shape.box, shape.radius, shape.paint);
        break;
      case 'rects':
        pen.rects(shape.boxes, shape.paint);
        break;
      case 'path':
        pen.path(shape.path, shape.paint);
        break;
      case 'hatch':
        drawHatch(pen, shape.box, shape.alpha);
        break;
      case 'text':
        paintText(pen, shape);
        break;
      case 'square':
        paintSquare(pen, shape);
    }
    pen.context.globalAlpha = 1;
  }
}
