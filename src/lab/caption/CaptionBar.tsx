import { useMemo, type ReactNode } from 'react';
import { useLabState, useLive } from '../hooks';
import type { LabState, LiveState } from '../state';
import { captionOf } from '../../picture/words/caption';
import { currentScene } from '../state';
import { plain, type Sentence } from '../../picture/words/sentence';
import { READING_MS, Words } from './Words';

const wording = (sentence: Sentence): string => plain(sentence).replace(/[\d.,]+( \S+)?/g, '');

/** Its numbers keep up with the stage, but during playback a new wording waits its turn. */
function steadyCaption(): (live: LiveState, state: LabState) => Sentence {
  let shown: Sentence = [];
  let rewordedAt = -Infinity;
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

/** During playback a screen reader hears only a change of wording, and only this often. */
const SPOKEN_MS = 6000;

function notable(): (live: LiveState, state: LabState) => string {
  let [spoken, worded, spokenAt] = ['', '', -Infinity];
  return (live, state) => {
    const scene = state.playing && performance.now() - spokenAt >= SPOKEN_MS && currentScene(live, state);
    const sentence = scene ? captionOf(scene) : undefined;
    if (sentence && wording(sentence) !== worded)
      [spoken, worded, spokenAt] = [plain(sentence), wording(sentence), performance.now()];
    return state.playing ? spoken : '';
  };
}

function Narration(): ReactNode {
  return (
    <div className="unseen" role="log" aria-label="Narration">
      {useLive(
        useMemo(() => notable(), []),
        500,
      )}
    </div>
  );
}

export function Caption(): ReactNode {
  const caption = useMemo(() => steadyCaption(), []);
  const playing = useLabState((state) => state.playing);
  return (
    <>
      <div className="caption" role="status" aria-label="Caption" aria-live={playing ? 'off' : 'polite'}>
        <p>
          <Words sentence={useLive(caption, 80)} icons />
        </p>
      </div>
      <Narration />
    </>
  );
}
