/** Two stages on one clock. A has a lab of its own, which only follows B's playhead. */
import { useEffect, useMemo, type ReactNode } from 'react';
import { LabContext, useLab, useLabState, useOwnLab } from '../../lab/hooks';
import type { Lab } from '../../lab/lab';
import { Caption } from '../../lab/caption/CaptionBar';
import { sideNames } from '../../lab/controls/sides';
import EngineWorker from '../../picture/worker?worker&inline';
import { scenarioOf, type Recipe } from '../../scenario/link';
import { Stage } from '../../lab/stage/Stage';

function yoke(a: Lab, b: Lab): () => void {
  const clock = (): void => {
    const { playheadNs, pace, clock: timing = b.store.getState().paced?.clock } = b.live.getState();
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
  const stops = [b.live.subscribe(clock), b.store.subscribe(toA), a.store.subscribe(toB)];
  toA();
  toB();
  return () => {
    stops.forEach((stop) => stop());
    b.store.setState({ rival: undefined });
  };
}

interface SideProps {
  readonly letter: string;
  readonly name: string;
  readonly still?: boolean;
}

function Side({ letter, name, still }: SideProps): ReactNode {
  return (
    <section aria-label={`Run ${letter}`}>
      <h2 title={name}>
        <b className="letter">{letter}</b> {name}
      </h2>
      <Stage still={still} />
      <Caption />
    </section>
  );
}

export function Compared({ reference }: { readonly reference: Recipe }): ReactNode {
  const b = useLab();
  const a = useOwnLab(
    EngineWorker,
    useMemo(() => ({ ...reference, t: 0 }), [reference]),
  );
  const scenario = useLabState((state) => state.scenario);
  const names = useMemo(() => sideNames(scenarioOf(reference), scenario), [reference, scenario]);
  useEffect(() => a && yoke(a, b), [a, b]);
  return (
    <div className="compared">
      {a ? (
        <LabContext value={a}>
          <Side letter="A" name={names[0]} still />
        </LabContext>
      ) : (
        <section />
      )}
      <Side letter="B" name={names[1]} />
    </div>
  );
}
