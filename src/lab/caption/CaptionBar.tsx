import { useMemo, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { useLab, useLabState, useLive } from '../hooks';
import type { LabState, LiveState } from '../state';

import { plain, wording, type Sentence } from '../../picture/words/sentence';
import { Words } from './Words';

const SILENCE: Sentence = [];

const caption = ({ frame }: LiveState): Sentence => frame?.caption ?? SILENCE;

/** During playback a screen reader hears only a change of wording, and only this often. */
const SPOKEN_MS = 6000;

function notable(): (live: LiveState, state: LabState) => string {
  let [spoken, worded, spokenAt] = ['', '', -Infinity];
  return (live, state) => {
    const sentence = state.playing && performance.now() - spokenAt >= SPOKEN_MS && live.frame?.caption;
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
  const playing = useLabState((state) => state.playing);
  // It changes with the very frame that it is about, and costs nothing while it stays the same.
  const { live } = useLab();
  useStore(live, (now) => plain(caption(now)));
  return (
    <>
      <div className="caption" role="status" aria-label="Caption" aria-live={playing ? 'off' : 'polite'}>
        <p>
          <Words sentence={caption(live.getState())} icons />
        </p>
      </div>
      <Narration />
    </>
  );
}
