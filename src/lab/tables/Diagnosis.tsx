/** The whole run in a few lines: the longest stalls, and for each task its time and its calls. */
import { useMemo, type ReactNode } from 'react';
import { NOT_MODELLED, STALL_NS, diagnose, type Stall, type TaskDiagnosis } from '../../analysis/diagnosis';
import { NO_INQUIRY, writeStallLink } from '../../analysis/advice/inquiry';
import { formatMetric } from '../../analysis/metric-format';
import { useLab, useLabState } from '../hooks';
import { choiceOfThread } from '../../picture/frame';
import type { Run } from '../../analysis/computed-run';
import { bringUp } from '../controls/bring-up';
import { actorName } from '../../picture/words/names';
import { formatNs } from '../../scenario/format';

const STALLS_SHOWN = 2;

function StallLine({
  run,
  stall,
  first,
}: {
  readonly run: Run;
  readonly stall: Stall;
  readonly first: boolean;
}): ReactNode {
  const lab = useLab();
  const { transport, store } = lab;
  const { thread, call, sinceNs, lengthNs, returned, cause, settings } = stall;
  const goThere = (): void => {
    transport.open(sinceNs + Math.round(lengthNs / 2), Math.min(2 * lengthNs, run.endNs));
    store.setState(({ details }) => ({ ...choiceOfThread(run, thread), details: details && 'lanes' }));
  };
  return (
    <p>
      <button className="link" onClick={goThere}>
        {first ? 'Longest stall' : 'Also'}: {actorName(run, thread)}, {returned ? '' : 'over '}
        {formatNs(lengthNs)} in {call}()
      </button>
      . In such calls it is mostly {cause.label}
      {stall.culprit && `: ${stall.culprit}`}. {settings.length > 0 && 'Try'}
      {settings.map((name) => (
        <button key={name} className="chip" title="Bring up its slider" onClick={() => bringUp(lab, name)}>
          {name}
        </button>
      ))}
    </p>
  );
}

function Shares({ shares }: Pick<TaskDiagnosis, 'shares'>): ReactNode {
  const told = shares.filter(({ share }, index) => index === 0 || (index < 3 && share >= 0.01));
  return (
    <>
      <span className="time-bar" aria-hidden="true">
        {shares.map(({ cause, share }) => (
          <span key={cause.label} className={cause.kind} style={{ flex: share }} title={cause.label} />
        ))}
      </span>
      {told.map(({ cause, share }) => `${Math.round(100 * share)}% ${cause.label}`).join(', ')}
    </>
  );
}

/** Only the lab itself leads there, and not from a challenge, whose answer it might give away. */
function ToAdvice({ run }: { readonly run: Run }): ReactNode {
  const offered = useLabState(({ guest, challenge }) => !guest && !challenge);
  const address = useMemo(() => writeStallLink({ ...NO_INQUIRY, lab: run.recipe, advise: true }), [run]);
  return (
    offered && (
      <p>
        <a href={address}>Find the cause, and try every cure on this scenario</a>
      </p>
    )
  );
}

const CALLS = ['write', 'read', 'fsync', 'sync', 'unmount', 'fadvise'];

const latencyHeading = (call: string): string => `${call}(): median, 99%, worst`;

function Findings({ run }: { readonly run: Run }): ReactNode {
  const { tasks, stalls } = useMemo(() => diagnose(run.scenario, run.report), [run]);
  const { metrics } = run;
  const calls = CALLS.filter((call) => tasks.some((task) => task.calls.some((row) => row.call === call)));
  return (
    <>
      {stalls.slice(0, STALLS_SHOWN).map((stall, index) => (
        <StallLine key={stall.name} run={run} stall={stall} first={index === 0} />
      ))}
      {stalls.length === 0 && (
        <p>
          <b>Nothing stalls:</b> no call waits for {formatNs(STALL_NS)} or more. If your real machine does,
          suspect what is not modelled here: {NOT_MODELLED}.
        </p>
      )}
      <ToAdvice run={run} />
      <table className="range-table stacks">
        <thead>
          <tr>
            <th scope="col">Task</th>
            <th scope="col" className="time">
              Where its time went
            </th>
            <th scope="col">Speed</th>
            {calls.map((call) => (
              <th key={call} scope="col">
                {latencyHeading(call)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tasks.map((task) => (
            <tr key={task.name} className="total">
              <th scope="row">{task.name}</th>
              <td className="time">
                <Shares shares={task.shares} />
              </td>
              <td data-label="Speed">{formatMetric('.mib_s', metrics[`${task.name}.mib_s`])}</td>
              {calls.map((call) => {
                const row = task.calls.find((other) => other.call === call);
                return (
                  <td key={call} data-label={row && latencyHeading(call)}>
                    {row ? [row.p50_ns, row.p99_ns, row.max_ns].map(formatNs).join(', ') : '–'}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

export function Diagnosis(): ReactNode {
  const run = useLabState((state) => state.run);
  return run && <Findings run={run} />;
}
