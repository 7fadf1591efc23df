/** The course at a glance, without the weight of its text. */
import type { Lesson } from '../../analysis/lessons/lesson';

export interface StepOutline {
  readonly id: string;
  readonly task?: object;
}

export type Outline = Pick<Lesson, 'name' | 'title' | 'question' | 'case' | 'era' | 'source'> & {
  readonly steps: readonly StepOutline[];
};

/** The files of a folder of content/. A file's number gives its place, and is no part of its name. */
export const inOrder = <T>(files: Record<string, T>): [name: string, data: T][] =>
  Object.entries(files)
    .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
    .map(([path, data]) => [path.replace(/^.*\/(\d+-)?|\.yaml$/g, ''), data]);

export const OUTLINES: readonly Outline[] = inOrder(
  import.meta.glob<Omit<Outline, 'name'>>('../../../content/lessons/*.yaml', {
    eager: true,
    import: 'default',
    query: '?outline',
  }),
).map(([name, data]) => ({ name, ...data }));

export function addressOf(lesson: Outline, step?: StepOutline, mode?: 'projector' | 'print'): string {
  const query = [lesson.source, step && `step=${step.id}`, mode && `${mode}=1`].filter(Boolean).join('&');
  return `#/lesson${lesson.source ? '' : `/${lesson.name}`}${query && `?${query}`}`;
}
