/** One part: its words and its answer, beside the machine if it has one. In practice the run explains the answer. */
import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { KINDS } from '../../analysis/assignments/kinds';
import type { Ruling } from '../../analysis/assignments/kinds/kind';
import type { Explained, Question } from '../../analysis/assignments/paper';
import { Prose } from '../lessons/Prose';
import type { Refusal } from './examiner';
import { viewOf } from './kinds';
import { Run } from './Run';
import { useReply, type Inquiry, type Sitting } from './sitting';
import type { Work } from './work';

function Checks({ mark, fresh }: { readonly mark: Ruling; readonly fresh: boolean }): ReactNode {
  return (
    <div className="checks" aria-busy={!fresh}>
      {mark.checks && (
        <ul className="goals" aria-label="Goals">
          {mark.checks.map(({ label, met, detail }, index) => (
            <li key={index} data-met={met}>
              <i role="img" aria-label={met ? 'Met' : 'Not met'} />
              <p>
                {label}
                <small>{detail}</small>
              </p>
            </li>
          ))}
        </ul>
      )}
      <div role="status">
        {mark.note !== undefined && <p className="refusal">{mark.note}</p>}
        {mark.right && (
          <p className="verdict">
            <b>Done.</b> This meets every goal.
          </p>
        )}
      </div>
    </div>
  );
}

interface Shown {
  readonly solution: Explained;
  /** Undefined if no answer was given. */
  readonly mark?: Ruling;
  readonly predicts: boolean;
}

function Explanation({ solution: { shown, why, explain }, mark, predicts }: Shown): ReactNode {
  return (
    <>
      {predicts ? (
        <p className="verdict">
          {mark && <b>{mark.right ? 'Right.' : 'Not this time.'}</b>} The answer is{' '}
          <b>
            <Prose inline text={shown.replace(/\.?$/, '.')} />
          </b>{' '}
          <Prose inline text={why ?? ''} />
        </p>
      ) : (
        <div className="verdict">
          <b>One answer</b>, which the machine now runs: <pre>{shown}</pre> {why}
        </div>
      )}
      {predicts && mark?.note && (
        <p>
          <b>As for yours:</b> <Prose inline text={mark.note} />
        </p>
      )}
      {explain && <Prose text={explain} />}
    </>
  );
}

interface Props {
  readonly sitting: Sitting;
  readonly work: Work;
  readonly mode: 'own' | 'practice' | 'handed-in';
  readonly question: Question;
  readonly top: ReactNode;
  readonly onward: ReactNode;
  readonly guest?: boolean;
}

export function Part({
  sitting: { variant, clerk },
  work,
  mode,
  question,
  top,
  onward,
  guest,
}: Props): ReactNode {
  const { id, form, kind } = question;
  const { predicts } = KINDS[kind];
  const { Field, Machine, Around, start } = viewOf(question);
  const answer = useStore(work.store, ({ answers }) =>
    Object.hasOwn(answers, id) ? answers[id] : undefined,
  );
  const revision = useStore(work.store, (state) => state.revision);
  const [revealed, setRevealed] = useState(false);
  const [cleared, setCleared] = useState<string>();
  const onAnswer = useCallback((text: string | undefined) => work.answer(id, text), [work, id]);
  const answering = { form, answer, onAnswer: revealed || mode === 'handed-in' ? undefined : onAnswer };

  const judged = answer ?? start?.(form) ?? '';
  const marking = useCallback<Inquiry<Ruling>>(
    (examiner) => examiner.check(variant, id, judged),
    [variant, id, judged],
  );
  const explaining = useCallback<Inquiry<Explained | Refusal>>(
    (examiner) => examiner.explain(variant, id),
    [variant, id],
  );
  const { reply: mark, fresh } = useReply(clerk, revealed || !predicts ? marking : undefined);
  const { reply: told } = useReply(clerk, revealed ? explaining : undefined);
  const solution = told && !('refusal' in told) && (fresh || !predicts) ? told : undefined;
  const given = judged.trim() !== '';

  const outcome = useRef<HTMLDivElement>(null);
  const explained = solution !== undefined;
  useEffect(() => {
    if (explained && !guest) outcome.current?.scrollIntoView({ block: 'nearest' });
  }, [explained, guest]);

  const clear = (): void => {
    setCleared(answer);
    work.reset(id, answer === undefined ? cleared : undefined);
  };
  const part = (
    <div className="part" data-kind={kind} data-explained={explained}>
      <div className="asked">
        {top}
        <Prose text={question.text} />
      </div>
      <div className="answered">
        <Field key={revision} {...answering} />
        {!predicts && mark && !explained && <Checks mark={mark} fresh={fresh} />}
        <div className="buttons">
          {mode === 'practice' && (
            <button className={revealed ? '' : 'filled'} onClick={() => setRevealed(!revealed)}>
              {revealed ? 'Hide the answer' : predicts && given ? 'Check my answer' : 'Show the answer'}
            </button>
          )}
          {!predicts && answering.onAnswer && (answer ?? cleared) !== undefined && (
            <button onClick={clear}>{answer === undefined ? 'Bring my answer back' : 'Start again'}</button>
          )}
        </div>
        <div className="told" ref={outcome} aria-live="polite">
          {told && 'refusal' in told && <p className="refusal">{told.refusal}</p>}
          {solution && (
            <Explanation solution={solution} mark={given ? mark : undefined} predicts={predicts} />
          )}
        </div>
      </div>
      {solution ? <Run showing={solution.run} /> : Machine && <Machine key={revision} {...answering} />}
      {onward}
    </div>
  );
  return Around ? <Around {...answering}>{part}</Around> : part;
}
