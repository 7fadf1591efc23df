/** Everything in content/. A new file there is picked up by the next build. */
import * as z from 'zod';
import glossary from '../../../content/glossary.yaml';
import { conformingTo } from '../../scenario/json';
import { GLYPHS, type Glyph } from '../../picture/draw/glyphs';
import { SPOTS } from '../../picture/spots';
import { readLesson, type Lesson } from '../../analysis/lessons/lesson';
import { inOrder } from './outlines';

const files = import.meta.glob<unknown>('../../../content/lessons/*.yaml', {
  eager: true,
  import: 'default',
});

const ALL = inOrder(files).map(([name, data]) => readLesson(name, data));

export const LESSONS = ALL.filter((lesson) => !lesson.case);
export const WALKS = ALL.filter((lesson) => lesson.case);

export const findLesson = (name: string): Lesson | undefined => ALL.find((lesson) => lesson.name === name);

export function lessonAfter(lesson: Lesson): Lesson | undefined {
  const course = [...LESSONS, ...WALKS];
  return course.includes(lesson) ? course[course.indexOf(lesson) + 1] : undefined;
}

const entry = z.strictObject({
  name: z.string(),
  means: z.string(),
  glyph: z.enum(Object.keys(GLYPHS) as Glyph[]).optional(),
  spot: z.enum(SPOTS).optional(),
});

export const GLOSSARY = new Map(
  Object.entries(conformingTo(z.record(z.string(), entry), glossary, 'The glossary')),
);
