import { useEffect, type RefObject } from 'react';
import { useLab, useLabState } from '../hooks';
import type { Lab } from '../lab';

/** Puts a setting's slider among those in view, gives it the focus, and lights what it governs. */
export function bringUp({ store }: Pick<Lab, 'store'>, name: string): void {
  store.setState(({ pinned }) => ({ pinned: [...new Set([name, ...pinned])], touched: name, raised: name }));
}

/** For a setting's control: takes the focus when the setting is brought up. */
export function useRaised(name: string, control: RefObject<HTMLElement | null>): void {
  const { store } = useLab();
  const raised = useLabState((state) => state.raised === name);
  useEffect(() => {
    if (!raised) return;
    control.current?.querySelector<HTMLElement>('input:not(.entry), select, textarea')?.focus();
    store.setState({ raised: undefined });
  }, [raised, control, store]);
}
