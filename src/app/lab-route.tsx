/** The lab is made when it is first needed, and waits while another page is shown. */
import type { ReactNode } from 'react';
import { LabContext } from '../lab/hooks';
import { createLab, linkOf, type Lab } from '../lab/lab';
import { useLastOpen } from '../lab/last-open';
import EngineWorker from '../picture/worker?worker&inline';
import '../scenario/policy';
import { followAddress, readAddress } from './address';

let lab: Lab | undefined;

/** The address that the lab was made for, until it is first shown. */
let madeFor: string | undefined;

/** Starts the run that the address asks for, so that the worker is at it while the page is being put together. */
export function makeLab(): Lab {
  madeFor = location.hash;
  return (lab = createLab(EngineWorker, ...readAddress()));
}

export function openLab(page: ReactNode): ReactNode {
  const opened = lab ?? makeLab();
  if (madeFor !== location.hash) opened.editor.open(...readAddress());
  if (madeFor !== undefined) followAddress(opened);
  madeFor = undefined;
  return <LabContext value={opened}>{page}</LabContext>;
}

export function leaveLab(): void {
  if (!lab) return;
  lab.transport.pause();
  const { base, changes, t } = linkOf(lab);
  useLastOpen.setState({ link: { base, changes, t } });
}
