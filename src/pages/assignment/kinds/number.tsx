import type { ReactNode } from 'react';
import { readAmount, withUnit, type NumberForm } from '../../../analysis/assignments/kinds/number';
import { Glimpse } from '../Run';
import { Entry } from './Entry';
import type { Answering, View } from './view';

const read = (answer: string, { unit }: NumberForm): string => withUnit(readAmount(answer, unit), unit);

function Field({ form, answer = '', onAnswer }: Answering<NumberForm>): ReactNode {
  const { unit, tolerance } = form;
  const hint = tolerance === undefined ? 'It must be exact.' : `It may be off by ${tolerance}.`;
  return (
    <div className="predict">
      <b>Your answer</b>
      <Entry
        label={unit === '' ? 'Your answer' : `Your answer, in ${unit}`}
        text={answer}
        onType={onAnswer}
        remark={(text) => `Read as ${read(text, form)}. ${hint}`}
        {...{ hint, unit }}
      />
    </div>
  );
}

export const number: View<NumberForm> = { Field, Machine: Glimpse, read };
