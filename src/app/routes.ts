/** Which page an address leads to. */
import type { PageProps } from '../pages/page';

const NAMED = [
  'lesson',
  'glossary',
  'teachers',
  'assignment',
  'hand-in',
  'case',
  'crash',
  'policy',
  'stall',
] as const;

export type Page = (typeof NAMED)[number] | 'home' | 'lab';

/** An address that is no other page's is the lab's, to open or to refuse. */
export function routeAt(fragment: string): PageProps & { readonly page: Page } {
  const [path = '', query = ''] = fragment.replace(/^#\/?/, '').split('?');
  const [first = '', name = ''] = path.split('/');
  const home = path === '' && !/(^|&)(v|preset|s)=|\.\w+=/.test(query);
  const page = home ? 'home' : (NAMED.find((known) => known === first) ?? 'lab');
  return { page, name, query: new URLSearchParams(query) };
}

export const isAtLab = (): boolean => routeAt(location.hash).page === 'lab';
