/** How components reach the lab. */
import { createContext, useContext, useEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import type { Link } from '../scenario/link';
import { createLab, type Lab } from './lab';
import type { LabState, LiveState } from './state';
import type { WorkerClass } from './worker';

export const LabContext = createContext<Lab | undefined>(undefined);

export function useLab(): Lab {
  const lab = useContext(LabContext);
  if (!lab) throw new Error('This component must be inside a LabContext.');
  return lab;
}

/** A lab of the component's own, which ends with it. It opens the link again whenever that is another. */
export function useOwnLab(worker: WorkerClass, link: Link, initial?: Partial<LabState>): Lab | undefined {
  const [lab, setLab] = useState<Lab>();
  const opened = useRef(link);
  const settings = useRef(initial);
  useEffect(() => {
    const created = createLab(worker, opened.current);
    created.store.setState(settings.current ?? {});
    setLab(created);
    return created.dispose;
  }, [worker]);
  useEffect(() => {
    if (!lab || opened.current === link) return;
    opened.current = link;
    lab.editor.open(link);
  }, [lab, link]);
  return lab;
}

export function useLabState<T>(select: (state: LabState) => T): T {
  return useStore(useLab().store, select);
}

/**
 * Follows what changes with every frame, but during playback only as often as text can be read, or when
 * the `topic` changes. `select` and `topic` must be the same functions from one render to the next.
 */
export function useLive<T>(
  select: (live: LiveState, state: LabState) => T,
  intervalMs: number,
  topic?: (live: LiveState) => unknown,
): T {
  const { store, live } = useLab();
  const [value, setValue] = useState(() => select(live.getState(), store.getState()));
  useEffect(() => {
    let last = -Infinity;
    let lastTopic: unknown;
    const update = (): void => {
      const now = topic?.(live.getState());
      if (store.getState().playing && performance.now() - last < intervalMs && now === lastTopic) return;
      lastTopic = now;
      if (live.getState().frame) last = performance.now();
      setValue(select(live.getState(), store.getState()));
    };
    const stops = [store.subscribe(update), live.subscribe(update)];
    update();
    return () => stops.forEach((stop) => stop());
  }, [store, live, select, intervalMs, topic]);
  return value;
}

const isBusy = ({ frame }: LiveState, { computing, failure, run }: LabState): boolean =>
  computing || (!failure && frame?.run !== run);

/** Until the run is computed, and its own frame has replaced that of a draft or of the run before. */
export const useBusy = (): boolean => useLive(isBusy, 0);
