/** The lab is made when it is first needed, and waits while another page is shown. */
import { LabContext } from '../lab/hooks';
import { createLab, linkOf, type Lab } from '../lab/lab';
import { useLastOpen } from '../lab/last-open';
import { LabPage } from '../pages/lab/LabPage';
import type { Code } from '../pages/page';
import EngineWorker from '../picture/worker?worker&inline';
import '../scenario/policy';
import { followAddress, readAddress } from './address';
import { isAtLab } from './routes';

let lab: Lab | undefined;

/** The address that the lab was made for, until it is first shown. */
let madeFor: string | undefined;

function makeLab(): Lab {
  madeFor = location.hash;
  return (lab = createLab(EngineWorker, ...readAddress()));
}

function enter(): void {
  const opened = lab ?? makeLab();
  if (madeFor !== location.hash) opened.editor.open(...readAddress());
  if (madeFor !== undefined) followAddress(opened);
  madeFor = undefined;
}

function leave(): void {
  if (!lab) return;
  lab.transport.pause();
  const { base, changes, t } = linkOf(lab);
  useLastOpen.setState({ link: { base, changes, t } });
}

const View: Code['View'] = () => (
  <LabContext value={lab}>
    <LabPage />
  </LabContext>
);

/** Starts the run that the address asks for, so that the worker is at it while the page is being put together. */
export function startLab(): Code {
  if (!lab && isAtLab()) makeLab();
  return { View, enter, leave };
}
