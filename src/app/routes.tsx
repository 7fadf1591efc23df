/** The pages other than the lab. Each is loaded when it is first asked for. */
import { lazy, type ComponentType, type ReactNode } from 'react';
import type { PageProps } from '../pages/page';

const page = (load: () => Promise<ComponentType<PageProps>>): ComponentType<PageProps> =>
  lazy(async () => ({ default: await load() }));

const Home = page(async () => (await import('../pages/home/Home')).Home);

const PAGES = new Map([
  ['lesson', page(async () => (await import('../pages/lessons/LessonPage')).LessonPage)],
  ['glossary', page(async () => (await import('../pages/lessons/GlossaryPage')).GlossaryPage)],
  ['teachers', page(async () => (await import('../pages/teachers/TeachersPage')).TeachersPage)],
  ['assignment', page(async () => (await import('../pages/assignment/AssignmentPage')).AssignmentPage)],
  ['hand-in', page(async () => (await import('../pages/assignment/HandInPage')).HandInPage)],
  ['case', page(async () => (await import('../pages/cases/CasePage')).CasePage)],
  ['crash', page(async () => (await import('../pages/crash/CrashPage')).CrashPage)],
  ['policy', page(async () => (await import('../pages/policy/PolicyPage')).PolicyPage)],
  ['stall', page(async () => (await import('../pages/stall/StallPage')).StallPage)],
]);

/** Undefined for an address that is the lab's to open or to refuse. */
export function pageAt(fragment: string): ReactNode {
  const [path = '', query = ''] = fragment.replace(/^#\/?/, '').split('?');
  const [first = '', name = ''] = path.split('/');
  const Page = path === '' && !/(^|&)(v|preset|s)=|\.\w+=/.test(query) ? Home : PAGES.get(first);
  return Page && <Page key={`${first}/${name}`} name={name} query={new URLSearchParams(query)} />;
}
