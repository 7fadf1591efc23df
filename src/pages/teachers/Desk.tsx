/** The desk's first view: the teacher's drafts, ways to start one, and what is ready to set. */
import { useState, type ReactNode } from 'react';
import { sumOfPoints } from '../../analysis/assignments/assignment';
import { writeStudentLink } from '../../analysis/assignments/links';
import { shippedAssignments } from '../../analysis/assignments/shipped';
import type { Kind } from '../../analysis/documents/kind';
import { partsOfGoal } from '../../analysis/goals';
import { useLastOpen } from '../../lab/last-open';
import { FileButton } from '../../lab/workbench/FileButton';
import { messageOf } from '../../lab/workbench/files';
import { plural } from '../../scenario/format';
import { scenarioOf, writeLink } from '../../scenario/link';
import { OUTLINES } from '../lessons/outlines';
import { writingAt } from './addresses';
import { CHALLENGES } from './challenges';
import { dropDraft, keepDraft, useDrafts, type Draft } from './drafts';
import { useDroppedFile } from './use-dropped-file';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function Drafts(): ReactNode {
  const drafts = useDrafts();
  const [dropped, setDropped] = useState<readonly Draft[]>([]);
  const listed = [...drafts, ...dropped].sort((a, b) => b.changed - a.changed);
  if (listed.length === 0) return null;
  return (
    <section>
      <h2>Your drafts</h2>
      <ul className="desk-list">
        {listed.map((draft) => {
          const gone = dropped.includes(draft);
          const toggle = (): void => {
            setDropped(gone ? dropped.filter((other) => other !== draft) : [...dropped, draft]);
            if (gone) keepDraft(draft);
            else dropDraft(draft.id);
          };
          return (
            <li key={draft.id}>
              <p>
                {gone ? <s>{draft.title}</s> : <a href={writingAt({ draft: draft.id })}>{draft.title}</a>}
                <span>
                  {gone
                    ? 'Deleted.'
                    : `${draft.kind === 'lesson' ? 'Lesson' : 'Assignment'}, changed ${WHEN.format(draft.changed)}`}
                </span>
              </p>
              <button aria-label={`${gone ? 'Bring back' : 'Delete'} ${draft.title}`} onClick={toggle}>
                {gone ? 'Bring back' : 'Delete'}
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

interface StartProps {
  readonly kind: Kind;
  readonly heading: string;
  readonly shipped: readonly { readonly name: string; readonly title: string }[];
  readonly children: string;
}

function Start({ kind, heading, shipped, children }: StartProps): ReactNode {
  const { link } = useLastOpen();
  return (
    <section>
      <h2>{heading}</h2>
      <p>{children}</p>
      <a className="button filled" href={writingAt({ new: kind })}>
        New {kind}
      </a>
      {link && (
        <a href={writingAt({ new: kind, lab: writeLink(link) })} title={scenarioOf(link).title}>
          Start from the scenario in the lab
        </a>
      )}
      <details>
        <summary>Start from one of ours</summary>
        <ul>
          {shipped.map(({ name, title }) => (
            <li key={name}>
              <a href={writingAt({ new: kind, from: name })}>{title}</a>
            </li>
          ))}
        </ul>
      </details>
    </section>
  );
}

function Open(): ReactNode {
  const [link, setLink] = useState('');
  const [problem, setProblem] = useState<string>();
  const open = (what: File | string): void =>
    void import('./open')
      .then(({ openFile, openLink }) => (typeof what === 'string' ? openLink(what) : openFile(what)))
      .then(
        (address) => location.assign(address),
        (error: unknown) => setProblem(messageOf(error)),
      );
  useDroppedFile(open);
  return (
    <div className="desk-open">
      <FileButton onFile={open}>Open a file…</FileButton>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          open(link);
        }}
      >
        <input
          aria-label="A link to edit"
          placeholder="or paste a link to edit"
          value={link}
          onChange={({ target }) => setLink(target.value)}
        />
        {link !== '' && <button>Open</button>}
      </form>
      {problem && (
        <p className="refusal" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

export function Desk(): ReactNode {
  return (
    <>
      <div className="desk-starts">
        <Start kind="lesson" heading="A lesson" shipped={OUTLINES}>
          Students predict, watch the machine, and then try it themselves.
        </Start>
        <Start kind="assignment" heading="An assignment" shipped={shippedAssignments()}>
          Each student gets an exercise of their own, and the engine works out its key.
        </Start>
      </div>
      <Open />
      <Drafts />
      <section>
        <h2>Assignments that are ready to set</h2>
        <ul className="desk-list">
          {shippedAssignments().map((assignment) => (
            <li key={assignment.name}>
              <p>
                <a href={writeStudentLink(assignment)}>{assignment.title}</a>
                <span>
                  {plural(assignment.parts.length, 'part')}, {plural(sumOfPoints(assignment.parts), 'point')}{' '}
                  · <code>{assignment.name}</code>
                </span>
              </p>
              <a
                className="button"
                aria-label={`Share ${assignment.name}`}
                href={writingAt({ new: 'assignment', from: assignment.name, share: '1' })}
              >
                Share
              </a>
            </li>
          ))}
        </ul>
      </section>
      <section>
        <h2>Challenges that are ready to set</h2>
        <p>A challenge is one machine to tune, the same for everybody.</p>
        <ul className="desk-list">
          {CHALLENGES.map((challenge) => (
            <li key={challenge.name}>
              <p>
                <a href={writeLink({ ...challenge.start, challenge })}>{challenge.title}</a>
                <span>
                  {challenge.goals.map((goal) => partsOfGoal(goal)[0]).join('. ')} ·{' '}
                  <code>{challenge.name}</code>
                </span>
              </p>
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}
