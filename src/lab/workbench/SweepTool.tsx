/** Chooses the settings of a sweep, and starts it. */
import { useMemo, useState, type ReactNode } from 'react';
import { pointsOf, readAxis, scenarioAtPoint, usualValues } from '../../analysis/sweep';
import { mainNames } from '../controls/front';
import { useLab, useLabState } from '../hooks';
import { measureAll } from '../pool';
import type { LabState } from '../state';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import { findSlot, slotsOf } from '../../scenario/names';
import { useDrafts, useSweepIsCurrent, type Sweep } from './drafts';

function update(change: (sweep: Sweep) => Partial<Sweep>): void {
  useDrafts.setState(({ sweep }) => ({ sweep: sweep && { ...sweep, ...change(sweep) } }));
}

function cancel(): void {
  useDrafts.getState().sweep?.cancel?.();
  update(() => ({ cancel: undefined }));
}

function start({ recipe, scenario, run }: LabState, chosen: readonly { name: string; text: string }[]): void {
  const axes = chosen.map(({ name, text }) => readAxis(scenario, name, text));
  const points = pointsOf(axes);
  cancel();
  const stop = measureAll(
    points.length,
    (index) => scenarioAtPoint(recipe, { changes: points[index]?.changes ?? [] }),
    (index, result) =>
      update((sweep) => {
        if (sweep.points !== points) return {};
        const results = sweep.results.with(index, result);
        return { results, cancel: results.every(Boolean) ? undefined : sweep.cancel };
      }),
  );
  const busiest = run?.scenario.tasks[run.busiest]?.name;
  useDrafts.setState({
    sweep: { recipe, busiest, axes, points, results: points.map(() => undefined), cancel: stop },
  });
}

export function SweepTool(): ReactNode {
  const { store } = useLab();
  const recipe = useLabState((state) => state.recipe);
  const scenario = useLabState((state) => state.scenario);
  const { sweep, axes: typed } = useDrafts();
  const current = useSweepIsCurrent();
  const [refusal, setRefusal] = useState('');
  const names = useMemo(() => {
    const all = slotsOf({ ...scenario, tasks: scenario.tasks.slice(0, 16) })
      .filter(({ setting }) => setting.unit !== 'script')
      .map(({ name }) => name);
    return [...new Set([...mainNames(recipe.base, scenario).filter((name) => all.includes(name)), ...all])];
  }, [recipe, scenario]);
  const axisFor = (name: string): { name: string; text: string }[] => {
    const slot = findSlot(scenario, name);
    return slot ? [{ name, text: usualValues(slot, scenario) }] : [];
  };
  const axes = typed?.every(({ name }) => names.includes(name)) ? typed : axisFor(names[0] ?? '');
  const done = sweep?.results.filter(Boolean).length ?? 0;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const result = attempt(() => start(store.getState(), axes));
        setRefusal(result instanceof InputError ? result.message : '');
      }}
    >
      {['First', 'Second'].map((rank, index) => {
        const axis = axes[index];
        return (
          <div key={rank} className="fields">
            <label>
              {rank} setting
              <select
                value={axis?.name ?? ''}
                onChange={({ target }) =>
                  useDrafts.setState({ axes: axes.toSpliced(index, 1, ...axisFor(target.value)) })
                }
              >
                {index > 0 && <option value="">None</option>}
                {names.map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            </label>
            {axis && (
              <label>
                Its values
                <input
                  aria-label={`Values of the ${rank.toLowerCase()} setting`}
                  value={axis.text}
                  spellCheck={false}
                  onChange={({ target }) =>
                    useDrafts.setState({ axes: axes.with(index, { ...axis, text: target.value }) })
                  }
                />
              </label>
            )}
          </div>
        );
      })}
      <p className="consequence">
        A list with commas, or FROM..TO:STEPS. All else stays as it is in the lab.
      </p>
      <div className="buttons">
        <button className="strong">Run the sweep</button>
        {sweep?.cancel && (
          <button type="button" onClick={cancel}>
            Cancel
          </button>
        )}
      </div>
      {refusal && (
        <p className="refusal" role="alert">
          {refusal}
        </p>
      )}
      {sweep && (current || sweep.cancel) && (
        <p role="status">
          <progress aria-label="Runs done" max={sweep.points.length} value={done} /> {done} of{' '}
          {sweep.points.length} runs{!sweep.cancel && done < sweep.points.length && ', cancelled'}
        </p>
      )}
    </form>
  );
}
