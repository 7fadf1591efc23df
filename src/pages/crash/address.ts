/** Keeps the address bar in step with the bench. Every edit is one entry of the history. */
import type { Bench } from './bench';
import { writeCrashLink } from './link';

/** Browsers ignore a page that rewrites its address much more often than this. */
const REWRITE_MS = 350;

/** Returns what ends it. */
export function followAddress(bench: Bench): () => void {
  let timer: number | undefined;
  let address = location.hash;
  let known = writeCrashLink(bench.link);
  // An edit that begins with a blank line changes no address yet, and still gets its own entry.
  let { edits } = bench.store.getState();

  function write(): void {
    window.clearTimeout(timer);
    timer = undefined;
    const fragment = writeCrashLink(bench.link);
    // The user may just have gone back, or elsewhere.
    if (location.hash !== address || fragment === known) return;
    const method = edits === bench.store.getState().edits ? 'replaceState' : 'pushState';
    // A faulty link stays as it is until the user has moved on, so that it can be mended.
    if (method === 'replaceState' && bench.store.getState().notice) return;
    known = fragment;
    ({ edits } = bench.store.getState());
    history[method](null, '', location.href.replace(/#.*$/s, '') + fragment);
    address = location.hash;
  }

  function writeSoon(): void {
    timer ??= window.setTimeout(write, REWRITE_MS);
  }

  const stops = [
    bench.store.subscribe((state, before) => (state.edits === before.edits ? writeSoon() : write())),
    bench.lab.store.subscribe(writeSoon),
    bench.lab.live.subscribe(writeSoon),
  ];
  return () => {
    window.clearTimeout(timer);
    stops.forEach((stop) => stop());
  };
}
