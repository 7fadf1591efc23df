import type { ReactNode } from 'react';
import { Article } from '../Masthead';
import { GlyphIcon } from '../../lab/caption/GlyphIcon';
import { GLOSSARY } from './catalogue';

const headword = (name: string): string => name.replace(/^(an?|the) /, '');

export function GlossaryPage(): ReactNode {
  return (
    <Article title="Glossary">
      <dl className="glossary">
        {[...GLOSSARY.values()]
          .sort((a, b) => headword(a.name).localeCompare(headword(b.name), 'en'))
          .map(({ name, means, glyph }) => (
            <div key={name}>
              <dt>
                <b>{name}</b> {glyph && <GlyphIcon glyph={glyph} />}
              </dt>
              <dd>{means}</dd>
            </div>
          ))}
      </dl>
    </Article>
  );
}
