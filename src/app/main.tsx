import { Suspense, lazy, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { LabContext } from '../lab/hooks';
import { createLab, type Lab } from '../lab/lab';
import { followAddress, readAddress } from './address';
import { Fallback, NoWasm } from '../pages/Fallback';
import { pageAt } from './routes';
import './styles/index.css';
import { followTheme, setLinkedTheme } from '../pages/theme';

const LabPage = lazy(async () => ({ default: (await import('../pages/lab/LabPage')).LabPage }));

const root = createRoot(document.getElementById('root') ?? document.body);
let lab: Lab | undefined;
let shownPath: string | undefined;

/** The lab is made when it is first needed, and waits while another page is shown. */
function openLab(): ReactNode {
  if (lab) lab.editor.open(...readAddress());
  else followAddress((lab = createLab(...readAddress())));
  return (
    <LabContext value={lab}>
      <LabPage />
    </LabContext>
  );
}

function showAddress(): void {
  const page = pageAt(location.hash);
  const [path, query] = location.hash.split('?');
  if (page) lab?.transport.pause();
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
