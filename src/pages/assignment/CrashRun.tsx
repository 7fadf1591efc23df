/** A program on the crash page's stage. It has neither that page's editor, nor its button that mends a program. */
import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react';
import { restOffScreen } from '../../lab/figure/rest';
import { Bench } from '../crash/bench';
import '../crash/crash.css';
import { useBench, useCrash } from '../crash/hooks';
import type { CrashLink } from '../crash/link';
import { isFresh } from '../crash/state';
import { OnBench, Workshop } from '../crash/Workshop';

export interface CrashRunProps {
  /** Its text may change as it is typed. The rest counts only at first. */
  readonly link: CrashLink;
  /** It offers the worst cut, if the program has one. */
  readonly searching?: boolean;
}

function WorstCut(): ReactNode {
  const { breaker } = useBench();
  const offered = useCrash((state) => isFresh(state) && Boolean(state.judged?.breaches.length));
  return (
    <button className="worst-cut" aria-disabled={!offered} onClick={() => offered && breaker.showWorst(1)}>
      Worst cut
    </button>
  );
}

export function CrashRun({ link, searching }: CrashRunProps): ReactNode {
  const [bench, setBench] = useState<Bench>();
  const first = useRef(link);
  useEffect(() => {
    const made = new Bench(first.current);
    setBench(made);
    return () => made.dispose();
  }, []);
  useEffect(() => bench?.type(link.text), [bench, link.text]);
  const rest = useCallback((element: HTMLDivElement) => bench && restOffScreen(element, bench.lab), [bench]);
  return (
    bench && (
      <div className="crash-figure" ref={rest}>
        <OnBench bench={bench}>
          <Workshop bare>{searching && <WorstCut />}</Workshop>
        </OnBench>
      </div>
    )
  );
}
