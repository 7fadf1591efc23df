/** A sweep's form beside its results. They cover the stage, so the run waits. */
import { useEffect, type ReactNode } from 'react';
import { useLab } from '../hooks';
import { SweepResults } from './SweepResults';
import { SweepTool } from './SweepTool';

export function Sweep(): ReactNode {
  const { transport } = useLab();
  useEffect(() => transport.pause(), [transport]);
  return (
    <>
      <SweepTool />
      <SweepResults />
    </>
  );
}
