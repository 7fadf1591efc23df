/** The route of a lesson: on a desk, on a projector or on paper. */
import { useMemo, useState, type ReactNode } from 'react';
import { Article, Brand, NotFound, ThemeButton } from '../Masthead';
import type { PageProps } from '../page';
import { LabContext, useOwnLab } from '../../lab/hooks';
import { LESSONS, findLesson } from './catalogue';
import { Handout } from './Handout';
import { recipeOf, runsFrom, type Lesson, type Step } from './lesson';
import { addressOf } from './outlines';
import { Player } from './Player';
import { useProgress } from './progress';
import { RunsContext } from './Prose';
import { Slides } from './Slides';
import { useLessonRuns } from './use-lesson-runs';

function Sheet({ lesson }: { readonly lesson: Lesson }): ReactNode {
  const runs = useLessonRuns(lesson);
  return (
    <Article title={`${lesson.title}: ${lesson.question}`}>
      <p className="buttons" aria-busy={runs.size < lesson.steps.length}>
        <button onClick={() => print()}>Print</button> <a href={addressOf(lesson)}>Back to the lesson</a>
      </p>
      <Handout lesson={lesson} runs={runs} pictures />
    </Article>
  );
}

function Course({
  lesson,
  step,
  projector,
}: {
  readonly lesson: Lesson;
  readonly step: Step;
  readonly projector: boolean;
}): ReactNode {
  const [first] = useState(step);
  const link = useMemo(
    () => ({ ...recipeOf(lesson, first), t: 0, display: projector ? { projector } : undefined }),
    [lesson, first, projector],
  );
  const lab = useOwnLab(link, { guest: true, veiled: true, revealed: first.marks });
  const runs = useLessonRuns(lesson, first);
  const results = runs.get(step);
  const Shown = projector ? Slides : Player;
  return (
    <div className="course">
      <title>{`${lesson.title} · Writeback Lab`}</title>
      {!projector && (
        <header className="masthead">
          <Brand />
          <h1>
            <small>{lesson.era ?? `Lesson ${LESSONS.indexOf(lesson) + 1}`}</small> {lesson.question}
          </h1>
          <nav aria-label="This lesson">
            <a href="#/glossary">Glossary</a>
            <a href={addressOf(lesson, step, 'projector')}>Present</a>
            <a href={addressOf(lesson, undefined, 'print')}>Handout</a>
          </nav>
          <ThemeButton />
        </header>
      )}
      {lab && (
        <LabContext value={lab}>
          <RunsContext value={results && runsFrom(results)}>
            <Shown key={step.id} lesson={lesson} step={step} results={results} />
          </RunsContext>
        </LabContext>
      )}
      <div className="on-paper">
        <Handout lesson={lesson} runs={runs} />
      </div>
    </div>
  );
}

export function LessonPage({ name, query }: PageProps): ReactNode {
  const lesson = findLesson(name);
  const projector = query.get('projector') === '1';
  const [left] = useState(() => (projector ? undefined : useProgress.getState().places[name]));
  const step = lesson?.steps.find(({ id }) => id === (query.get('step') ?? left)) ?? lesson?.steps[0];
  if (!lesson || !step) return <NotFound what="lesson" name={name} />;
  return query.get('print') === '1' ? (
    <Sheet lesson={lesson} />
  ) : (
    <Course key={String(projector)} lesson={lesson} step={step} projector={projector} />
  );
}
