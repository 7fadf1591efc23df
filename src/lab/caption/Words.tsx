import type { ReactNode } from 'react';
import { GlyphIcon } from './GlyphIcon';
import type { Sentence } from '../../picture/words/sentence';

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
      <b key={index}>
        {part.glyph && <GlyphIcon glyph={part.glyph} />}
        {part.text}
      </b>
    );
  });
}
