/** Crash your program: what a power cut at each moment leaves of its files. */
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Brand, ThemeButton } from '../Masthead';
import type { PageProps } from '../page';
import { followAddress } from './address';
import { Bench } from './bench';
import './crash.css';
import { readCrashLink } from './link';
import { Share } from './Share';
import { OnBench, Workshop } from './Workshop';

/** It lasts as long as the page, and opens the address again whenever the user goes to another. */
function useOwnBench(query: URLSearchParams): Bench | undefined {
  const [bench, setBench] = useState<Bench>();
  const opened = useRef(query);
  useEffect(() => {
    const made = new Bench(readCrashLink(opened.current));
    setBench(made);
    return () => made.dispose();
  }, []);
  useEffect(() => {
    if (!bench) return;
    if (opened.current !== query) bench.open(readCrashLink((opened.current = query)));
    return followAddress(bench);
  }, [bench, query]);
  return bench;
}

export function CrashPage({ query }: PageProps): ReactNode {
  const bench = useOwnBench(query);
  const [sharing, setSharing] = useState(false);
  return (
    bench && (
      <OnBench bench={bench}>
        <div className="crash">
          <header className="masthead">
            <title>Crash your program · Writeback Lab</title>
            <Brand />
            <h1>
              Crash your program <small>What is in your files if the power fails at the worst moment?</small>
            </h1>
            <button onClick={() => setSharing(true)}>Share</button>
            <ThemeButton />
          </header>
          <main>
            <Workshop />
            {sharing && <Share onClose={() => setSharing(false)} />}
          </main>
        </div>
      </OnBench>
    )
  );
}
