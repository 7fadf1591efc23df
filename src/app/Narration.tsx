/** The caption, and the chain of reasons that extends it. */
import { useMemo, type ReactNode } from 'react';
import { Follow } from '../controls/Follow';
import { GlyphIcon } from '../drawing/GlyphIcon';
import { useLabState, useLive } from '../lab/hooks';
import type { LabState, LiveState } from '../lab/state';
import { captionOf } from '../narration/caption';
import { currentScene } from '../narration/scene';
import { plain, type Sentence } from '../narration/sentence';
import { whyOf, type Why } from '../narration/why';

/** During playback a sentence stays at least this long. */
const READING_MS = 400;

function Words({ sentence, icons }: { readonly sentence: Sentence; readonly icons: boolean }): ReactNode {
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

/** Its numbers keep up with the stage, but during playback a new wording waits its turn. */
function steadyCaption(): (live: LiveState, state: LabState) => Sentence {
  let shown: Sentence = [];
  let rewordedAt = -Infinity;
  const wording = (sentence: Sentence): string => plain(sentence).replace(/[\d.,]+( \S+)?/g, '');
  return (live, state) => {
    const scene = currentScene(live, state);
    const next = scene ? captionOf(scene) : [];
    if (wording(next) !== wording(shown)) {
      if (state.playing && performance.now() - rewordedAt < READING_MS) return shown;
      rewordedAt = performance.now();
    }
    return (shown = next);
  };
}

export function Caption(): ReactNode {
  const caption = useMemo(() => steadyCaption(), []);
  const playing = useLabState((state) => state.playing);
  return (
    <div className="caption" role="status" aria-label="Caption" aria-live={playing ? 'off' : 'polite'}>
      <p>
        <Words sentence={useLive(caption, 80)} icons />
      </p>
    </div>
  );
}

function why(live: LiveState, state: LabState): Why | undefined {
  const scene = currentScene(live, state);
  return scene && whyOf(scene);
}

export function WhyChain(): ReactNode {
  const chain = useLive(why, READING_MS);
  return (
    <section className="why" aria-label="Why">
      <Follow />
      <h2>{chain?.question ?? 'Nothing is running.'}</h2>
      <ol>
        {chain?.reasons.map(({ glyph, text, note }, index) => (
          <li key={index}>
            <GlyphIcon glyph={glyph} />
            <p>
              <Words sentence={text} icons={false} />
              {note && <small>{note}</small>}
            </p>
          </li>
        ))}
      </ol>
    </section>
  );
}
