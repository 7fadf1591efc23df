/** What every page has at its top. */
import type { ReactNode } from 'react';
import { toggleTheme } from './theme';

export function Brand(): ReactNode {
  return (
    <span className="brand">
      <svg viewBox="0 0 24 24" width="24" height="24" aria-hidden="true">
        <rect x="1" y="1" width="10" height="10" rx="2.5" fill="var(--dirty)" />
        <rect x="13" y="4" width="9" height="9" rx="2.5" fill="var(--writing)" />
        <rect y="14.5" width="24" height="2" fill="var(--text)" />
        <rect x="13" y="18" width="9" height="6" rx="2" fill="var(--durable)" />
      </svg>
      <span>Writeback Lab</span>
    </span>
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
