/** "My writes stall": three questions for an administrator, and then their own machine. */
import { useState, type ReactNode } from 'react';
import { DEVICES, SYMPTOMS, machineFor, type Complaint } from '../../analysis/advice';
import { Article } from '../Masthead';
import { attempt } from '../../scenario/edit';
import { SURVEY_COMMAND } from '../../scenario/import';
import { InputError } from '../../scenario/input-error';
import { CopyBox } from '../../lab/share/CopyBox';
import { PasteBox, useReading } from '../../lab/workbench/PasteBox';
import { StallAdvice, type Patient } from './StallAdvice';

const keysOf = <T extends object>(table: T): (keyof T & string)[] =>
  Object.keys(table) as (keyof T & string)[];

function examine(reading: ReturnType<typeof useReading>, answers: Omit<Complaint, 'reading'>): Patient {
  if (reading instanceof InputError) throw reading;
  if (
    reading?.kind !== 'settings' ||
    !Object.keys(reading.result).some((name) => /^vm\.dirty|^dirtyable/.test(name))
  )
    throw new InputError(
      'Paste the output of the command first. It should have lines about dirty pages and memory.',
    );
  // A bare number here is far more likely to mean MiB/s than bytes a second.
  const rate = /^\s*[\d.]+\s*$/.test(answers.rate) ? `${answers.rate}MiB/s` : answers.rate;
  const { scenario, remarks } = machineFor({ ...answers, rate, reading });
  const guessed =
    reading.result.dirtyable_bytes === undefined
      ? ['The text does not say how much memory may be dirty, so 8 GiB is assumed.']
      : [];
  return { scenario, remarks: [...guessed, ...remarks], symptom: answers.symptom };
}

export function StallPage(): ReactNode {
  const reading = useReading();
  const [answers, setAnswers] = useState<Omit<Complaint, 'reading'>>({
    device: 'hard disk',
    rate: DEVICES['hard disk'].rate,
    symptom: 'end',
  });
  const [patient, setPatient] = useState<Patient>();
  const [examined, setExamined] = useState<{ reading: typeof reading; answers: typeof answers }>();
  const current = examined?.reading === reading && examined?.answers === answers;
  const [refusal, setRefusal] = useState('');
  const submit = (): void => {
    const result = attempt(() => examine(reading, answers));
    setRefusal(result instanceof InputError ? result.message : '');
    if (result instanceof InputError) return;
    setPatient(result);
    setExamined({ reading, answers });
  };
  return (
    <Article title="My writes stall">
      <p>Three answers put your Linux machine on the stage. Nothing that you paste leaves this browser.</p>
      <section className="stall">
        <h2>1. Run this, and paste what it prints</h2>
        <p className="consequence">It only reads, and needs no root.</p>
        <CopyBox label="The command" text={SURVEY_COMMAND} rows={3} />
        <PasteBox reading={reading} />
        <h2>2. The device that is written to</h2>
        <div className="fields">
          <label>
            Kind of device
            <select
              value={answers.device}
              onChange={({ target }) => {
                const device = keysOf(DEVICES).find((name) => name === target.value) ?? answers.device;
                setAnswers({ ...answers, device, rate: DEVICES[device].rate });
              }}
            >
              {keysOf(DEVICES).map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
          <label>
            Its lasting write speed
            <input
              value={answers.rate}
              onChange={({ target }) => setAnswers({ ...answers, rate: target.value })}
            />
          </label>
        </div>
        <p className="consequence">
          During a stall, <code>iostat -m 1</code> shows it. A bare number is taken as MiB/s.
        </p>
        <fieldset className="predict">
          <legend>
            <h2>3. What do you see?</h2>
          </legend>
          {keysOf(SYMPTOMS).map((symptom) => (
            <label key={symptom}>
              <input
                type="radio"
                name="symptom"
                checked={answers.symptom === symptom}
                onChange={() => setAnswers({ ...answers, symptom })}
              />
              {SYMPTOMS[symptom].words}
            </label>
          ))}
        </fieldset>
        <button className="filled" onClick={submit}>
          Show my machine
        </button>
        {refusal && (
          <p className="refusal" role="alert">
            {refusal}
          </p>
        )}
      </section>
      {patient && !current && (
        <p role="status">Your answers have changed. Show your machine again to get the advice for them.</p>
      )}
      {patient && current && <StallAdvice key={JSON.stringify(patient)} patient={patient} />}
    </Article>
  );
}
