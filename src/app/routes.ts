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

export type Page = (typeof NAMED)[number] | 'home' | 'lab' | 'missing';

/** A query that looks like a scenario is the lab's whatever its path, to open or to refuse. */
export function routeAt(fragment: string): PageProps & { readonly page: Page } {
  const [path = '', text = ''] = fragment.replace(/^#\/?/, '').split('?');
  const [first = '', name = ''] = path.split('/');
  const query = new URLSearchParams(text);
  const named = NAMED.find((known) => known === first);
  if (named) return { page: named, name, query };
  if (first === 'lab' || /(^|&)(v|preset|s)=|\.\w+=/.test(text) || path.includes('='))
    return { page: 'lab', name, query };
  return { page: path === '' ? 'home' : 'missing', name: path, query };
}

export const isAtLab = (): boolean => routeAt(location.hash).page === 'lab';
