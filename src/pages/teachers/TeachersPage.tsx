/** The teacher's desk: `#/teachers`, and its parts at `#/teachers/NAME`. */
import type { ComponentType, ReactNode } from 'react';
import { Article, NotFound } from '../Masthead';
import type { PageProps } from '../page';
import { Ready } from './Ready';

/** Each is loaded when it is first asked for. */
const PARTS = new Map<string, readonly [title: string, Part: ComponentType]>([]);

export function TeachersPage({ name }: PageProps): ReactNode {
  const [title, Part] = name === '' ? ['For teachers', Ready] : (PARTS.get(name) ?? []);
  if (!title || !Part) return <NotFound what="part of the desk" name={name} />;
  return (
    <Article title={title}>
      <Part />
    </Article>
  );
}
