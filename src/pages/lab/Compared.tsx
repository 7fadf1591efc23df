/** Two stages on one clock. A has a lab of its own, which only follows B's playhead. */
import { useEffect, useMemo, type ReactNode } from 'react';
import { LabContext, useLab, useOwnLab } from '../../lab/hooks';
import type { Lab } from '../../lab/lab';
import { Caption } from '../../lab/caption/CaptionBar';
import type { Recipe } from '../../scenario/link';
import { Stage } from '../../lab/stage/Stage';

function yoke(a: Lab, b: Lab): () => void {
  const clock = (): void => {
    const { playheadNs, pace, clock: timing = b.store.getState().run?.clock } = b.live.getState();
    const own = a.live.getState();
    if (own.playheadNs !== playheadNs || own.pace !== pace || own.clock !== timing)
      a.live.setState({ playheadNs, pace, clock: timing });
  };
  const toA = (): void => {
    const { run, playing, following } = b.store.getState();
    const own = a.store.getState();
    if (own.rival !== run || own.playing !== playing || own.following !== following)
      a.store.setState({ rival: run, playing, following });
  };
  const toB = (): void => {
    if (b.store.getState().rival !== a.store.getState().run)
      b.store.setState({ rival: a.store.getState().run });
    clock();
  };
  // A needs no lanes, so it is told to show a panel that asks nothing of its worker.
  a.store.setState({ panel: 'diagnosis' });
  const stops = [b.live.subscribe(clock), b.store.subscribe(toA), a.store.subscribe(toB)];
  toA();
  toB();
  return () => {
    stops.forEach((stop) => stop());
    b.store.setState({ rival: undefined });
  };
}

function Side({ letter, still }: { readonly letter: string; readonly still?: boolean }): ReactNode {
  return (
    <section aria-label={`Run ${letter}`}>
      <Stage still={still}>
        <b className="letter">{letter}</b>
      </Stage>
      <Caption />
    </section>
  );
}

export function Compared({ reference }: { readonly reference: Recipe }): ReactNode {
  const b = useLab();
  const a = useOwnLab(useMemo(() => ({ ...reference, t: 0 }), [reference]));
  useEffect(() => a && yoke(a, b), [a, b]);
  return (
    <div className="compared">
      {a ? (
        <LabContext value={a}>
          <Side letter="A" still />
        </LabContext>
      ) : (
        <section />
      )}
      <Side letter="B" />
    </div>
  );
}
