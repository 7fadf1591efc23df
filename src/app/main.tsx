import { Suspense, lazy, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { Fallback, NoWasm } from '../pages/Fallback';
import { pageAt } from './routes';
import './styles/index.css';
import { followTheme, setLinkedTheme } from '../pages/theme';

const root = createRoot(document.getElementById('root') ?? document.body);
let lab: typeof import('./lab-route') | undefined;
let labPage: ReactNode;
let shownPath: string | undefined;

async function startLab(): Promise<void> {
  lab = await import('./lab-route');
  if (!pageAt(location.hash)) lab.makeLab();
}

/** The lab's code is fetched when it is first needed. If that fails, it says so as any page would. */
const LoadingLab = lazy(async () => {
  // The page's code comes over the network while the run is started.
  const [, { LabPage }] = await Promise.all([startLab(), import('../pages/lab/LabPage')]);
  labPage = <LabPage />;
  queueMicrotask(showAddress);
  return { default: () => null };
});

const openLab = (): ReactNode => (labPage ? lab?.openLab(labPage) : <LoadingLab />);

function showAddress(): void {
  const page = pageAt(location.hash);
  const [path, query] = location.hash.split('?');
  if (page) lab?.leaveLab();
  if (path !== shownPath) window.scrollTo(0, 0);
  shownPath = path;
  setLinkedTheme(new URLSearchParams(query).get('theme') ?? undefined);
  root.render(
    <Fallback key={path}>
      <Suspense>{typeof WebAssembly === 'undefined' ? <NoWasm /> : (page ?? openLab())}</Suspense>
    </Fallback>,
  );
}

followTheme();
showAddress();
window.addEventListener('popstate', showAddress);
