/** The route of a lesson: on a desk, on a projector or on paper. */
import { lazy, useCallback, useMemo, useState, type ReactNode } from 'react';
import { Article, Brand, NotFound, ThemeButton } from '../Masthead';
import type { PageProps } from '../page';
import { LabContext, useOwnLab } from '../../lab/hooks';
import EngineWorker from '../../picture/worker?worker&inline';
import { LESSONS, findLesson } from './catalogue';
import { Handout } from './Handout';
import { recipeOf, runsFrom, scenariosOf, type Lesson, type Step } from '../../analysis/lessons/lesson';
import { addressOf } from './outlines';
import { Player } from './Player';
import { progressNow } from './progress';
import { RunsContext } from './Prose';
import { FROM_END, Slides } from './Slides';
import { useLessonRuns } from './use-lesson-runs';

/** A browser's own Print cannot be made to wait, so until all is there the paper gets this and nothing else. */
function Unready(): ReactNode {
  return (
    <p className="unready">This handout was still being worked out. Wait a moment, and print it again.</p>
  );
}

function Sheet({ lesson }: { readonly lesson: Lesson }): ReactNode {
  const runs = useLessonRuns(lesson);
  const [drawn, setDrawn] = useState<ReadonlySet<Step>>(new Set());
  const onDrawn = useCallback((step: Step) => setDrawn((before) => new Set(before).add(step)), []);
  const ready = lesson.steps.every((step) => runs.has(step) && (!step.watch || drawn.has(step)));
  return (
    <Article title={`${lesson.title}: ${lesson.question}`}>
      <p className="buttons" aria-busy={!ready}>
        <button disabled={!ready} onClick={() => print()}>
          Print
        </button>{' '}
        <a href={addressOf(lesson)}>Back to the lesson</a>
        <span role="status">{!ready && 'Working out the figures and pictures…'}</span>
      </p>
      {!ready && <Unready />}
      <Handout lesson={lesson} runs={runs} onDrawn={onDrawn} />
    </Article>
  );
}

function Course({
  lesson,
  step,
  projector,
  fromEnd,
}: {
  readonly lesson: Lesson;
  readonly step: Step;
  readonly projector: boolean;
  readonly fromEnd: boolean;
}): ReactNode {
  const [first] = useState(step);
  const link = useMemo(
    () => ({ ...recipeOf(lesson, first), t: 0, display: projector ? { projector } : undefined }),
    [lesson, first, projector],
  );
  const lab = useOwnLab(EngineWorker, link, { guest: true, veiled: true, revealed: first.marks });
  const runs = useLessonRuns(lesson, first);
  const results = runs.get(step);
  // The numbers that are only settings need not wait for the runs.
  const settings = useMemo(
    () => new Map(scenariosOf(lesson, step).map(([name, scenario]) => [name, { scenario, metrics: {} }])),
    [lesson, step],
  );
  return (
    <div className="course">
      <title>{`${lesson.title} · Writeback Lab`}</title>
      {!projector && (
        <header className="masthead">
          <Brand />
          <h1>
            <small>
              {lesson.source ? 'A shared lesson' : (lesson.era ?? `Lesson ${LESSONS.indexOf(lesson) + 1}`)}
            </small>{' '}
            {lesson.question}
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
          <RunsContext value={runsFrom(results ?? settings)}>
            {projector ? (
              <Slides key={step.id} lesson={lesson} step={step} results={results} fromEnd={fromEnd} />
            ) : (
              <Player key={step.id} lesson={lesson} step={step} results={results} />
            )}
          </RunsContext>
        </LabContext>
      )}
      <div className="on-paper">
        {runs.size < lesson.steps.length && <Unready />}
        <Handout lesson={lesson} runs={runs} />
      </div>
    </div>
  );
}

function Opened({ lesson, query }: { readonly lesson: Lesson; readonly query: URLSearchParams }): ReactNode {
  const projector = query.get('projector') === '1';
  const [left] = useState(() => (projector ? undefined : progressNow(lesson).places[lesson.name]));
  const wanted = query.get('step') ?? left ?? '';
  const named =
    lesson.steps.find(({ id }) => id === wanted) ??
    lesson.steps.find(({ formerly }) => formerly?.includes(wanted));
  const step = (named ?? lesson.steps[0]) as Step;
  return query.get('print') === '1' ? (
    <Sheet lesson={lesson} />
  ) : (
    <Course
      key={String(projector)}
      lesson={lesson}
      step={step}
      projector={projector}
      fromEnd={query.get(FROM_END) === '1'}
    />
  );
}

const Shared = lazy(async () => ({ default: (await import('./Shared')).Shared }));

export function LessonPage({ name, query }: PageProps): ReactNode {
  const show = (lesson: Lesson): ReactNode => <Opened key={lesson.name} lesson={lesson} query={query} />;
  if (name === '' && query.size > 0) return <Shared query={query}>{show}</Shared>;
  const lesson = findLesson(name);
  return lesson ? show(lesson) : <NotFound what="lesson" name={name} />;
}
