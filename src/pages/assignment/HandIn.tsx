/** The last page of a student's own exercise: the link that holds the answers, and the answers once more. */
import { useMemo, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { answerTo, writeHandIn } from '../../analysis/assignments/links';
import { siteAddress } from '../../lab/share/address';
import { CopyBox } from '../../lab/share/CopyBox';
import { save } from '../../lab/workbench/files';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import type { Place } from './address';
import { Contents } from './Contents';
import type { Sitting } from './sitting';
import type { Work } from './work';

interface Props {
  readonly sitting: Sitting;
  readonly work: Work;
  readonly id: string;
  readonly go: (place: Place) => void;
}

export function HandIn({ sitting, work, id, go }: Props): ReactNode {
  const { variant, paper } = sitting;
  const answers = useStore(work.store, (state) => state.answers);
  const link = useMemo(
    () => attempt(() => siteAddress() + writeHandIn(variant.assignment, id, answers, paper.digest)),
    [variant, paper, id, answers],
  );
  const answered = paper.questions.filter((part) => answerTo(answers, part.id).trim() !== '').length;
  const fileName = `${variant.assignment.name}-${id.replace(/[^\p{L}\d.@-]/gu, '_')}.txt`;
  return (
    <>
      <p>
        You have answered <b>{`${answered} of ${paper.questions.length}`}</b> parts, as <b>{id}</b>.
      </p>
      {link instanceof InputError ? (
        <p className="refusal" role="alert">
          There is no link yet. {link.message}
        </p>
      ) : (
        <section className="predict" aria-label="Your hand-in">
          <p>
            <b>Nothing has been sent.</b> Hand in this link, or the file, where your teacher has told you to.
            If you change an answer, the link changes too.
          </p>
          <CopyBox label="Your hand-in link" text={link} rows={3} />
          <p className="beside">
            <button onClick={() => save(fileName, `${link}\n`)}>Save as a file</button>
            <span className="hint">
              It ends in a checksum, so a damaged copy is refused and never misread. Open it to see what it
              holds, or to carry on at another computer.
            </span>
          </p>
        </section>
      )}
      <Contents sitting={sitting} answers={answers} go={go} />
    </>
  );
}
