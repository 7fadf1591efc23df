/** What the browser remembers for the user. Where storage is not allowed, it lasts until the page is closed. */
import { create } from 'zustand';

const PREFIX = 'writeback-lab.';

export function recall(key: string): string | undefined {
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + key, value);
  } catch {
    // A sandboxed frame, or a full store.
  }
}

export function forget(key: string): void {
  if (recall(key) !== undefined) localStorage.removeItem(PREFIX + key);
}

export function rememberedKeys(start: string): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX + start) ? key.slice(PREFIX.length) : [],
    );
  } catch {
    return [];
  }
}

/** Speech input types letters by accident, so shortcuts of one letter can be turned off. */
export const preferences = create(() => ({ letterKeys: recall('letter-keys') !== '0' }));

preferences.subscribe(({ letterKeys }) => remember('letter-keys', String(Number(letterKeys))));
