/** The student's page. The assignment is a shipped one, or is in the link, or in a file on the teacher's site. */
import { use, useMemo, type ReactNode } from 'react';
import { useStore } from 'zustand';
import type { Assignment } from '../../analysis/assignments/assignment';
import { assignmentOf, readStudentLink } from '../../analysis/assignments/links';
import type * as Source from '../../analysis/assignments/source';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import { Article } from '../Masthead';
import type { PageProps } from '../page';
import { srcIn, useFetched } from '../use-fetched';
import { anyPractice, placeIn, practiceIn, writeVisit, type Place, type Visit } from './address';
import { Booklet } from './Booklet';
import { Contents } from './Contents';
import { Door } from './Door';
import { Frame, NoExam, OnceOpen, Unopened } from './Frame';
import { HandIn } from './HandIn';
import { useSitting, type Sitting } from './sitting';
import { workFor } from './work';

interface Props {
  readonly assignment: Assignment;
  readonly visit: Visit;
}

function goTo(assignment: Assignment, visit: Visit): void {
  location.hash = writeVisit(assignment, visit);
}

const practise = (assignment: Assignment, { src, id, part }: Visit): void =>
  goTo(assignment, { src, id, part: part ?? assignment.parts[0]?.id, practice: anyPractice() });

function Working({ assignment, visit, sitting }: Props & { readonly sitting: Sitting }): ReactNode {
  const { who } = sitting.variant;
  const work = workFor(sitting);
  const { answers, inherited, unsaved } = useStore(work.store);
  const go = (place: Place): void => goTo(assignment, { ...visit, part: undefined, end: false, ...place });
  const shared = { sitting, work, go, place: visit, below: <NoExam /> };
  if ('practice' in who) {
    const page = (
      <>
        <Contents sitting={sitting} answers={answers} go={go} scored />
        <p className="beside">
          <button className="filled" onClick={() => practise(assignment, visit)}>
            Try another variant
          </button>
          Practice is not handed in.
        </p>
      </>
    );
    return <Booklet {...shared} mode="practice" end={{ title: 'Score', page }} />;
  }
  return (
    <>
      {unsaved && (
        <div className="notice" role="alert">
          <p>
            <b>This browser will not keep your work.</b> Copy your hand-in link before you close or reload the
            page. You can carry on from it.
          </p>
        </div>
      )}
      {inherited && (
        <div className="notice" role="alert">
          <p>
            <b>This assignment has changed since you answered it.</b> Your answers are kept, but look at each
            part again, and hand in a new link.
          </p>
          <button onClick={() => work.acceptInherited()}>Dismiss</button>
        </div>
      )}
      <Booklet
        {...shared}
        mode="own"
        end={{ title: 'Hand in', page: <HandIn sitting={sitting} work={work} id={who.id} go={go} /> }}
      />
    </>
  );
}

function Exercise({ assignment, visit }: Props): ReactNode {
  const { src, id, practice, part } = visit;
  const variant = useMemo(
    () => ({ assignment, who: practice === undefined ? { id: id ?? '' } : { practice } }),
    [assignment, id, practice],
  );
  const opening = useSitting(variant);
  const aside =
    practice === undefined ? (
      <>
        <span>
          <span className="spare-words">Exercise of</span> <b>{id}</b>
        </span>
        <a href={writeVisit(assignment, { src })}>Not you?</a>
        {assignment.practice && <button onClick={() => practise(assignment, visit)}>Practise</button>}
      </>
    ) : (
      <>
        <b className="practice">Practice</b>
        <a href={writeVisit(assignment, { src, id, part })}>
          My own<span className="spare-words"> exercise</span>
        </a>
        <button onClick={() => practise(assignment, visit)}>New variant</button>
      </>
    );
  // What is typed must never go to the variant before.
  return (
    <Frame title={assignment.title} aside={aside}>
      <OnceOpen opening={opening.fresh ? opening : { fresh: false, failure: opening.failure }}>
        {(sitting) => <Working {...{ assignment, visit, sitting }} />}
      </OnceOpen>
    </Frame>
  );
}

let source: Promise<typeof Source> | undefined;
const loadSource = (): Promise<typeof Source> => (source ??= import('../../analysis/assignments/source'));

export function AssignmentPage({ name, query }: PageProps): ReactNode {
  const link = attempt(() => readStudentLink(`#/assignment/${name}?${query.toString()}`));
  const src = srcIn(query);
  const { text, problem } = useFetched(src);
  const reader = text === undefined ? undefined : use(loadSource());
  const packed = query.get('z') ?? undefined;
  const assignment = useMemo(
    () =>
      attempt(() =>
        src === undefined ? assignmentOf({ name, packed }) : reader?.assignmentInText(text ?? ''),
      ),
    [name, packed, src, reader, text],
  );
  if (link instanceof InputError) return <Unopened what="assignment">{link.message}</Unopened>;
  if (assignment instanceof InputError || problem !== undefined)
    return (
      <Unopened what="assignment">
        {assignment instanceof InputError ? assignment.message : problem} Tell whoever gave you the link.
      </Unopened>
    );
  if (!assignment) return <Article title="Fetching the assignment…">{null}</Article>;
  const visit = {
    ...{ src, id: link.id, ...placeIn(query) },
    practice: assignment.practice ? practiceIn(query) : undefined,
  };
  if ((visit.id ?? visit.practice) !== undefined) return <Exercise assignment={assignment} visit={visit} />;
  return (
    <Frame title={assignment.title}>
      <Door
        assignment={assignment}
        onEnter={(id) => goTo(assignment, { src, id })}
        onPractise={assignment.practice ? () => practise(assignment, visit) : undefined}
      />
    </Frame>
  );
}
