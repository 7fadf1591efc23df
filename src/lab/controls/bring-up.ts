import type { Lab } from '../lab';

/** Puts a setting's slider among those in view, and lights what it governs. */
export function bringUp({ store }: Pick<Lab, 'store'>, name: string): void {
  store.setState(({ pinned }) => ({ pinned: [...new Set([name, ...pinned])], touched: name }));
}
