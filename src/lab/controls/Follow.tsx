/** Chooses the task and the copy that the stage is about, and can send that task Ctrl-C. */
import type { ReactNode } from 'react';
import { useLab, useLabState, useLive } from '../hooks';
import { followedTask } from '../../analysis/computed-run';
import type { LiveState } from '../state';

function isAlive({ frame }: LiveState): boolean {
  const totals = frame?.view.view_task[frame.focus];
  return (
    frame?.view.machine.status === 'running' &&
    totals !== undefined &&
    totals.killed_ns < 0 &&
    totals.started > totals.finished
  );
}

export function Follow(): ReactNode {
  const { store, editor } = useLab();
  const run = useLabState((state) => state.run);
  const following = useLabState((state) => state.following);
  const copy = useLabState((state) => state.copy);
  const alive = useLive(isAlive, 200);
  const task = run?.scenario.tasks[followedTask(run, following)];
  if (!run || !task) return null;
  const count = Number(task.count);
  const names = new Set(
    run.opening.view_thread.flatMap((thread) => run.scenario.tasks[thread.task]?.name ?? []),
  );
  return (
    <div className="follow">
      <label>
        Follow{' '}
        <select
          value={task.name}
          onChange={(event) => store.setState({ following: event.target.value, copy: undefined })}
        >
          {[...names].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      {count > 1 && (
        <input
          type="number"
          aria-label={`Pick out a copy, from 1 to ${count}`}
          placeholder="#"
          min={1}
          max={count}
          value={copy === undefined ? '' : Math.min(copy + 1, count)}
          onChange={({ target: { valueAsNumber } }) =>
            store.setState({
              following: task.name,
              copy: valueAsNumber >= 1 ? Math.min(Math.floor(valueAsNumber), count) - 1 : undefined,
            })
          }
        />
      )}
      <button
        disabled={!alive}
        title={`Send ${task.name} a kill signal at the playhead`}
        onClick={() => editor.interrupt(task.name)}
      >
        Ctrl-C
      </button>
    </div>
  );
}
