/** A run beside a part's words, on the lab's own stage. */
import { lazy, Suspense, useCallback, type ReactNode } from 'react';
import type { Showing } from '../../analysis/assignments/kinds/kind';
import { Power } from '../../lab/controls/TransportBar';
import { Figure, usualPanels } from '../../lab/figure/Figure';
import { restOffScreen } from '../../lab/figure/rest';
import { LabContext, useLabState, useOwnLab } from '../../lab/hooks';
import type { Lab } from '../../lab/lab';
import EngineWorker from '../../picture/worker?worker&inline';
import type { Link } from '../../scenario/link';
import { kernelOf } from '../../scenario/parts';
import type { CrashRunProps } from './CrashRun';

const LazyCrashRun = lazy(async () => ({ default: (await import('./CrashRun')).CrashRun }));

/** It keeps its room while the machine is on its way. */
export function Beside({
  label,
  children,
}: {
  readonly label?: string;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <section className="machine" aria-label="The machine">
      {label && <p className="machine-note">{label}</p>}
      {children}
    </section>
  );
}

export function OnCrashStage(props: CrashRunProps): ReactNode {
  return (
    <Suspense>
      <LazyCrashRun {...props} />
    </Suspense>
  );
}

function Shown({ sliders }: { readonly sliders: readonly string[] }): ReactNode {
  const scenario = useLabState((state) => state.scenario);
  return (
    <Figure panels={usualPanels(scenario).filter((panel) => panel !== 'power')} sliders={sliders}>
      {kernelOf(scenario).has('page-cache') && <Power canCut={false} />}
    </Figure>
  );
}

/** Nothing but the `sliders` can change it. */
export function OnStage({
  lab,
  sliders = [],
}: {
  readonly lab?: Lab;
  readonly sliders?: readonly string[];
}): ReactNode {
  // On a phone it is below the words, and must not play to its end while they are read.
  const rest = useCallback((element: HTMLDivElement) => lab && restOffScreen(element, lab), [lab]);
  return (
    lab && (
      <div className="on-stage" ref={rest}>
        <LabContext value={lab}>
          <Shown sliders={sliders} />
        </LabContext>
      </div>
    )
  );
}

export const useGuestLab = (link: Link): Lab | undefined => useOwnLab(EngineWorker, link, { guest: true });

function LabRun({ link }: { readonly link: Link }): ReactNode {
  return <OnStage lab={useGuestLab(link)} />;
}

/** As much of a run as may be watched before its outcome is asked for. */
export function Glimpse({ form: { glimpse } }: { readonly form: { readonly glimpse?: Link } }): ReactNode {
  return (
    glimpse && (
      <Beside label="This is only the start of the run. The rest is for you to work out.">
        <LabRun link={glimpse} />
      </Beside>
    )
  );
}

export function Run({ showing }: { readonly showing: Showing }): ReactNode {
  return (
    <Beside>
      {showing.on === 'lab' ? <LabRun link={showing.link} /> : <OnCrashStage link={showing.link} />}
    </Beside>
  );
}
