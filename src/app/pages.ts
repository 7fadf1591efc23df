/** The code of each page, which is fetched when it is first asked for. */
import type { Code } from '../pages/page';
import type { Page } from './routes';

const LOADERS: Record<Page, () => Promise<Code>> = {
  home: async () => ({ View: (await import('../pages/home/Home')).Home }),
  lab: async () => (await import('./lab-route')).startLab(),
  lesson: async () => ({ View: (await import('../pages/lessons/LessonPage')).LessonPage }),
  glossary: async () => ({ View: (await import('../pages/lessons/GlossaryPage')).GlossaryPage }),
  teachers: async () => ({ View: (await import('../pages/teachers/TeachersPage')).TeachersPage }),
  assignment: async () => ({ View: (await import('../pages/assignment/AssignmentPage')).AssignmentPage }),
  'hand-in': async () => ({ View: (await import('../pages/assignment/HandInPage')).HandInPage }),
  case: async () => ({ View: (await import('../pages/cases/CasePage')).CasePage }),
  crash: async () => ({ View: (await import('../pages/crash/CrashPage')).CrashPage }),
  policy: async () => ({ View: (await import('../pages/policy/PolicyPage')).PolicyPage }),
  stall: async () => ({ View: (await import('../pages/stall/StallPage')).StallPage }),
  missing: async () => ({ View: (await import('../pages/Missing')).Missing }),
};

export const loaded = new Map<Page, Code>();

/** Code that cannot be fetched becomes a view that fails, which the page reports as it does any fault. */
export async function load(page: Page): Promise<void> {
  const code = await LOADERS[page]().catch((error: unknown) => ({
    View: () => {
      throw error;
    },
  }));
  loaded.set(page, code);
}
