/** Everything in content/. A new file there is picked up by the next build. */
import * as z from 'zod';
import glossary from '../../content/glossary.yaml';
import { conformingTo } from '../scenario/json';
import { SPOTS } from '../stage/spots';
import { glyphShape, readLesson, type Lesson } from './lesson';

const files = import.meta.glob<unknown>('../../content/lessons/*.yaml', { eager: true, import: 'default' });

/** A file's number gives its place, and is no part of its name. */
const ALL = Object.keys(files)
  .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
  .map((path) => readLesson(path.replace(/^.*\/(\d+-)?|\.yaml$/g, ''), files[path]));

export const LESSONS = ALL.filter((lesson) => !lesson.case);
export const WALKS = ALL.filter((lesson) => lesson.case);

export const findLesson = (name: string): Lesson | undefined => ALL.find((lesson) => lesson.name === name);

const entry = z.strictObject({
  name: z.string(),
  means: z.string(),
  glyph: glyphShape.optional(),
  spot: z.enum(SPOTS).optional(),
});

export const GLOSSARY = new Map(
  Object.entries(conformingTo(z.record(z.string(), entry), glossary, 'The glossary')),
);
