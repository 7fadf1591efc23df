import { useEffect, useState, type ReactNode } from 'react';
import { linesOf, underPolicy, type PolicyForm } from '../../../analysis/assignments/kinds/policy';
import { LabContext, useLab } from '../../../lab/hooks';
import { PolicyBox } from '../../../lab/policy/PolicyBox';
import { TYPING_MS } from '../../../lab/policy/replay';
import { Vocabulary } from '../../../lab/policy/Vocabulary';
import { plural } from '../../../scenario/format';
import type { Link } from '../../../scenario/link';
import { compilePolicy, readPolicy } from '../../../scenario/policy';
import { Beside, OnStage, useGuestLab } from '../Run';
import type { Answering, View } from './view';

const isSound = (text: string): boolean => compilePolicy(text).faults.length === 0;

const linkOf = ({ workloads }: PolicyForm, index: number, text: string): Link =>
  underPolicy((workloads[index] ?? workloads[0]).link, text);

/** The editor and the stage share one lab, so that the rule which fires lights up. */
function Around({
  form,
  answer = form.start,
  children,
}: Answering<PolicyForm> & { readonly children: ReactNode }): ReactNode {
  const [opening] = useState(() => linkOf(form, 0, isSound(answer) ? answer : form.start));
  const lab = useGuestLab(opening);
  return lab && <LabContext value={lab}>{children}</LabContext>;
}

function Field({ form, answer = form.start, onAnswer }: Answering<PolicyForm>): ReactNode {
  return (
    <div className="written">
      <b>Your policy</b>
      <PolicyBox
        label="Your policy"
        text={answer}
        onType={onAnswer && ((text) => onAnswer(text === form.start ? undefined : text))}
      />
      {onAnswer && (
        <details>
          <summary>The language</summary>
          <Vocabulary />
        </details>
      )}
    </div>
  );
}

function Machine({ form, answer = form.start }: Answering<PolicyForm>): ReactNode {
  const lab = useLab();
  const [index, setIndex] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => {
      const { scenario } = lab.store.getState();
      const text = isSound(answer) ? answer.trimEnd() : (scenario.policy ?? '');
      if (text === scenario.policy && scenario.title === form.workloads[index]?.title) return;
      lab.editor.open(linkOf(form, index, text));
    }, TYPING_MS);
    return () => clearTimeout(timer);
  }, [lab, form, index, answer]);
  useEffect(() => () => lab.transport.open(0, undefined), [lab]);
  return (
    <Beside>
      {form.workloads.length > 1 && (
        <label className="machine-note">
          Workload{' '}
          <select value={index} onChange={({ target }) => setIndex(Number(target.value))}>
            {form.workloads.map(({ title }, value) => (
              <option key={title} value={value}>
                {title}
              </option>
            ))}
          </select>
        </label>
      )}
      <OnStage lab={lab} />
    </Beside>
  );
}

export const policy: View<PolicyForm> = {
  Around,
  Field,
  Machine,
  read(answer) {
    readPolicy(answer, 'The policy');
    return `A policy of ${plural(linesOf(answer), 'line')}.`;
  },
  start: (form) => form.start,
};
