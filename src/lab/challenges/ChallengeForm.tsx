/** Makes a challenge of the present scenario. */
import { useState, type ReactNode } from 'react';
import { headlineMetrics } from '../../analysis/comparison';
import { formatQuantity, quantityOf } from '../../analysis/metric-format';
import { judgeGoal } from '../../analysis/goals';
import { higherIsBetter } from '../../analysis/sweep';
import { mainNames } from '../controls/front';
import { useLabState } from '../hooks';
import type { Run } from '../../analysis/computed-run';
import { checkChallenge, sealed } from '../../scenario/challenge';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import type { Recipe } from '../../scenario/link';
import { urlOf } from '../share/address';
import { CopyBox } from '../share/CopyBox';
import { SettingPicker } from '../share/SettingPicker';
import { Goals } from './Goals';

interface Draft {
  readonly metric: string;
  readonly relation: string;
  /** An amount, or a percentage of what the start achieves. */
  readonly amount: string;
}

const RELATIONS = { '<=': 'at most', '>=': 'at least' };

const draftFor = (metric: string): Draft =>
  higherIsBetter(metric)
    ? { metric, relation: '>=', amount: '80%' }
    : { metric, relation: '<=', amount: '25%' };

function goalOf({ metric, relation, amount }: Draft, heading: string): string {
  const relative = amount.trim().endsWith('%') && !metric.endsWith('_pct');
  const words = `${heading}: ${relation === '<=' ? 'at most' : 'at least'} ${amount.trim()}${relative ? ' of the start’s' : ''}`;
  return `${words} | ${metric} ${relation} ${relative ? `${parseFloat(amount) / 100} * start:${metric}` : amount}`;
}

function Form({ start, run }: { readonly start: Recipe; readonly run: Run }): ReactNode {
  const { scenario, metrics } = run;
  const headings = headlineMetrics(scenario, metrics);
  const offered = mainNames(start.base, scenario);
  const [brief, setBrief] = useState('');
  const [open, setOpen] = useState(offered.slice(0, 2));
  const [drafts, setDrafts] = useState(() =>
    ['oldest_at_risk_s', `${scenario.tasks[run.busiest]?.name ?? ''}.mib_s`]
      .filter((metric) => metric in metrics)
      .map(draftFor),
  );
  const challenge = sealed({
    start,
    brief,
    open,
    goals: drafts.map((draft) => goalOf(draft, headings[draft.metric] ?? draft.metric)),
  });
  const judged = attempt(() => {
    checkChallenge(challenge, scenario);
    return challenge.goals.map((goal) => judgeGoal(goal, () => run));
  });
  return (
    <>
      <p>Students start from this scenario, change what you allow, and hand in a link.</p>
      <div className="fields">
        <label>
          What to tell them
          <input value={brief} onChange={({ target }) => setBrief(target.value)} />
        </label>
      </div>
      <fieldset className="goal-drafts">
        <legend>Goals: an amount such as 5s or 16MiB, or a percentage of this run’s</legend>
        {drafts.map((draft, index) => {
          const change = (part: Partial<Draft>): void => setDrafts(drafts.with(index, { ...draft, ...part }));
          return (
            <div key={index} className="fields">
              <select
                aria-label={`Goal ${index + 1}: metric`}
                value={draft.metric}
                onChange={({ target }) => change(draftFor(target.value))}
              >
                {Object.keys({ ...headings, ...metrics }).map((metric) => (
                  <option key={metric} value={metric}>
                    {headings[metric] ?? metric} ({formatQuantity(quantityOf(metric, metrics[metric]))})
                  </option>
                ))}
              </select>
              <select
                aria-label={`Goal ${index + 1}: direction`}
                value={draft.relation}
                onChange={({ target }) => change({ relation: target.value })}
              >
                {Object.entries(RELATIONS).map(([sign, words]) => (
                  <option key={sign} value={sign}>
                    {words}
                  </option>
                ))}
              </select>
              <input
                aria-label={`Goal ${index + 1}: amount`}
                size={7}
                value={draft.amount}
                onChange={({ target }) => change({ amount: target.value })}
              />
              <button
                aria-label={`Remove goal ${index + 1}`}
                onClick={() => setDrafts(drafts.toSpliced(index, 1))}
              >
                ×
              </button>
            </div>
          );
        })}
        <button onClick={() => setDrafts([...drafts, draftFor(Object.keys(headings)[0] ?? '')])}>
          Add a goal
        </button>
      </fieldset>
      <SettingPicker
        legend="Settings that may change"
        scenario={scenario}
        offered={offered}
        chosen={open}
        onChange={setOpen}
      />
      {judged instanceof InputError ? (
        <p className="refusal" role="alert">
          {judged.message}
        </p>
      ) : (
        <>
          <Goals goals={judged} />
          {judged.every(({ met }) => met) && <p className="refusal">The start meets every goal already.</p>}
          <CopyBox label="Link to the challenge" text={urlOf({ ...start, challenge })} />
          <p className="consequence">
            Try it yourself first. Mark the links that come back with <code>writeback-lab grade</code>.
          </p>
        </>
      )}
    </>
  );
}

export function ChallengeForm({ start }: { readonly start: Recipe }): ReactNode {
  const run = useLabState((state) => (state.computing ? undefined : state.run));
  return run ? <Form start={start} run={run} /> : <p>The run is still being computed…</p>;
}
