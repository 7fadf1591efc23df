/** Crash your program: what a power cut at each moment leaves of its files. */
import { useState, type ReactNode } from 'react';
import { useKeeper, type Keeper } from '../keeper';
import { Brand, ThemeButton } from '../Masthead';
import type { PageProps } from '../page';
import { Bench } from './bench';
import './crash.css';
import { readCrashLink, writeCrashLink } from './link';
import { Share } from './Share';
import { OnBench, Workshop } from './Workshop';

function benchAt(first: URLSearchParams): Keeper & { readonly bench: Bench } {
  const bench = new Bench(readCrashLink(first));
  const { store, lab } = bench;
  return {
    bench,
    fragment: () => writeCrashLink(bench.link),
    edits: () => store.getState().edits,
    isFaulty: () => store.getState().notice !== undefined,
    stores: [store, lab.store, lab.live],
    open: (query) => bench.open(readCrashLink(query)),
    dispose: () => bench.dispose(),
  };
}

export function CrashPage({ query }: PageProps): ReactNode {
  const bench = useKeeper(benchAt, query)?.bench;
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
