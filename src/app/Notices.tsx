/** What the user must be told: a link that was refused, a run that was cut short, a long wait. */
import { useEffect, useState, type ReactNode } from 'react';
import { stoppedBecause } from '../analysis/metrics';
import { useLab, useLabState } from '../lab/hooks';
import { formatNs } from '../scenario/format';
import { DEFAULT_PRESET } from '../scenario/presets';

export function Notices(): ReactNode {
  const { store, editor, transport } = useLab();
  const linkProblem = useLabState((state) => state.linkProblem);
  const failure = useLabState((state) => state.failure);
  const stopped = useLabState(({ run }) => run && stoppedBecause(run.scenario, run.report));
  const carryOn = (): void => {
    store.setState((state) => ({ linkProblem: undefined, edits: state.edits + 1 }));
    transport.play();
  };
  return (
    <div className="notices">
      {linkProblem && (
        <div className="notice" role="alert">
          <p>
            <b>This link could not be opened as it is.</b> {linkProblem} Below is the nearest scenario that
            works; the address is untouched.
          </p>
          <button className="strong" onClick={carryOn}>
            Carry on with this
          </button>
          <button onClick={() => editor.choosePreset(DEFAULT_PRESET)}>Start afresh</button>
        </div>
      )}
      {failure && (
        <div className="notice" role="alert">
          <p>
            <b>The engine has stopped.</b> The address still holds your scenario. ({failure})
          </p>
          <button onClick={() => location.reload()}>Reload</button>
        </div>
      )}
      {stopped && (
        <div className="notice" role="alert">
          <p>{stopped} What it computed is shown.</p>
        </div>
      )}
    </div>
  );
}

function ProgressNote(): ReactNode {
  const { simulator } = useLab();
  const [reachedNs, setReachedNs] = useState<number>();
  useEffect(() => {
    const timer = setInterval(() => void simulator.progressNs().then(setReachedNs), 400);
    return () => clearInterval(timer);
  }, [simulator]);
  return reachedNs === undefined ? null : (
    <p className="progress">Simulating… {formatNs(reachedNs)} so far</p>
  );
}

/** Appears only if a run takes long enough to be noticed. */
export function Progress(): ReactNode {
  return useLabState((state) => state.computing && !state.editing && !state.failure) ? (
    <ProgressNote />
  ) : null;
}
