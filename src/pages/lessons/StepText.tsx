/** The words of a step: its opening, the prediction, the explanation and the task. */
import { useState, type ReactNode } from 'react';
import { Goals } from '../../lab/challenges/Goals';
import type { Step } from '../../analysis/lessons/lesson';
import { Prose } from './Prose';
import type { Playing } from './use-step';

interface Props {
  readonly step: Step;
  readonly playing: Playing;
}

export function Prediction({ step: { predict, id }, playing }: Props): ReactNode {
  const { phase, answer, right, choose } = playing;
  if (!predict) return null;
  return (
    <fieldset className="predict" disabled={phase !== 'before'}>
      <legend>
        <b>Predict.</b> <Prose inline text={predict.question} />
      </legend>
      {predict.choices.map((choice, index) => (
        <label key={index} data-right={(phase === 'after' && index === right) || undefined}>
          <input type="radio" name={id} checked={answer === index} onChange={() => choose(index)} />
          <span>
            <Prose inline text={choice.answer} />
          </span>
          {phase === 'after' && index === right && <b>✓ happened</b>}
          {phase === 'after' && index !== right && index === answer && <small>your answer</small>}
        </label>
      ))}
    </fieldset>
  );
}

export function Explanation({ step: { predict, explain }, playing: { answer, right } }: Props): ReactNode {
  const [given, true_] = [predict?.choices[answer ?? -1], predict?.choices[right ?? -1]];
  return (
    <>
      {given && given !== true_ && (
        <p className="verdict">
          <b>Not this time.</b> <Prose inline text={given.why} />
        </p>
      )}
      {true_ && (!given || given === true_) && (
        <p className="verdict">
          <b>{given ? 'Right.' : <Prose inline text={`${true_.answer}.`} />}</b>{' '}
          <Prose inline text={true_.why} />
        </p>
      )}
      {explain && <Prose text={explain} />}
    </>
  );
}

export function Task({
  step: { task },
  playing: { goals, showing, met, solved, showMe, reset },
}: Props): ReactNode {
  const [hinted, setHinted] = useState(false);
  if (!task) return null;
  return (
    <section className="task" aria-label="Task">
      <p>
        <b>Try it.</b> <Prose inline text={task.text} />
      </p>
      <Goals goals={goals} pending={showing} />
      <div aria-live="polite">
        {solved && !showing && (
          <p className="verdict">
            <b>{met ? 'Done.' : 'You have done this one.'}</b>{' '}
            {met && task.after && <Prose inline text={task.after} />}
          </p>
        )}
        {hinted && !met && (
          <p className="verdict">
            <b>Hint.</b> <Prose inline text={task.hint} />
          </p>
        )}
      </div>
      <div className="buttons">
        <button aria-expanded={hinted} onClick={() => setHinted(!hinted)}>
          Hint
        </button>
        <button onClick={() => showMe()}>Show me</button>
        <button onClick={reset}>Start again</button>
      </div>
    </section>
  );
}
