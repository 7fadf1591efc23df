/** The advice: the symptom, its cause and the cures, with the machine beside them. */
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import type { Diagnosis } from '../../analysis/advice/advise';
import { formOf } from '../../analysis/advice/fields';
import { writeStallLink, type StallLink } from '../../analysis/advice/inquiry';
import type { Patient } from '../../analysis/advice/patient';
import * as words from '../../analysis/advice/words';
import { LabContext } from '../../lab/hooks';
import { siteAddress } from '../../lab/share/address';
import { CopyBox } from '../../lab/share/CopyBox';
import { Cures } from './Cures';
import { Machine, useMachine } from './Machine';
import { useAdvice, type Standing } from './use-advice';
import { WaitsChart } from './WaitsChart';

interface Props {
  readonly patient: Patient;
  readonly link: StallLink;
  readonly go: (link: StallLink) => void;
}

function Cause({ patient, now }: { readonly patient: Patient; readonly now: Diagnosis }): ReactNode {
  const causes = now.trial.causes.filter(({ share }) => share >= 0.005);
  const sentence = words.causeSentence(patient, now);
  return (
    sentence && (
      <section className="cause" aria-label="The cause">
        <h2>
          <small>The cause</small> {words.unbroken(sentence)}
        </h2>
        {causes.length > 0 && (
          <>
            <div className="shares" aria-hidden="true">
              {causes.map(({ label, share }) => (
                <span key={label} style={{ flex: share }} title={`${words.percent(share)} ${label}`} />
              ))}
            </div>
            <details>
              <summary>Where all the time goes</summary>
              <ul>
                {causes.map(({ label, share, steps }) => (
                  <li key={label}>
                    <b>{words.percent(share)}</b> {label}
                    {steps
                      .filter(
                        (step) => step.share >= 0.005 && (steps.length > 1 || !step.label.startsWith(label)),
                      )
                      .map((step) => (
                        <small key={step.label}>
                          {words.percent(step.share)} while {patient.roles.victim} is {step.label}
                        </small>
                      ))}
                  </li>
                ))}
              </ul>
            </details>
          </>
        )}
      </section>
    )
  );
}

function Waiting({ progress }: Standing): ReactNode {
  return (
    <p className="waiting">
      <progress aria-label="Progress" value={progress?.done} max={progress?.total} />
      {progress ? `Trying cures: ${progress.done} of ${progress.total}` : 'Running your machine…'}
    </p>
  );
}

function Findings({
  patient,
  link,
  go,
  now,
  standing,
}: Props & { readonly now: Diagnosis; readonly standing: Standing }): ReactNode {
  const { advice, failure } = standing;
  const watched = advice?.cures.find(({ id }) => id === link.watch);
  const [best, aboutRisk] = [advice && words.bestOf(advice), words.isAboutRisk(patient.roles)];
  const lab = useMachine(patient, now, watched);
  const { headline, detail } = words.symptomWords(patient, now);
  const heading = useRef<HTMLHeadingElement>(null);
  const stage = useRef<HTMLDivElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  const watch = (id: string | undefined): void => {
    go({ ...link, watch: id });
    stage.current?.querySelector('.embedded')?.scrollIntoView({ block: 'nearest' });
  };
  return (
    <div className="advised">
      <section className="symptom" aria-label="The symptom">
        <h2 ref={heading} tabIndex={-1}>
          <small>The symptom</small> {words.unbroken(headline)}
        </h2>
        <p>{words.unbroken(detail)}</p>
        {words.remarksOn(patient, now).map((remark) => (
          <p key={remark} className="stand-in">
            {remark}
          </p>
        ))}
      </section>
      {now.finding !== 'absent' && <Cause patient={patient} now={now} />}
      <div ref={stage} className="at-side">
        {lab && (
          <LabContext value={lab}>
            {!aboutRisk && <WaitsChart roles={patient.roles} now={now} cured={watched ?? best} />}
            <Machine now={now} watched={watched} best={best} charted={aboutRisk} onWatch={watch} />
          </LabContext>
        )}
      </div>
      <div className="remedies">
        {advice ? (
          <Cures patient={patient} advice={advice} watched={watched} onWatch={watch} />
        ) : (
          !failure && <Waiting {...standing} />
        )}
        {advice && (
          <details>
            <summary>A link to this advice</summary>
            <p className="consequence">
              It holds all that you pasted and typed, such as the names of mounts and cgroups.
            </p>
            <CopyBox label="The link" text={siteAddress() + writeStallLink(link)} />
          </details>
        )}
      </div>
    </div>
  );
}

export function AdviceView({ patient: given, link, go }: Props): ReactNode {
  // Back gives an equal patient again, which is no reason to start over.
  const [patient] = useState(given);
  const standing = useAdvice(patient);
  const now = standing.advice?.now ?? standing.progress?.now;
  const { front } = useMemo(() => formOf(patient), [patient]);
  useEffect(() => {
    window.scrollTo(0, 0);
  }, []);
  const told = front.map(({ name, value, choices, origin }) => {
    const text = name === 'drive' ? (choices?.find(([choice]) => choice === value)?.[1] ?? value) : value;
    return `${name === 'mount' ? 'Data in ' : ''}${text}${name.endsWith('.iops') ? ' IOPS' : ''}${origin === 'assumed' ? ' (assumed)' : ''}`;
  });
  return (
    <div className="stall advice" aria-busy={!standing.advice && !standing.failure}>
      <p className="ran">
        <span>{link.lab ? patient.scenario.title : told.join(', ')}</span>
        <button onClick={() => go({ ...link, advise: false })}>Change the values</button>
      </p>
      {standing.failure && (
        <p className="refusal" role="alert">
          The advice could not be worked out. {standing.failure}
        </p>
      )}
      {now ? (
        <Findings patient={patient} link={link} go={go} now={now} standing={standing} />
      ) : (
        !standing.failure && <Waiting {...standing} />
      )}
    </div>
  );
}
