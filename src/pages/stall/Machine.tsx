/** The stage, following the victim. It opens in the middle of the longest wait. */
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import type { Diagnosis, Examined, Tried } from '../../analysis/advice/advise';
import type { Patient } from '../../analysis/advice/patient';
import { Figure } from '../../lab/figure/Figure';
import { restOffScreen } from '../../lab/figure/rest';
import { useLab, useOwnLab } from '../../lab/hooks';
import type { Lab } from '../../lab/lab';
import EngineWorker from '../../picture/worker?worker&inline';
import { writeLink, type Link } from '../../scenario/link';

function atItsWorst({ scenario, trial }: Examined): Link {
  const [at, length] = trial.waits.reduce((worst, wait) => (wait[1] > worst[1] ? wait : worst), [0, 0]);
  return { base: scenario, changes: [], t: at + length / 2 };
}

export function useMachine({ roles }: Patient, now: Diagnosis, watched: Tried | undefined): Lab | undefined {
  const link = useMemo(() => atItsWorst(watched ?? now), [watched, now]);
  const lab = useOwnLab(EngineWorker, link, { guest: true });
  // Opening another scenario forgets who was followed.
  useEffect(() => lab?.store.setState({ following: roles.victim }), [lab, link, roles]);
  return lab;
}

interface Props {
  readonly now: Diagnosis;
  readonly watched?: Tried;
  readonly best?: Tried;
  /** It has the lab's own chart of unsaved data. */
  readonly charted: boolean;
  readonly onWatch: (id: string | undefined) => void;
}

export function Machine({ now, watched, best, charted, onWatch }: Props): ReactNode {
  const lab = useLab();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => (box.current ? restOffScreen(box.current, lab) : undefined), [lab]);
  const other = watched ?? best;
  const address = useMemo(
    () =>
      writeLink({
        ...atItsWorst(watched ?? now),
        ...(watched && { reference: { base: now.scenario, changes: [] }, details: 'compare' }),
      }),
    [watched, now],
  );
  return (
    <div
      ref={box}
      className="embedded"
      role="region"
      aria-label={watched ? `The machine, after: ${watched.title}` : 'The machine as it is'}
    >
      <Figure panels={charted ? ['stage', 'caption', 'chart'] : ['stage', 'caption']} sliders={[]}>
        {other && (
          <span className="either">
            <button aria-pressed={!watched} onClick={() => onWatch(undefined)}>
              As it is
            </button>
            <button aria-pressed={Boolean(watched)} title={other.title} onClick={() => onWatch(other.id)}>
              With the change
            </button>
          </span>
        )}
        <a className="full-size" href={address}>
          Open in the lab
        </a>
      </Figure>
    </div>
  );
}
