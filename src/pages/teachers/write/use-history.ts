/** A draft's text, with Undo and Redo. Until it is first changed, there is no draft. */
import { useState } from 'react';
import { useDraft } from '../drafts';
import { keepText } from '../starts';

const STEPS_KEPT = 100;
const PAUSE_MS = 2000;

export interface History {
  readonly text: string;
  /** Changes at one `place` are one step, until there is a pause. */
  readonly write: (text: string, place?: string) => void;
  readonly undo?: () => void;
  readonly redo?: () => void;
}

interface Steps {
  readonly past: readonly string[];
  readonly now: string;
  readonly future: readonly string[];
  readonly last?: { readonly place: string; readonly atMs: number };
}

export function useHistory(id: string, first: string): History {
  const [{ past, now, future, last }, setSteps] = useState<Steps>({ past: [], now: first, future: [] });
  // Another tab may have changed it.
  const text = useDraft(id)?.text ?? now;
  const go = (steps: Steps): void => {
    setSteps(steps);
    keepText(id, steps.now);
  };
  const [before, after] = [past.at(-1), future[0]];
  return {
    text,
    write(next, place) {
      if (next === text) return;
      const atMs = performance.now();
      const continues = last !== undefined && last.place === place && atMs - last.atMs < PAUSE_MS;
      go({
        past: continues ? past : [...past, text].slice(-STEPS_KEPT),
        now: next,
        future: [],
        last: place === undefined ? undefined : { place, atMs },
      });
    },
    undo:
      before === undefined
        ? undefined
        : () => go({ past: past.slice(0, -1), now: before, future: [text, ...future] }),
    redo:
      after === undefined
        ? undefined
        : () => go({ past: [...past, text], now: after, future: future.slice(1) }),
  };
}
