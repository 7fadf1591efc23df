/** The lab is made when it is first needed, and waits while another page is shown. */
import type { ReactNode } from 'react';
import { LabContext } from '../lab/hooks';
import { createLab, type Lab } from '../lab/lab';
import { LabPage } from '../pages/lab/LabPage';
import EngineWorker from '../picture/worker?worker&inline';
import { followAddress, readAddress } from './address';

let lab: Lab | undefined;

export function openLab(): ReactNode {
  if (lab) lab.editor.open(...readAddress());
  else followAddress((lab = createLab(EngineWorker, ...readAddress())));
  return (
    <LabContext value={lab}>
      <LabPage />
    </LabContext>
  );
}

export const leaveLab = (): void => lab?.transport.pause();
