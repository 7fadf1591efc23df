/** Keeps the address bar in step with a page. Every edit is one entry of the history. */
import { useEffect, useRef, useState } from 'react';

/** What holds a page's state. */
export interface Keeper {
  /** The page as it is now, from the `#` on. */
  readonly fragment: () => string;
  readonly edits: () => number;
  /** A faulty link stays as it is until the user has moved on, so that it can be mended. */
  readonly isFaulty: () => boolean;
  /** Whatever the fragment is made from. */
  readonly stores: readonly { subscribe: (listener: () => void) => () => void }[];
  readonly open: (query: URLSearchParams) => void;
  readonly dispose: () => void;
}

/** Browsers ignore a page that rewrites its address much more often than this. */
const REWRITE_MS = 350;

/** Returns what ends it. */
function followAddress(page: Keeper): () => void {
  let timer: number | undefined;
  let address = location.hash;
  let known = page.fragment();
  // An edit that begins with a blank line changes no address yet, and still gets its own entry.
  let edits = page.edits();

  function write(): void {
    window.clearTimeout(timer);
    timer = undefined;
    const fragment = page.fragment();
    // The user may just have gone back, or elsewhere.
    if (location.hash !== address || fragment === known) return;
    const method = edits === page.edits() ? 'replaceState' : 'pushState';
    if (method === 'replaceState' && page.isFaulty()) return;
    [known, edits] = [fragment, page.edits()];
    history[method](null, '', location.href.replace(/#.*$/s, '') + fragment);
    address = location.hash;
  }

  let seen = edits;
  function onChange(): void {
    if (seen === page.edits()) timer ??= window.setTimeout(write, REWRITE_MS);
    else write();
    seen = page.edits();
  }

  const stops = page.stores.map((store) => store.subscribe(onChange));
  return () => {
    window.clearTimeout(timer);
    stops.forEach((stop) => stop());
  };
}

/** It lasts as long as the page, and opens the address again whenever the user goes to another. */
export function useKeeper<T extends Keeper>(
  make: (query: URLSearchParams) => T,
  query: URLSearchParams,
): T | undefined {
  const [keeper, setKeeper] = useState<T>();
  const opened = useRef(query);
  useEffect(() => {
    const made = make(opened.current);
    setKeeper(made);
    return () => made.dispose();
  }, [make]);
  useEffect(() => {
    if (!keeper) return;
    if (opened.current !== query) keeper.open((opened.current = query));
    return followAddress(keeper);
  }, [keeper, query]);
  return keeper;
}
