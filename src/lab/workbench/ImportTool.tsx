/** Bring your own: settings, an fio job, or a real trace. */
import { useMemo, useState, type ReactNode } from 'react';
import { useLab, useLabState } from '../hooks';
import { attempt } from '../../scenario/edit';
import { plural } from '../../scenario/format';
import { applyReading, type Reading } from '../../scenario/import';
import { InputError } from '../../scenario/input-error';
import { sameScenario, type Scenario } from '../../scenario/scenario';
import { useDrafts } from './drafts';
import { isScenarioText, scenarioIn } from './files';
import { PasteBox, givesAnything, useReading } from './PasteBox';
import { TraceBox } from './TraceBox';

/** Why there is nothing to apply. */
function standing(reading: Reading | undefined, remarks: readonly string[]): string {
  if (reading && !givesAnything(reading)) return 'There is nothing here to apply.';
  const count = (wanted: string): number =>
    reading?.notes.filter(({ verdict }) => verdict === wanted).length ?? 0;
  if (count('refused') > 0) return `The machine lacks ${plural(count('refused'), 'refused line')}.`;
  return count('warning') + remarks.length > 0
    ? 'Applying this changes nothing more. Mind the notes above.'
    : 'The machine has all this.';
}

export function ImportTool(): ReactNode {
  const { editor } = useLab();
  const scenario = useLabState((state) => state.scenario);
  const pasted = useDrafts((state) => state.pasted);
  const whole = useMemo(() => (isScenarioText(pasted) ? scenarioIn(pasted) : undefined), [pasted]);
  const lines = useReading();
  const reading = whole ? undefined : lines;
  const [trace, setTrace] = useState<File>();
  const [loaded, setLoaded] = useState<{ scenario: Scenario; name: string }>();
  const applied = useMemo(() => {
    if (whole) return whole instanceof InputError ? whole : { scenario: whole, remarks: [] };
    return reading && !(reading instanceof InputError)
      ? attempt(() => applyReading(scenario, reading))
      : undefined;
  }, [scenario, reading, whole]);
  const load = (other: Scenario, name: string): void => {
    editor.load(other);
    setLoaded({ scenario: other, name });
  };
  const ready = applied instanceof InputError ? undefined : applied;
  const same = ready && sameScenario(ready.scenario, scenario);
  return (
    <>
      <p className="consequence">
        Paste or drop <code>sysctl -a</code>, sysctl.conf, shell lines, a tuned profile, /proc/meminfo,
        FreeBSD’s sysctls, an fio job or a scenario file. Nothing leaves this browser. Or start from{' '}
        <a href="#/stall">My writes stall</a>.
      </p>
      <PasteBox reading={reading} onTrace={setTrace} onScenario={load} />
      {loaded && sameScenario(loaded.scenario, scenario) && (
        <p role="status">The lab now shows the scenario in {loaded.name}. The browser’s Back undoes this.</p>
      )}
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
          onClick={() => ready && editor[whole ? 'load' : 'rebuild'](ready.scenario)}
        >
          {whole ? 'Load this scenario' : 'Apply to this machine'}
        </button>
        <span role="status">
          {same && !(reading instanceof InputError) && standing(reading, ready.remarks)}
        </span>
      </div>
      <TraceBox dropped={trace} />
    </>
  );
}
