import type { ReactNode } from 'react';
import { GlyphIcon } from './GlyphIcon';
import type { Sentence } from '../../picture/words/sentence';

/** A number and its unit stay on one line. */
const QUANTITY = /^[\d.,]+ \S+$/;

export function Words({
  sentence,
  icons,
}: {
  readonly sentence: Sentence;
  readonly icons: boolean;
}): ReactNode {
  return sentence.map((part, index) => {
    if (typeof part === 'string') return part;
    if (part.isName) return <code key={index}>{part.text}</code>;
    if (part.glyph && !icons) return part.text;
    return (
      <b key={index} className={QUANTITY.test(part.text) ? 'quantity' : undefined}>
        {part.glyph && <GlyphIcon glyph={part.glyph} />}
        {part.text}
      </b>
    );
  });
}
