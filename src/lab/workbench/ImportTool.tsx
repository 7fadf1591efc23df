/** Bring your own: settings, an fio job, or a real trace. */
import { useMemo, useState, type ReactNode } from 'react';
import { useLab, useLabState } from '../hooks';
import { attempt } from '../../scenario/edit';
import { applyReading } from '../../scenario/import';
import { InputError } from '../../scenario/input-error';
import { sameScenario } from '../../scenario/scenario';
import { PasteBox, useReading } from './PasteBox';
import { TraceBox } from './TraceBox';

export function ImportTool(): ReactNode {
  const { editor } = useLab();
  const scenario = useLabState((state) => state.scenario);
  const reading = useReading();
  const [trace, setTrace] = useState<File>();
  const applied = useMemo(
    () =>
      reading && !(reading instanceof InputError)
        ? attempt(() => applyReading(scenario, reading))
        : undefined,
    [scenario, reading],
  );
  const ready = applied instanceof InputError ? undefined : applied;
  const same = ready && sameScenario(ready.scenario, scenario);
  return (
    <>
      <p className="consequence">
        Paste or drop <code>sysctl -a</code>, sysctl.conf, shell lines, a tuned profile, /proc/meminfo,
        FreeBSD’s sysctls or an fio job. Nothing leaves this browser. Or start from{' '}
        <a href="#/stall">My writes stall</a>.
      </p>
      <PasteBox reading={reading} onTrace={setTrace} />
      {applied instanceof InputError && (
        <p className="refusal" role="alert">
          {applied.message}
        </p>
      )}
      {ready?.remarks.map((remark) => (
        <p key={remark} className="consequence">
          {remark}
        </p>
      ))}
      <div className="buttons">
        <button
          className="strong"
          disabled={!ready || same}
          onClick={() => ready && editor.rebuild(ready.scenario)}
        >
          Apply to this machine
        </button>
        <span role="status">{same && 'The machine has all this.'}</span>
      </div>
      <TraceBox dropped={trace} />
    </>
  );
}
