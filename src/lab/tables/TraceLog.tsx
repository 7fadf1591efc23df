/** The latest lines that ftrace would show at the playhead. */
import { Fragment, type ReactNode } from 'react';
import { lineText, traceLine, tracepointsOf, type TraceLine } from '../../analysis/tracepoints';
import { groupOfThread } from '../../picture/words/names';
import { ENUMS } from '../../scenario/parts/declared';
import { LOOK_BACK_NS } from '../../engine/tracepoint-log';
import { useLab, useLabState, useLive } from '../hooks';
import { pickedThread } from '../../analysis/computed-run';
import type { LabState, LiveState } from '../state';
import type { Run } from '../../analysis/computed-run';
import { formatNs } from '../../scenario/format';

const currentLog = ({ log }: LiveState, { run }: LabState): LiveState['log'] =>
  log?.run === run ? log : undefined;

function commOf({ report, scenario }: Run, thread: number): string {
  const task = report.report_thread[thread]?.task;
  return scenario.tasks[task ?? -1]?.name ?? 'flush';
}

function Line({ line }: { readonly line: TraceLine }): ReactNode {
  return (
    <li>
      {line.head}
      {line.fields.map(({ text, meaning }, index) => (
        <Fragment key={index}>
          {' '}
          <span title={meaning} className={/^(pause=|\d+$)/.test(text) ? 'key' : undefined}>
            {text}
          </span>
        </Fragment>
      ))}
    </li>
  );
}

export function TraceLog(): ReactNode {
  const { store } = useLab();
  const run = useLabState((state) => state.run);
  const muted = useLabState((state) => state.muted);
  const one = useLabState((state) => state.run !== undefined && pickedThread(state.run, state) >= 0);
  const log = useLive(currentLog, 100);
  if (!run) return null;
  const names = tracepointsOf(run.scenario);
  if (names.length === 0)
    return <p>Linux 3.0 had no tracepoints for throttling. They came with 3.1 and 3.2.</p>;
  const lines = log?.firings.map((firing) =>
    traceLine(run.scenario.kernel, commOf(run, firing.thread), firing, groupOfThread(run, firing.thread)),
  );
  return (
    <>
      <div className="trace-bar">
        {names.map((name) => (
          <label key={name} title={ENUMS.tracepoint[name]}>
            <input
              type="checkbox"
              checked={!muted.includes(name)}
              onChange={({ target }) =>
                store.setState({
                  muted: target.checked ? muted.filter((other) => other !== name) : [...muted, name],
                })
              }
            />
            <code>{name}</code>
          </label>
        ))}
        <span>{one ? 'Only the picked copy.' : 'Point at a field for its meaning.'}</span>
        <a
          download="trace.txt"
          href={`data:text/plain,${encodeURIComponent(lines?.map((line) => `${lineText(line)}\n`).join('') ?? '')}`}
        >
          Save these lines
        </a>
      </div>
      {lines?.length === 0 ? (
        <p>Nothing fired in the {formatNs(LOOK_BACK_NS)} before the playhead.</p>
      ) : (
        <div
          className="trace-lines"
          tabIndex={0}
          role="log"
          aria-live="off"
          aria-label="Trace lines, the latest last"
        >
          <ol>
            {lines?.map((line, index) => (
              <Line key={index} line={line} />
            ))}
          </ol>
        </div>
      )}
    </>
  );
}
