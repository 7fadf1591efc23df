/** The parts as a list, each with the answer as it will be understood. */
import { useCallback, type ReactNode } from 'react';
import { sumOfPoints } from '../../analysis/assignments/assignment';
import { KINDS } from '../../analysis/assignments/kinds';
import { answerTo, type Answers } from '../../analysis/assignments/links';
import type { PartMark } from '../../analysis/assignments/marking';
import type { Question, Unasked } from '../../analysis/assignments/paper';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import { Prose } from '../lessons/Prose';
import type { Place } from './address';
import { viewOf } from './kinds';
import { useReply, type Inquiry, type Sitting } from './sitting';
import { pointsText } from './words';

interface Props {
  readonly sitting: Sitting;
  readonly answers: Answers;
  readonly go: (place: Place) => void;
  /** It also tells which predictions are right. */
  readonly scored?: boolean;
}

function standingOf({ checks, note }: PartMark): string {
  if (!checks) return note ?? '';
  const missed = checks.filter(({ met }) => !met).length;
  if (missed > 0) return `It misses ${missed} of ${checks.length} goals.`;
  return note ?? 'It meets every goal.';
}

function Answer({
  question,
  answer,
  mark,
}: {
  readonly question: Question | Unasked;
  readonly answer: string;
  readonly mark?: PartMark;
}): ReactNode {
  if (!('form' in question)) return <span className="lacking">It cannot be asked in this variant.</span>;
  if (answer.trim() === '') return <span className="lacking">No answer</span>;
  const read = attempt(() => viewOf(question).read(answer, question.form));
  if (read instanceof InputError) return <span className="refusal">{read.message}</span>;
  return (
    <span>
      <Prose inline text={read} />{' '}
      {mark && !KINDS[question.kind].predicts && <small>{standingOf(mark)}</small>}
    </span>
  );
}

export function Contents({ sitting: { variant, paper, clerk }, answers, go, scored }: Props): ReactNode {
  const inquiry = useCallback<Inquiry<PartMark[]>>(
    (examiner) =>
      Promise.all(
        paper.questions
          .filter((one) => 'form' in one && (scored === true || !KINDS[one.kind].predicts))
          .filter(({ id }) => answerTo(answers, id).trim() !== '')
          .map(({ id }) => examiner.mark(variant, id, answerTo(answers, id))),
      ),
    [variant, paper, answers, scored],
  );
  const { reply, fresh } = useReply(clerk, inquiry);
  const marks = fresh ? reply : undefined;
  const total = pointsText(sumOfPoints(paper.questions));
  return (
    <div className="contents" aria-busy={!fresh}>
      <ol aria-label="Answers">
        {paper.questions.map((question, index) => {
          const mark = marks?.find(({ id }) => id === question.id);
          return (
            <li key={question.id}>
              <button onClick={() => go({ part: question.id })}>
                {index + 1}. {question.title}
              </button>
              <small>
                {scored && marks && `${mark?.points ?? 0} of `}
                {pointsText(question.points)}
              </small>
              <Answer question={question} answer={answerTo(answers, question.id)} mark={mark} />
            </li>
          );
        })}
      </ol>
      {scored && <p role="status">{marks && <b>{`${sumOfPoints(marks)} of ${total}`}</b>}</p>}
    </div>
  );
}
