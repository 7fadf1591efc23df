import '@fontsource/ibm-plex-mono/latin-400.css';
import '@fontsource/ibm-plex-sans/latin-400.css';
import '@fontsource/ibm-plex-sans/latin-600.css';
import { createRoot } from 'react-dom/client';
import { CasePage } from '../cases/CasePage';
import { handleKey } from '../controls/keys';
import { LabContext } from '../lab/hooks';
import { createLab, type Lab } from '../lab/lab';
import { caseInAddress, followAddress, readAddress } from './address';
import { App } from './App';
import { Fallback } from './Fallback';
import './styles/tokens.css';
import './styles/base.css';
import './styles/page.css';
import './styles/controls.css';
import './styles/panels.css';
import './styles/cases.css';
import './styles/workbench.css';
import { followTheme } from './theme';

const root = createRoot(document.getElementById('root') ?? document.body);
let lab: Lab | undefined;

/** The lab is made when it is first needed, and waits while a case page is shown. */
function showAddress(): void {
  const shown = caseInAddress();
  if (shown) {
    lab?.transport.pause();
    root.render(<CasePage key={shown.name} shown={shown} />);
    return;
  }
  if (lab) lab.editor.open(...readAddress());
  else followAddress((lab = createLab(...readAddress())));
  root.render(
    <LabContext value={lab}>
      <Fallback>
        <App />
      </Fallback>
    </LabContext>,
  );
}

followTheme();
showAddress();
window.addEventListener('popstate', showAddress);
document.addEventListener('keydown', (event) => {
  if (lab && !caseInAddress()) handleKey(lab, event);
});
