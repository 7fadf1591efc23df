/** One colour and one sign for each state. Squares are data and circles are waits. */
import type { Colour } from './palette';
import type { Box, Pen } from './pen';

export interface GlyphShape {
  readonly colour: Colour;
  readonly round?: true;
  /** An SVG path in a square of 16, drawn with a round stroke. */
  readonly sign: string;
  readonly stroke: number;
  readonly ink?: Colour;
  readonly alpha?: number;
}

const SHAPES = {
  dirty: { colour: 'dirty', sign: 'M8 8h.01', stroke: 4.4 },
  writing: { colour: 'writing', sign: 'M8 4v8M4.8 8.8 8 12l3.2-3.2', stroke: 1.8 },
  reading: { colour: 'clean', sign: 'M8 12V4M4.8 7.2 8 4l3.2 3.2', stroke: 1.8, ink: 'text' },
  durable: { colour: 'durable', sign: 'm4.2 8.4 2.6 2.6 5-5.6', stroke: 1.9 },
  clean: { colour: 'clean', sign: 'M2 2h12v12H2z', stroke: 0.5, ink: 'outline' },
  stale: { colour: 'durable', sign: '', stroke: 0, alpha: 0.25 },
  lost: { colour: 'lost', sign: 'm5 5 6 6m0-6-6 6', stroke: 1.9 },
  erase: { colour: 'erase', sign: 'M2 8l6-6M2.5 13.5l11-11M8 14l6-6', stroke: 1.5 },
  cluster: { colour: 'panel', sign: 'M1.5 5v6h13V5', stroke: 2.2, ink: 'text' },
  paused: { colour: 'waiting', round: true, sign: 'M6 5.2v5.6M10 5.2v5.6', stroke: 2 },
  'waiting-io': { colour: 'waiting', round: true, sign: 'M5.4 4.4h5.2L5.4 11.6h5.2z', stroke: 1.4 },
  'waiting-lock': {
    colour: 'waiting',
    round: true,
    sign: 'M5.2 7.6h5.6v3.8H5.2zM6.3 7.4V6a1.7 1.7 0 0 1 3.4 0v1.4',
    stroke: 1.4,
  },
} satisfies Record<string, GlyphShape>;

export type Glyph = keyof typeof SHAPES;
export const GLYPHS: Readonly<Record<Glyph, GlyphShape>> = SHAPES;

/** Only the sign, over whatever is there. */
export function drawSign(pen: Pen, glyph: Glyph, box: Box, ink?: Colour): void {
  const shape = GLYPHS[glyph];
  pen.sign(shape.sign, box, ink ?? shape.ink ?? 'panel', shape.stroke);
}

export function drawGlyph(pen: Pen, glyph: Glyph, box: Box): void {
  const { colour, round, ink, alpha } = GLYPHS[glyph];
  pen.box(box, Math.min(box.w, box.h) * (round ? 0.5 : 0.2), {
    fill: colour,
    stroke: ink && 'outline',
    alpha,
  });
  if (glyph !== 'clean') drawSign(pen, glyph, box);
}

/** The diagonal hatch of an erase. */
export function drawHatch(pen: Pen, box: Box, alpha = 1): void {
  pen.rects([box], { fill: 'panel', alpha });
  const step = Math.min(Math.max(box.h / 14, 6), 16);
  pen.clipped(box, () => {
    pen.shape(
      (context) => {
        for (let x = box.x - box.h; x < box.x + box.w; x += step) {
          context.moveTo(x, box.y + box.h);
          context.lineTo(x + box.h, box.y);
        }
      },
      { stroke: 'erase', width: step / 4 + 0.5, alpha },
    );
  });
}
