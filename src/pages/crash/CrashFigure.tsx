/** The crash page as another page gets it: in its own theme, with a way to the whole. */
import type { ReactNode } from 'react';
import { OpenFullSize, useFigureTheme } from '../../lab/figure/Embedded';
import type { Bench } from './bench';
import { writeCrashLink } from './link';
import { OnBench, Workshop } from './Workshop';

interface Props {
  readonly bench: Bench;
  readonly base: string;
  readonly theme?: string;
}

export function CrashFigure({ bench, base, theme }: Props): ReactNode {
  return (
    <div className="embedded" role="group" aria-label="Crash your program" data-theme={useFigureTheme(theme)}>
      <div className="crash-figure">
        <OnBench bench={bench}>
          <Workshop>
            <OpenFullSize urlNow={() => base + writeCrashLink(bench.link)} />
          </Workshop>
        </OnBench>
      </div>
    </div>
  );
}
