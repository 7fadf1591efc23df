import '@fontsource/ibm-plex-mono/latin-400.css';
import '@fontsource/ibm-plex-sans/latin-400.css';
import '@fontsource/ibm-plex-sans/latin-600.css';
import { createRoot } from 'react-dom/client';
import { handleKey } from '../controls/keys';
import { LabContext } from '../lab/hooks';
import { createLab } from '../lab/lab';
import { followAddress, readAddress } from './address';
import { App } from './App';
import './styles/tokens.css';
import './styles/base.css';
import './styles/page.css';
import './styles/controls.css';
import { followTheme } from './theme';

followTheme();
const lab = createLab(...readAddress());
followAddress(lab);
document.addEventListener('keydown', (event) => handleKey(lab, event));

createRoot(document.getElementById('root') ?? document.body).render(
  <LabContext value={lab}>
    <App />
  </LabContext>,
);
