/** How components reach the paddock. */
import { createContext, useContext } from 'react';
import { useStore } from 'zustand';
import type { Paddock, PaddockState } from './paddock';

export const PaddockContext = createContext<Paddock | undefined>(undefined);

export function usePaddock(): Paddock {
  const paddock = useContext(PaddockContext);
  if (!paddock) throw new Error('This component must be inside a PaddockContext.');
  return paddock;
}

export const usePolicy = <T>(select: (state: PaddockState) => T): T => useStore(usePaddock().store, select);
