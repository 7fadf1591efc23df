/** "Show me": plays a solution's whole run, since that is what the goals are about. */
import { useEffect, useState } from 'react';
import { useLab, useLabState } from '../../lab/hooks';
import type { LiveState } from '../../lab/state';
import { prefersStillness } from '../../lab/transport';
import type { Recipe } from '../../scenario/link';
import type { Scenario } from '../../scenario/scenario';

const VIEWING_S = 8;

interface Showing {
  /** It ends with the run, or when the student changes the machine. */
  readonly showing: boolean;
  /** `atOnce` cuts to the result. */
  readonly show: (solution: Recipe, atOnce?: boolean) => void;
  readonly stop: () => void;
}

export function useShowing(): Showing {
  const { store, live, editor, transport } = useLab();
  const [wanted, setWanted] = useState<{ readonly scenario: Scenario; readonly atOnce: boolean }>();
  const showing = useLabState((state) => state.scenario === wanted?.scenario);
  const computed = useLabState((state) => state.run?.scenario === state.scenario);

  useEffect(() => {
    if (!wanted || !showing || !computed) return;
    transport.setSpeed(transport.endNs / 1e9 / VIEWING_S);
    const stop = live.subscribe(({ playheadNs }: LiveState) => {
      if (playheadNs >= transport.endNs) setWanted(undefined);
    });
    if (wanted.atOnce) transport.seek(transport.endNs);
    else transport.play();
    return stop;
  }, [live, transport, wanted, showing, computed]);

  return {
    showing,
    show(solution, atOnce = false) {
      editor.replace(solution);
      transport.seek(0);
      setWanted({ scenario: store.getState().scenario, atOnce: atOnce || prefersStillness() });
    },
    stop: () => setWanted(undefined),
  };
}
