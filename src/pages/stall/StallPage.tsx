/** "My writes stall": a person's machine and symptom, and then the advice for just those. */
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { fieldsIn, formOf } from '../../analysis/advice/fields';
import { NO_INQUIRY, type Inquiry } from '../../analysis/advice/inquiry';
import { patientOf } from '../../analysis/advice/patient';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import { writeLink } from '../../scenario/link';
import { Article } from '../Masthead';
import { useKeeper } from '../keeper';
import type { PageProps } from '../page';
import { addressFor, type Address } from './address';
import { AdviceView } from './AdviceView';
import type { Answering } from './FieldRow';
import { Paste } from './Paste';
import './stall.css';
import { SymptomChoice, Values } from './Values';

/** A choice or a new paste can take away values, such as a reader's syncs. What was typed for those goes with them. */
function pruned(inquiry: Inquiry): Inquiry {
  const patient = attempt(() => patientOf(inquiry));
  if (patient instanceof InputError) return inquiry;
  const fields = new Map(fieldsIn(formOf(patient)).map((field) => [field.name, field]));
  const stands = (name: string): boolean =>
    fields.has(name) && !(fields.get(name)?.choices && patient.problems.has(name));
  return { ...inquiry, answers: inquiry.answers.filter(({ name }) => stands(name)) };
}

function Consultation({ address: { store, go } }: { readonly address: Address }): ReactNode {
  const { link, problem } = useStore(store);
  const { paste, answers, lab } = link;
  const inquiry = useMemo(() => ({ paste, answers, lab }), [paste, answers, lab]);
  const examined = useMemo(() => attempt(() => patientOf(inquiry)), [inquiry]);
  const patient = examined instanceof InputError ? undefined : examined;
  const form = useMemo(() => patient && formOf(patient), [patient]);
  const box = useRef<HTMLElement>(null);
  const [refused, setRefused] = useState<Inquiry>();
  const answering: Answering = {
    typed: new Map(answers.map(({ name, value }) => [name, value])),
    problems: patient?.problems ?? new Map(),
    answer(name, value) {
      const others = answers.filter((answer) => answer.name !== name);
      const changed = { ...inquiry, answers: value === undefined ? others : [...others, { name, value }] };
      const chosen = form && fieldsIn(form).some((field) => field.name === name && field.choices);
      const kept = chosen ? pruned(changed) : changed;
      // Back brings back what was taken away.
      go(kept, kept.answers.length < changed.answers.length);
    },
  };
  const ready = patient?.problems.size === 0;
  const ask = (): void => {
    if (ready) go({ ...inquiry, advise: true });
    else {
      setRefused(inquiry);
      box.current?.querySelector('[role=alert]')?.scrollIntoView({ block: 'center' });
    }
  };
  const failure = problem ?? (examined instanceof InputError ? examined.message : undefined);
  const advised = link.advise && ready;
  const wasAdvised = useRef(advised);
  useEffect(() => {
    // The button that led back to the form has gone, and the focus with it.
    if (wasAdvised.current && !advised) box.current?.focus({ preventScroll: true });
    wasAdvised.current = advised;
  }, [advised]);

  if (advised)
    return (
      <Article title="My writes stall">
        <AdviceView key={JSON.stringify(inquiry)} patient={patient} link={link} go={go} />
      </Article>
    );
  return (
    <Article title="My writes stall">
      <p>
        We run your Linux machine in the model, find what the stall is waiting for, and try the cures. Nothing
        that you paste leaves this browser.
      </p>
      <section
        ref={box}
        tabIndex={-1}
        className="stall asking"
        aria-label="Your machine"
        onKeyDown={({ key, target }) => key === 'Enter' && target instanceof HTMLInputElement && ask()}
      >
        <div>
          {failure && (
            <p className="refusal" role="alert">
              {failure}
            </p>
          )}
          {lab ? (
            <>
              <h2>1. A scenario from the lab</h2>
              <p>
                {patient && <a href={writeLink(lab)}>{patient.scenario.title || 'Your scenario'}</a>}{' '}
                <button type="button" onClick={() => go(NO_INQUIRY, true)}>
                  Describe a real host instead
                </button>
              </p>
            </>
          ) : (
            <>
              <h2>1. Run this on the machine</h2>
              <Paste
                paste={paste}
                patient={patient}
                onPaste={(text, step) => go({ ...inquiry, paste: text }, step)}
              />
            </>
          )}
          {form && (
            <fieldset className="predict">
              <legend>
                <h2>2. What do you see?</h2>
              </legend>
              <SymptomChoice form={form} answering={answering} />
            </fieldset>
          )}
        </div>
        <div>
          {form && (
            <>
              <h2>3. Check what we will run</h2>
              {!lab && (
                <p className="consequence">
                  The command cannot measure the device’s speed. During a stall, <code>iostat -m 1</code>{' '}
                  shows it.
                </p>
              )}
              <Values form={form} answering={answering} />
              {patient?.notes.map((note) => (
                <p key={note} className="consequence">
                  {note}
                </p>
              ))}
            </>
          )}
          <div className="ask">
            <button type="button" className="filled" onClick={ask}>
              Find the cause
            </button>
            <span role="status">{refused === inquiry && 'Mend what is marked above first.'}</span>
          </div>
        </div>
      </section>
    </Article>
  );
}

export function StallPage({ query }: PageProps): ReactNode {
  const address = useKeeper(addressFor, query);
  return address && <Consultation address={address} />;
}
