/** Beside the stage: why, the key to the squares, and three sliders. */
import type { ReactNode } from 'react';
import { GlyphIcon } from '../../lab/caption/GlyphIcon';
import { SetAside } from '../../lab/controls/SetAside';
import { FrontSliders } from '../../lab/controls/Settings';
import { useLabState } from '../../lab/hooks';
import { Inspector } from '../../lab/inspector/Inspector';
import type { Glyph } from '../../picture/draw/glyphs';
import { partsOf } from '../../scenario/parts';
import { Twist } from './Twist';

function Key(): ReactNode {
  const cut = useLabState(({ run }) => run?.report.run.status === 'power_cut');
  const stale = useLabState(({ run }) => run && partsOf(run.scenario).has('erases'));
  const entries: [Glyph, string][] = [
    ['dirty', 'unsaved'],
    ['writing', 'being written'],
    ['durable', 'safe'],
    cut ? ['lost', 'lost'] : stale ? ['stale', 'stale'] : ['clean', 'clean copy'],
  ];
  return (
    <ul className="square-key" aria-label="Key to the squares">
      {entries.map(([glyph, meaning]) => (
        <li key={glyph}>
          <GlyphIcon glyph={glyph} /> {meaning}
        </li>
      ))}
    </ul>
  );
}

export function Side(): ReactNode {
  return (
    <aside className="side" aria-label="Why, and the main settings">
      <Inspector />
      <Key />
      <div className="knobs">
        <Twist />
        <SetAside name="kernel" />
        <FrontSliders />
      </div>
    </aside>
  );
}
