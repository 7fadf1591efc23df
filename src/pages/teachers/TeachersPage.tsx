/** The teacher's desk: `#/teachers`, and its parts at `#/teachers/NAME`. */
import { lazy, Suspense, type ComponentType, type ReactNode } from 'react';
import { Article, NotFound } from '../Masthead';
import type { PageProps } from '../page';
import { Desk } from './Desk';
import './desk.css';

const Writing = lazy(async () => ({ default: (await import('./write/Writing')).Writing }));

/** Each has a tab, and is loaded when it is first asked for. */
const PARTS = new Map<string, readonly [title: string, Part: ComponentType<PageProps>]>([
  ['', ['Write and set', Desk]],
  ['lecture', ['Lecture', lazy(async () => ({ default: (await import('./Lecture')).Lecture }))]],
  ['mark', ['Mark', lazy(async () => ({ default: (await import('./marking/Marking')).Marking }))]],
]);

export function TeachersPage({ name, query }: PageProps): ReactNode {
  if (name === 'write') return <Writing key={query.toString()} query={query} />;
  const [, Part] = PARTS.get(name) ?? [];
  if (!Part) return <NotFound what="part of the desk" name={name} listedOn={['The desk', '#/teachers']} />;
  return (
    <Article title="For teachers">
      <nav className="desk-tabs" aria-label="The desk">
        {Array.from(PARTS, ([part, [title]]) => (
          <a
            key={part}
            href={`#/teachers${part && `/${part}`}`}
            aria-current={part === name ? 'page' : undefined}
          >
            {title}
          </a>
        ))}
      </nav>
      <Suspense>
        <Part name={name} query={query} />
      </Suspense>
    </Article>
  );
}
