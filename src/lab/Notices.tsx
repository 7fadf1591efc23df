/** What the user must be told: a link that was refused, a run that was cut short, a long wait. */
import type { ReactNode } from 'react';
import { stoppedBecause } from '../analysis/metrics';
import { useLab, useLabState } from './hooks';
import type { LabState } from './state';
import { formatNs } from '../scenario/format';
import { DEFAULT_PRESET } from '../scenario/presets';

export function Notices(): ReactNode {
  const { store, editor, transport } = useLab();
  const linkProblem = useLabState((state) => state.linkProblem);
  const failure = useLabState((state) => state.failure);
  const stopped = useLabState(({ run }) => run && stoppedBecause(run.scenario, run.report));
  const haltedNs = useLabState(({ run, computing }) =>
    !computing && run?.report.run.status === 'running' ? run.endNs : undefined,
  );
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
      {haltedNs !== undefined && (
        <div className="notice" role="alert">
          <p>You stopped this run at {formatNs(haltedNs)}. What it computed is shown.</p>
          <button onClick={() => store.setState(({ scenario }) => ({ scenario: { ...scenario } }))}>
            Run it to the end
          </button>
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

const reachedNs = ({ draft }: LabState): number | undefined => draft?.endNs;

/** Appears only if a run takes long enough to be noticed. */
export function Progress(): ReactNode {
  const { simulator } = useLab();
  const ns = useLabState(reachedNs);
  const endNs = useLabState(({ scenario }) =>
    scenario.until === 'duration' ? scenario.duration * 1e9 : undefined,
  );
  return (
    ns !== undefined && (
      <div className="progress">
        Simulating… {formatNs(ns)} {endNs ? `of ${formatNs(endNs)}` : 'so far'}
        <button onClick={() => void simulator.stopHere()}>Stop here</button>
      </div>
    )
  );
}
