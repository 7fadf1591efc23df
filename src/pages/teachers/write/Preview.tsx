/** What students will see. While the text has faults, the last version that could be played stays. */
import { useState, type ReactNode } from 'react';
import type { Work } from '../../../analysis/documents/examine';
import { AssignmentPreview } from '../../assignment/Preview';
import { LessonPreview } from '../../lessons/Preview';
import type { Preview as Moment } from '../../lessons/use-step';

const MOMENTS = { before: 'Before the run', after: 'After it' };

interface Props {
  readonly work?: Work;
  readonly index?: number;
  /** The variant of an assignment. */
  readonly id?: string;
  readonly moment: Moment;
  readonly onMoment: (moment: Moment) => void;
}

export function Preview({ work: present, index, id, moment, onMoment }: Props): ReactNode {
  const [work, setWork] = useState(present);
  if (present && present !== work) setWork(present);
  const step =
    work?.kind === 'lesson' ? (work.lesson.steps[index ?? 0] ?? work.lesson.steps.at(-1)) : undefined;
  return (
    <section className="writer-preview" aria-label="Preview">
      <header>
        <p>
          <b>What students see.</b>{' '}
          {present?.kind === 'assignment' && 'In their own exercise there is no “Show the answer”.'}
          {!present &&
            (work
              ? 'This is the last version that could be played.'
              : 'It appears once the problems are mended.')}
        </p>
        {step?.watch && (
          <div className="segments" role="group" aria-label="Moment">
            {(['before', 'after'] as const).map((one) => (
              <button key={one} aria-pressed={one === moment} onClick={() => onMoment(one)}>
                {MOMENTS[one]}
              </button>
            ))}
          </div>
        )}
      </header>
      <div>
        {work?.kind === 'lesson' && step && (
          <LessonPreview lesson={work.lesson} step={step} moment={moment} />
        )}
        {work?.kind === 'assignment' && (
          <AssignmentPreview
            key={id}
            assignment={work.assignment}
            part={work.assignment.parts[index ?? -1]?.id}
            id={id}
          />
        )}
      </div>
    </section>
  );
}
