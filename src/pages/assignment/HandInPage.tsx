/** A hand-in link, opened. Its student may be the reader, so it tells no more of what is right than their own page did. */
import { useMemo, useState, type ReactNode } from 'react';
import { assignmentOf, readHandIn, type HandIn } from '../../analysis/assignments/links';
import { Dialog } from '../../lab/widgets/Dialog';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import type { PageProps } from '../page';
import { placeIn, writePlace, writeVisit, type Place } from './address';
import { Booklet } from './Booklet';
import type { Variant } from './examiner';
import { Frame, OnceOpen, Unopened } from './Frame';
import { useSitting, type Sitting } from './sitting';
import { Work, workFor } from './work';

function CarryOn({ sitting, handIn }: { readonly sitting: Sitting; readonly handIn: HandIn }): ReactNode {
  const [asking, setAsking] = useState(false);
  const own = writeVisit(sitting.variant.assignment, { id: handIn.id });
  const carryOn = (): void => {
    workFor(sitting).replace(handIn.answers);
    location.hash = own;
  };
  const wouldLoseWork = (): boolean =>
    Object.entries(workFor(sitting).store.getState().answers).some(
      ([part, answer]) => answer.trim() !== '' && answer.trim() !== handIn.answers[part],
    );
  return (
    <div className="beside">
      <button onClick={() => (wouldLoseWork() ? setAsking(true) : carryOn())}>
        Carry on from these answers
      </button>
      {asking && (
        <Dialog title="Replace the answers here?" onClose={() => setAsking(false)}>
          <p>This browser has other answers for {handIn.id}, which may be newer than this link.</p>
          <div className="buttons">
            <button onClick={carryOn}>Replace them</button>
            <a className="button" href={own}>
              Keep them, and look
            </a>
          </div>
        </Dialog>
      )}
    </div>
  );
}

interface Props {
  readonly variant: Variant;
  readonly handIn: HandIn;
  readonly place: Place;
  readonly go: (place: Place) => void;
}

function HandedIn({ variant, handIn, place, go }: Props): ReactNode {
  const [work] = useState(() => new Work(handIn.answers));
  const aside = (
    <span>
      Hand-in of <b>{handIn.id}</b>
    </span>
  );
  return (
    <Frame title={variant.assignment.title} aside={aside}>
      <OnceOpen opening={useSitting(variant)}>
        {(sitting) => (
          <Booklet
            {...{ sitting, work, place, go }}
            mode="handed-in"
            above={
              sitting.paper.digest === handIn.digest ? (
                <p className="verdict">
                  <b>This hand-in is whole:</b> its checksum matches. It holds the answers below.
                </p>
              ) : (
                <p className="refusal" role="alert">
                  These answers were given to another edition of the assignment, whose questions were not
                  those below.
                </p>
              )
            }
            below={<CarryOn sitting={sitting} handIn={handIn} />}
          />
        )}
      </OnceOpen>
    </Frame>
  );
}

export function HandInPage({ name, query }: PageProps): ReactNode {
  const pairs = new URLSearchParams([...query].filter(([key]) => key !== 'part'));
  // A space that a mail program has put in must not turn into a plus.
  const address = `#/hand-in/${name}?${pairs.toString().replaceAll('+', '')}`;
  const read = useMemo(
    () =>
      attempt(() => {
        const handIn = readHandIn(address);
        return { handIn, variant: { assignment: assignmentOf(handIn), who: { id: handIn.id } } };
      }),
    [address],
  );
  if (read instanceof InputError) return <Unopened what="hand-in">{read.message}</Unopened>;
  const go = (place: Place): void => {
    location.hash = address + writePlace(place);
  };
  return <HandedIn key={address} {...read} place={placeIn(query)} go={go} />;
}
