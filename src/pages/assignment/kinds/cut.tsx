import { Fragment, useId, type ReactNode } from 'react';
import { readContents, writeContents, type CutForm } from '../../../analysis/assignments/kinds/cut';
import { Icon } from '../../../lab/controls/Icon';
import { plural } from '../../../scenario/format';
import { Entry } from './Entry';
import type { Answering, View } from './view';

const NEIGHBOURS = {
  off: 'Nothing else runs.',
  later: 'Another program forces a commit within 50 ms of each call.',
  'at-once': 'Another program forces a commit at once after each call.',
};

const NO_LETTERS = { empty: 'It is empty', missing: 'There is no such file' };

/** It only colours the run that explains the answer. */
const EXPECTATION = /^\s*expect\s/;

const timeText = (seconds: number): string => `${Number(seconds.toFixed(3))} s`;

/** The program, with the time at which each call begins, and the cut among them. */
function Listing({ program, calls, atS, mode, busy }: CutForm): ReactNode {
  const lines = program.trimEnd().split('\n');
  const lastRun = (calls.find(({ fromS }) => fromS > atS)?.line ?? lines.length + 1) - 1;
  const cutRow = (
    <tr className="cut-here">
      <td>{timeText(atS)}</td>
      <td>
        <Icon name="bolt" /> The power fails
      </td>
    </tr>
  );
  return (
    <table className="listing">
      <caption>
        ext4 with <code>{mode}</code>. {NEIGHBOURS[busy]}
      </caption>
      <thead>
        <tr>
          <th scope="col">Begins</th>
          <th scope="col">Program</th>
        </tr>
      </thead>
      <tbody>
        {lastRun === 0 && cutRow}
        {lines.map((text, index) => {
          const call = calls.find(({ line }) => line === index + 1);
          return (
            <Fragment key={index}>
              {!EXPECTATION.test(text) && (
                <tr data-unreached={index >= lastRun || undefined}>
                  <td>{call && (index < lastRun ? timeText(call.fromS) : 'never')}</td>
                  <td>{text}</td>
                </tr>
              )}
              {index + 1 === lastRun && cutRow}
            </Fragment>
          );
        })}
      </tbody>
    </table>
  );
}

function remark(typed: string): string {
  const text = readContents(typed);
  return text ? `Read as ${plural(text.length, 'block')}: ${text}` : `Read as ${writeContents(text)}.`;
}

function Field({ form, answer = '', onAnswer }: Answering<CutForm>): ReactNode {
  const name = useId();
  return (
    <>
      <Listing {...form} />
      <fieldset className="predict" disabled={!onAnswer}>
        <legend>
          <b>
            What is in <code>{form.file}</code> after the reboot?
          </b>
        </legend>
        <Entry
          label={`The letters in ${form.file}`}
          text={Object.hasOwn(NO_LETTERS, answer) ? '' : answer}
          onType={onAnswer}
          remark={remark}
          hint="A letter for each block, a dot for zeros, or ? for old data."
        />
        {Object.entries(NO_LETTERS).map(([word, label]) => (
          <label key={word}>
            <input type="radio" name={name} checked={answer === word} onChange={() => onAnswer?.(word)} />
            <span>{label}</span>
          </label>
        ))}
      </fieldset>
    </>
  );
}

export const cut: View<CutForm> = { Field, read: (answer) => writeContents(readContents(answer)) };
