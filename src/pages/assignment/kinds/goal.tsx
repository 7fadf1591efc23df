import { useEffect, useState, type ReactNode } from 'react';
import { readChanges, writeChanges, type GoalForm } from '../../../analysis/assignments/kinds/goal';
import { changesBetween } from '../../../scenario/changes';
import { attempt } from '../../../scenario/edit';
import { InputError } from '../../../scenario/input-error';
import { scenarioOf, withChanges, type Link } from '../../../scenario/link';
import { Beside, OnStage, useGuestLab } from '../Run';
import type { Answering, View } from './view';

/** Only what is open is taken from an answer, since a hand-in may hold anything. One that is refused leaves the start. */
function answered({ start, open }: GoalForm, answer = ''): Link {
  const link = attempt(() => {
    const changed = withChanges(
      start,
      readChanges(answer).filter(({ name }) => open.includes(name)),
    );
    scenarioOf(changed);
    return changed;
  });
  return link instanceof InputError ? start : link;
}

function Machine({ form, answer, onAnswer }: Answering<GoalForm>): ReactNode {
  const [opening] = useState(() => answered(form, answer));
  const lab = useGuestLab(opening);
  useEffect(() => {
    const start = scenarioOf(form.start);
    return lab?.store.subscribe(({ scenario }, before) => {
      if (scenario !== before.scenario)
        onAnswer?.(writeChanges(changesBetween(start, scenario) ?? []) || undefined);
    });
  }, [lab, form.start, onAnswer]);
  return (
    <Beside>
      <OnStage lab={lab} sliders={onAnswer ? form.open : []} />
    </Beside>
  );
}

function Field({ answer, onAnswer }: Answering<GoalForm>): ReactNode {
  return (
    <div className="predict">
      <b>Your answer</b>
      {answer === undefined ? (
        <p className="hint">{onAnswer ? 'Change the settings under the machine.' : 'Nothing is changed.'}</p>
      ) : (
        <pre>{answer}</pre>
      )}
    </div>
  );
}

export const goal: View<GoalForm> = {
  Field,
  Machine,
  read: (answer) =>
    readChanges(answer)
      .map(({ name, value }) => `\`${value.includes('\n') ? name : `${name}=${value}`}\``)
      .join(', '),
};
