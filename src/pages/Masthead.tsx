/** What every page has at its top. */
import type { ReactNode } from 'react';
import { toggleTheme } from './theme';

export function Brand(): ReactNode {
  return (
    <a className="brand" href="#/" aria-label="Writeback Lab, home">
      <svg viewBox="0 0 24 24" width="24" height="24" aria-hidden="true">
        <rect x="1" y="1" width="10" height="10" rx="2.5" fill="var(--dirty)" />
        <rect x="13" y="4" width="9" height="9" rx="2.5" fill="var(--writing)" />
        <rect y="14.5" width="24" height="2" fill="var(--text)" />
        <rect x="13" y="18" width="9" height="6" rx="2" fill="var(--durable)" />
      </svg>
      <span>Writeback Lab</span>
    </a>
  );
}

export function ThemeButton(): ReactNode {
  return (
    <button aria-label="Switch between light and dark" title="Light or dark" onClick={toggleTheme}>
      <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
        <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" strokeWidth="1.5" />
        <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
      </svg>
    </button>
  );
}

const PAGES = [
  ['#/lab', 'The lab'],
  ['#/stall', 'My writes stall'],
  ['#/glossary', 'Glossary'],
  ['#/teachers', 'For teachers'],
] as const;

export function Masthead({
  title,
  children,
}: {
  readonly title?: string;
  readonly children?: ReactNode;
}): ReactNode {
  return (
    <header className="masthead">
      <title>{title ? `${title} · Writeback Lab` : 'Writeback Lab'}</title>
      <Brand />
      <nav aria-label="Pages">
        {children ??
          PAGES.map(([href, label]) => (
            <a key={href} href={href} aria-current={location.hash.startsWith(href) ? 'page' : undefined}>
              {label}
            </a>
          ))}
      </nav>
      <ThemeButton />
    </header>
  );
}

/** A page that is read from top to bottom. */
export function Article({
  title,
  children,
}: {
  readonly title: string;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <div className="case">
      <Masthead title={title} />
      <main>
        <article>
          <h1>{title}</h1>
          {children}
        </article>
      </main>
    </div>
  );
}

interface Missing {
  readonly what: string;
  readonly name: string;
  /** The page that lists those that there are. */
  readonly listedOn?: readonly [title: string, href: string];
}

export function NotFound({
  what,
  name,
  listedOn: [list, href] = ['The home page', '#/'],
}: Missing): ReactNode {
  return (
    <Article title={`There is no such ${what}`}>
      <p role="alert">
        {name === '' ? (
          'This address names none.'
        ) : (
          <>
            None is called <code>{name.slice(0, 60)}</code>.
          </>
        )}{' '}
        <a href={href}>{list}</a> lists them all.
      </p>
    </Article>
  );
}
