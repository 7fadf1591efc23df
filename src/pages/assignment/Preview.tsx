/** An assignment as its author tries it: the variants of the sample, with their answers. It stores nothing. */
import { useMemo, useState, type ReactNode } from 'react';
import type { Assignment } from '../../analysis/assignments/assignment';
import { sampleId } from '../../analysis/assignments/sample';
import type { Place } from './address';
import { Booklet } from './Booklet';
import { OnceOpen } from './Frame';
import { useSitting, type Sitting } from './sitting';
import { Work } from './work';

/** The author's own choice lasts until the editor asks for something else. */
function useChoice<T>(asked: T): [T, (own: T) => void] {
  const [choice, setChoice] = useState({ asked, own: asked });
  if (choice.asked !== asked) setChoice({ asked, own: asked });
  return [choice.own, (own) => setChoice({ asked, own })];
}

function Tried(props: {
  readonly sitting: Sitting;
  readonly place: Place;
  readonly go: (place: Place) => void;
}): ReactNode {
  const [work] = useState(() => new Work({}));
  return <Booklet {...props} work={work} mode="practice" guest />;
}

interface Props {
  /** It must be the same object until it changes. */
  readonly assignment: Assignment;
  /** The id of the part to show. Without one it is the first page. */
  readonly part?: string;
  /** A student's id. */
  readonly id?: string;
}

export function AssignmentPreview({
  assignment,
  part: askedPart,
  id: askedId = sampleId(1),
}: Props): ReactNode {
  const [part, setPart] = useChoice(askedPart);
  const [id, setId] = useChoice(askedId);
  const opening = useSitting(useMemo(() => ({ assignment, who: { id } }), [assignment, id]));
  return (
    <div className="assignment-preview" aria-busy={!opening.fresh}>
      <div className="whose">
        <span>
          Exercise of <b>{id}</b>
        </span>
        <button onClick={() => setId(sampleId(Number(/\d{0,6}$/.exec(id)?.[0]) + 1))}>Another variant</button>
      </div>
      <OnceOpen opening={opening}>
        {(sitting) => (
          <Tried
            key={sitting.paper.digest}
            sitting={sitting}
            place={{ part }}
            go={(place) => setPart(place.part)}
          />
        )}
      </OnceOpen>
    </div>
  );
}
