import type { ReactNode } from 'react';
import { GLYPHS, type Glyph } from '../../picture/draw/glyphs';

/** The same picture as on the stage, for use in text. */
export function GlyphIcon({ glyph }: { readonly glyph: Glyph }): ReactNode {
  const { colour, round, sign, stroke, alpha, ink = 'panel' } = GLYPHS[glyph];
  return (
    <svg className="glyph" viewBox="0 0 16 16" aria-hidden="true">
      <rect width="16" height="16" rx={round ? 8 : 3.2} fill={`var(--${colour})`} opacity={alpha} />
      <path
        d={sign}
        fill="none"
        stroke={`var(--${ink})`}
        strokeWidth={stroke}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}
