/** How components reach the bench. */
import { createContext, useContext } from 'react';
import { useStore } from 'zustand';
import type { Bench } from './bench';
import type { CrashState } from './state';

export const BenchContext = createContext<Bench | undefined>(undefined);

export function useBench(): Bench {
  const bench = useContext(BenchContext);
  if (!bench) throw new Error('This component must be inside a BenchContext.');
  return bench;
}

export function useCrash<T>(select: (state: CrashState) => T): T {
  return useStore(useBench().store, select);
}
