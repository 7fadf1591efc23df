import { useId, type ReactNode } from 'react';
import type { ChoiceForm } from '../../../analysis/assignments/kinds/choice';
import { InputError, quote } from '../../../scenario/input-error';
import { Prose } from '../../lessons/Prose';
import { Glimpse } from '../Run';
import type { Answering, View } from './view';

function Field({ form: { choices }, answer, onAnswer }: Answering<ChoiceForm>): ReactNode {
  const name = useId();
  return (
    <fieldset className="predict" disabled={!onAnswer}>
      <legend>
        <b>Your answer</b>
      </legend>
      {choices.map(({ letter, text }) => (
        <label key={letter}>
          <input type="radio" name={name} checked={answer === letter} onChange={() => onAnswer?.(letter)} />
          <b>{letter}</b>
          <span>
            <Prose inline text={text} />
          </span>
        </label>
      ))}
    </fieldset>
  );
}

export const choice: View<ChoiceForm> = {
  Field,
  Machine: Glimpse,
  read(answer, { choices }) {
    const chosen = choices.find(({ letter }) => letter === answer);
    if (!chosen) throw new InputError(`There is no choice ${quote(answer)}.`);
    return `${chosen.letter}: ${chosen.text}`;
  },
};
