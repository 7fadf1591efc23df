/** An administrator's machine on the stage, and what a sweep finds for it. */
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import {
  SYMPTOMS,
  candidatesFor,
  limitOf,
  queueCommands,
  suggestion,
  withWriteTime,
  type Complaint,
} from '../../analysis/advice';
import { formatChange } from '../../analysis/comparison';
import { formatMetric } from '../../analysis/metric-format';
import { Figure } from '../../lab/figure/Figure';
import { LabContext, useOwnLab } from '../../lab/hooks';
import { useMeasured } from '../../lab/use-measured';
import EngineWorker from '../../picture/worker?worker&inline';
import type { Change } from '../../scenario/changes';
import { formatBytes, formatRate, formatSeconds } from '../../scenario/format';
import { writeSysctlConf } from '../../scenario/import';
import { scenarioOf, writeLink } from '../../scenario/link';
import type { Scenario } from '../../scenario/scenario';
import { urlOf } from '../../lab/share/address';
import { CopyBox } from '../../lab/share/CopyBox';
import { Headings } from '../../lab/tables/Headings';

export interface Patient {
  readonly scenario: Scenario;
  readonly remarks: readonly string[];
  readonly symptom: Complaint['symptom'];
}

const nameOf = (changes: readonly Change[]): string =>
  changes.map(({ name, value }) => `${name}=${value}`).join(' ') || 'As it is now';

export function StallAdvice({
  patient: { scenario, remarks, symptom },
}: {
  readonly patient: Patient;
}): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  const recipes = useMemo(
    () => [[], ...candidatesFor(scenario, symptom)].map((changes) => ({ base: scenario, changes })),
    [scenario, symptom],
  );
  const measured = useMeasured(useMemo(() => recipes.map(scenarioOf), [recipes]));
  const [watched, setWatched] = useState(0);
  const lab = useOwnLab(EngineWorker, recipes[watched] ?? { base: scenario, changes: [] }, {
    guest: true,
  });
  useEffect(() => {
    heading.current?.focus();
    heading.current?.scrollIntoView();
  }, []);

  const results = measured.map((result) =>
    result && !result.problem ? withWriteTime(result.metrics) : undefined,
  );
  const done = measured.filter(Boolean).length;
  const [now, ...tried] = results;
  const best =
    done === recipes.length && now
      ? suggestion(
          now,
          tried.map((metrics) => metrics ?? {}),
          symptom,
        ) + 1
      : undefined;
  const chosen = recipes[watched || (best ?? 0)];
  const [rate, limit] = [Number(scenario.devices[0]?.rate), limitOf(scenario)];
  const columns = {
    [SYMPTOMS[symptom].metric]: SYMPTOMS[symptom].heading,
    'job.write_time_s': 'Time in write()',
    peak_at_risk_bytes: 'Most at risk',
    'job.mib_s': 'Throughput',
  };

  const link = chosen && { ...chosen, reference: chosen.changes.length > 0 ? recipes[0] : undefined };
  return (
    <section className="stall wide" aria-label="Your machine" aria-busy={done < recipes.length}>
      <h2 ref={heading} tabIndex={-1}>
        Your machine may hold {formatBytes(limit)} of dirty data. At {formatRate(rate)}, that takes{' '}
        {formatSeconds(limit / rate)} to drain.
      </h2>
      <p className="consequence">
        {remarks.join(' ')} The workload is ours: a job that writes{' '}
        {formatBytes(Number(scenario.tasks[0]?.size))} flat out and then calls fsync()
        {symptom === 'commits' && ', beside a database that commits 8 KiB at a time'}.
      </p>
      {lab && (
        <LabContext value={lab}>
          <div className="embedded">
            <Figure panels={['stage', 'caption', 'chart']} sliders={[]}>
              <code>{nameOf(recipes[watched]?.changes ?? [])}</code>
            </Figure>
          </div>
        </LabContext>
      )}
      <h2>What other settings would gain and cost</h2>
      <div className="scroller" role="region" aria-label="Settings that were tried" tabIndex={0}>
        <table className="range-table">
          <Headings names={['Settings (click to watch)', ...Object.values(columns)]} />
          <tbody>
            {recipes.map(({ changes }, index) => (
              <tr key={index}>
                <th scope="row">
                  <button className="link" aria-pressed={index === watched} onClick={() => setWatched(index)}>
                    {nameOf(changes)}
                  </button>{' '}
                  {index === best && index > 0 && <b>suggested</b>} {measured[index]?.problem}
                </th>
                {Object.keys(columns).map((metric) => (
                  <td key={metric}>
                    {measured[index] ? formatMetric(metric, results[index]?.[metric]) : '…'}{' '}
                    <small>{index > 0 && formatChange(now?.[metric], results[index]?.[metric])}</small>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p role="status">
        {done < recipes.length
          ? `${done} of ${recipes.length} runs are done.`
          : best
            ? 'The suggestion does most for your symptom while keeping 95% of the throughput.'
            : 'None of these helps by a tenth. Look at the device’s speed, or at what is not modelled.'}{' '}
        The model has no cgroups, memory reclaim or file-system locks, and this machine has no journal. A low
        limit also absorbs fewer rewrites, and a short queue costs a real device some speed. Measure before
        you keep a setting.
      </p>
      {link && done === recipes.length && (
        <>
          <h2>To take away: {nameOf(link.changes)}</h2>
          <CopyBox
            label="Lines for sysctl.conf"
            rows={6}
            text={writeSysctlConf(scenarioOf(link)) + queueCommands(link.changes)}
          />
          <CopyBox label="Link" text={urlOf(link)} />
          <a href={writeLink({ ...link, details: link.reference && 'compare' })}>
            Open it in the lab{link.reference && ', beside your machine as it is'}
          </a>
        </>
      )}
    </section>
  );
}
