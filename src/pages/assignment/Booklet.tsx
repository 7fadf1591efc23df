/** An exercise, a page at a time: what it is about, each of its parts, and the end. */
import { useEffect, useRef, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { answerTo } from '../../analysis/assignments/links';
import { Prose } from '../lessons/Prose';
import type { Place } from './address';
import { Contents } from './Contents';
import { Part } from './Part';
import type { Sitting } from './sitting';
import { pointsText } from './words';
import type { Work } from './work';

interface Props {
  readonly sitting: Sitting;
  readonly work: Work;
  /** Only practice shows answers, and a hand-in cannot be changed. */
  readonly mode: 'own' | 'practice' | 'handed-in';
  readonly place: Place;
  readonly go: (place: Place) => void;
  /** What the first page has above the assignment's words, and below all else. */
  readonly above?: ReactNode;
  readonly below?: ReactNode;
  readonly end?: { readonly title: string; readonly page: ReactNode };
  /** It is a guest in another page, and leaves the focus and the scrolling alone. */
  readonly guest?: boolean;
}

export function Booklet({ sitting, work, mode, place, go, above, below, end, guest }: Props): ReactNode {
  const { text, questions, digest } = sitting.paper;
  const answers = useStore(work.store, (state) => state.answers);
  const pages = [
    { title: 'Contents', place: {} },
    ...questions.map(({ id, title }) => ({ title, place: { part: id } })),
    ...(end ? [{ title: end.title, place: { end: true } }] : []),
  ];
  const question = questions.find(({ id }) => id === place.part);
  const at = question ? questions.indexOf(question) + 1 : end && place.end ? pages.length - 1 : 0;
  const [before, next] = [pages[at - 1], pages[at + 1]];
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (guest) return;
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, [guest, at, digest]);

  const top = (
    <>
      <nav className="leaves" aria-label="Parts">
        {pages.map((page, index) => {
          const part = questions[index - 1];
          const answered = part && answerTo(answers, part.id).trim() !== '';
          return (
            <button
              key={index}
              title={part?.title}
              aria-label={part && `Part ${index}: ${part.title}${answered ? ', answered' : ''}`}
              aria-current={index === at ? 'step' : undefined}
              data-answered={answered}
              onClick={() => go(page.place)}
            >
              {part ? index : page.title}
            </button>
          );
        })}
      </nav>
      <h2 ref={heading} tabIndex={-1} className={at === 0 ? 'unseen' : undefined}>
        {pages[at]?.title} {question && <small>{pointsText(question.points)}</small>}
      </h2>
    </>
  );
  const onward = (
    <nav className="turn" aria-label="Onward">
      {before && <button onClick={() => go(before.place)}>Back</button>}
      {next && (
        <button
          className={at === 0 || (question && mode !== 'practice') ? 'filled' : ''}
          onClick={() => go(next.place)}
        >
          {at === 0 ? 'First' : 'Next'}: {next.title}
        </button>
      )}
    </nav>
  );
  return (
    <div className="booklet">
      {question && 'form' in question ? (
        <Part key={`${digest} ${question.id}`} {...{ sitting, work, mode, question, top, onward, guest }} />
      ) : (
        <div className="leaf">
          {top}
          {question && (
            <p className="refusal" role="alert">
              This part cannot be asked in this variant, so the assignment’s author should be told.{' '}
              {question.problem}
            </p>
          )}
          {at === 0 && (
            <>
              {above}
              <Prose text={text} />
              <Contents sitting={sitting} answers={answers} go={go} />
            </>
          )}
          {at > questions.length && end?.page}
          {onward}
          {at === 0 && below}
        </div>
      )}
    </div>
  );
}
